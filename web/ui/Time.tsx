import type { ReactElement } from 'react';
import { useLink } from '../api/link.ts';

const CLOCK = { hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' } as const;
const TODAY = new Intl.DateTimeFormat(undefined, { ...CLOCK, timeZoneName: 'short' });
const ANY_DAY = new Intl.DateTimeFormat(undefined, {
  year: 'numeric',
  month: 'short',
  day: 'numeric',
  ...CLOCK,
  timeZoneName: 'short',
});

/** Local time with its zone, and with its date unless that is today's. */
export function Time({ at, withDate = false }: { at: string | number; withDate?: boolean }): ReactElement {
  const date = new Date(at);
  const isToday = date.toDateString() === useLink(({ serverMs }) => new Date(serverMs).toDateString());
  return (
    <time dateTime={date.toISOString()} title={ANY_DAY.format(date)}>
      {(isToday && !withDate ? TODAY : ANY_DAY).format(date)}
    </time>
  );
}
