/** OPC UA's "no time". Its binary form, the start of 1601, and anything earlier mean the same. */
export const NULL_TIME = '0001-01-01T00:00:00Z';
const LATEST_TIME = '9999-12-31T23:59:59Z';
const EPOCH_MS = Date.UTC(1601, 0, 1);
const END_MS = Date.UTC(10_000, 0, 1);

export const DATE_TIME_PATTERN = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(\.\d{1,9})?(Z|[+-]\d\d:\d\d)$/;

const wholeSeconds = (ms: number): string => new Date(ms).toISOString().slice(0, 19);

/** The same instant in UTC. The fraction stays as it was written, since a `Date` would cut it to milliseconds. */
export function readDateTime(text: string): string | undefined {
  const [, local, fraction = '', zone] = DATE_TIME_PATTERN.exec(text) ?? [];
  const ms = Date.parse(`${local}${zone}`);
  // Date.parse takes 30 February for a day in March.
  if (Number.isNaN(ms) || wholeSeconds(Date.parse(`${local}Z`)) !== local) return undefined;
  if (ms <= EPOCH_MS) return NULL_TIME;
  return ms >= END_MS ? LATEST_TIME : `${wholeSeconds(ms)}${fraction}Z`;
}
