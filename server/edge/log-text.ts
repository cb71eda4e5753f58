import type { LocalChart } from '../../engine/phase/io.ts';
import type { StoredHold } from './stored.ts';

/** A chart's messages are its author's text, and must not pass for lines of the log or steer the terminal. */
function plain(line: string): string {
  return line.replace(/\p{Cc}/gu, ' ');
}

function chartLines({ chart, unit, journal, failure }: LocalChart): string[] {
  return [
    `  ${chart} on ${unit}`,
    ...journal.map(({ at, text }) => `    ${at}  ${text}`),
    ...(failure ? [`    It failed: ${failure}`] : []),
  ];
}

function holdLines({ startedAt, endedAt, units, run, path, charts }: StoredHold, joined: boolean): string[] {
  const record = joined ? 'is in the record' : 'is not in the record yet';
  return [
    `${startedAt}  Local hold of ${units.join(', ')} for run ${run}${path ? `, phase ${path}` : ''}`,
    ...charts.flatMap(chartLines),
    endedAt ? `${endedAt}  It ended, and ${record}` : 'It has not ended',
  ];
}

export function logText(log: { hold: StoredHold; joined: boolean }[]): string {
  if (log.length === 0) return 'There has been no local hold.';
  return log.map(({ hold, joined }) => holdLines(hold, joined).map(plain).join('\n')).join('\n\n');
}
