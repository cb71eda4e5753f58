import { useMemo, type ReactElement } from 'react';
import { diffLines, type DiffLine } from '../../engine/edit/diff-lines.ts';
import { counted } from '../editor/library/kinds.ts';

const CONTEXT_LINES = 3;
const SIGNS = { same: ' ', removed: '−', added: '+' };
const TAGS = { same: 'span', removed: 'del', added: 'ins' } as const;

/** A number stands for so many unchanged lines that are far from any change. */
function folded(lines: DiffLine[]): (DiffLine | number)[] {
  const rows: (DiffLine | number)[] = [];
  lines.forEach((line, index) => {
    const near = lines.slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1);
    const last = rows.at(-1);
    if (near.some(({ how }) => how !== 'same')) rows.push(line);
    else if (typeof last === 'number') rows[rows.length - 1] = last + 1;
    else rows.push(1);
  });
  return rows;
}

function Line({ line: { how, number, words }, numbered }: { line: DiffLine; numbered: boolean }): ReactElement {
  const Tag = TAGS[how];
  return (
    <div className="diff-line" data-altered={how === 'same' ? undefined : how}>
      {numbered && <span className="diff-number">{number}</span>}
      <span className="diff-sign">{SIGNS[how]}</span>
      <Tag>{words.map(({ text, differs }, index) => (differs ? <mark key={index}>{text}</mark> : text))}</Tag>
    </div>
  );
}

export function LineDifference({ before, after }: Record<'before' | 'after', string | undefined>): ReactElement {
  const rows = useMemo(() => folded(diffLines(before, after)), [before, after]);
  const numbered = rows.some((row) => typeof row === 'number' || row.how === 'same');
  return (
    <div className="diff-lines">
      {rows.map((row, index) =>
        typeof row === 'number' ? (
          <div key={index} className="diff-fold">
            {counted(row, 'unchanged line')}
          </div>
        ) : (
          <Line key={index} line={row} numbered={numbered} />
        ),
      )}
    </div>
  );
}
