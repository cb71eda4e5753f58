import { Fragment, useState, type ReactElement, type ReactNode } from 'react';
import { plainCell, type Cell, type Section } from '../../server/protocol/record-layout.ts';
import { Button } from '../ui/Button.tsx';
import { Panel } from '../ui/Page.tsx';
import { SignatureLine } from '../ui/SignatureLine.tsx';
import { Time } from '../ui/Time.tsx';

const ROWS_AT_A_TIME = 500;

export function RecordCell({ cell }: { cell: Cell }): ReactNode {
  if (typeof cell === 'string' && cell.includes('/')) {
    // A step path wraps between its names.
    return cell.split(/(?<=\/)/).map((part, index) => (
      <Fragment key={index}>
        {part}
        <wbr />
      </Fragment>
    ));
  }
  if (cell === null || typeof cell !== 'object') return plainCell(cell, String);
  if ('time' in cell) return <Time at={cell.time} withDate />;
  return cell.signatures.map((signature) => (
    <div key={signature.user}>
      <SignatureLine signature={signature} />
    </div>
  ));
}

export function RecordTable({ section: { title, columns, rows } }: { section: Section }): ReactElement {
  const [shown, setShown] = useState(ROWS_AT_A_TIME);
  const shares = Object.values(columns).reduce((sum, share) => sum + share);
  return (
    <Panel title={title} aside={<span className="muted small">{rows.length || 'None'}</span>}>
      {rows.length > 0 && (
        <table className="table record-table">
          <thead>
            <tr>
              {Object.entries(columns).map(([heading, share]) => (
                <th key={heading} scope="col" style={{ width: `${(100 * share) / shares}%` }}>
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, shown).map((row, index) => (
              <tr key={index}>
                {row.map((cell, column) => (
                  <td key={column}>
                    <RecordCell cell={cell} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {rows.length > shown && (
        <div className="show-older">
          <Button variant="quiet" onClick={() => setShown(shown + ROWS_AT_A_TIME)}>
            Show more ({rows.length - shown} left)
          </Button>
        </div>
      )}
    </Panel>
  );
}
