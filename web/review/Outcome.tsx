import type { ReactElement } from 'react';
import type { BatchRecord, RecordedValue } from '../../server/protocol/index.ts';
import { Facts } from '../ui/Facts.tsx';
import { Panel } from '../ui/Page.tsx';
import { showOutcome } from '../ui/show.ts';

function show({ value, unit }: Pick<RecordedValue, 'value' | 'unit'>): string {
  return showOutcome(value, { unit });
}

/** What was asked for and what came of it. The batch record has the whole paths and the provenance. */
export function Outcome({ record: { parameters, outputs, results } }: { record: BatchRecord }): ReactElement {
  const paired = parameters.filter(({ actual }) => actual);
  const shown = new Set(paired.map(({ path, name }) => `${path}.${name}_actual`));
  return (
    <>
      {paired.length > 0 && (
        <Panel title="Set and actual">
          <table className="table actuals">
            <thead>
              <tr>
                <th>Parameter</th>
                <th className="number">Set</th>
                <th className="number">Actual</th>
              </tr>
            </thead>
            <tbody>
              {paired.map((parameter, index) => (
                <tr key={index}>
                  <td title={parameter.path}>{shortName(parameter)}</td>
                  <td className="number">{show(parameter)}</td>
                  <td className="number">{parameter.actual && <strong>{show(parameter.actual)}</strong>}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </Panel>
      )}
      <Facts
        title="Results"
        facts={results
          .filter(({ used }) => used)
          .map((result) => [`${result.name}, from ${result.actor}`, show(result)])}
      />
      <Facts
        title="Outputs"
        facts={outputs
          .filter(({ path, name }) => !shown.has(`${path}.${name}`))
          .map((output) => [shortName(output), show(output)])}
      />
      <Facts
        title="Recipe parameters"
        facts={parameters.filter(({ path }) => path === '').map((parameter) => [parameter.name, show(parameter)])}
      />
    </>
  );
}

function shortName({ path, name }: RecordedValue): string {
  return `${path.slice(path.lastIndexOf('/') + 1)}.${name}`;
}
