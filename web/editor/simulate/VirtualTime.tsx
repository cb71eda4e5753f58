import type { ReactElement } from 'react';
import { VIRTUAL_START } from '../../../engine/scenario/index.ts';

/** How long after the simulation began, such as `0:11:05.3`. It is no time of day, and must not look like today's. */
export function VirtualTime({ at }: { at: string | number }): ReactElement {
  const ms = new Date(at).getTime() - VIRTUAL_START.wallMs;
  const withinHour = new Date(ms).toISOString().slice(14, 21);
  return <time dateTime={`PT${ms / 1_000}S`}>{`${Math.floor(ms / 3_600_000)}:${withinHour}`}</time>;
}
