/** Values as the operator's pages write them. Numbers have a point and no grouping, whatever the browser's language. */
import { formatDuration, secondsToMs } from '../../engine/documents/duration.ts';
import type { Scalar, ScalarType } from '../../engine/documents/model.ts';
import type { TagView } from '../../server/protocol/index.ts';
import { withoutNoise } from '../../server/protocol/reals.ts';

/** Exact, as it is entered or signed. A `TIME` is given in seconds. */
export function showQuantity(value: Scalar, { type, unit }: { type?: ScalarType; unit?: string }): string {
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (type === 'TIME' && typeof value === 'number') return formatDuration(secondsToMs(value));
  return unit ? `${value} ${unit}` : String(value);
}

export { withoutNoise };

/** More digits than anybody types: a value that has them was measured or computed. */
const TYPED_DIGITS = 8;
const OUTCOME_DIGITS = 6;

/** An output or an actual at a glance. The journal and the batch record have more digits. */
export function showOutcome(exact: Scalar, spec: { type?: ScalarType; unit?: string }): string {
  const value = withoutNoise(exact);
  if (typeof value !== 'number' || Number.isInteger(value) || value === Number(value.toPrecision(TYPED_DIGITS)))
    return showQuantity(value, spec);
  const large = Math.abs(value) >= 10 ** (OUTCOME_DIGITS - 2);
  return `≈ ${showQuantity(Number(large ? value.toFixed(2) : value.toPrecision(OUTCOME_DIGITS)), spec)}`;
}

/** A measurement, without its unit. A real keeps its decimals, so that a column of them stands still. */
export function showReading(value: Scalar, type: TagView['type']): string {
  if (typeof value !== 'number' || (type !== 'REAL' && type !== 'LREAL')) return showQuantity(value, { type });
  const size = Math.abs(value);
  return size > 0 && size < 0.1 ? value.toPrecision(2) : value.toFixed(2);
}

/** A cause is worded to follow a colon, and here stands alone. An address or a name at its start stays as it is. */
export function showCause(cause: string): string {
  return cause.replace(
    /^(?:the|an?|no|its?|cannot|not)\b(?= )/,
    (word) => word.charAt(0).toUpperCase() + word.slice(1),
  );
}

/** Whole seconds in the two or three largest units, such as `4m 05s`. */
export function showElapsed(seconds: number): string {
  const whole = Math.max(0, Math.floor(seconds));
  const two = (amount: number): string => String(Math.floor(amount)).padStart(2, '0');
  if (whole < 60) return `${whole}s`;
  if (whole < 3_600) return `${Math.floor(whole / 60)}m ${two(whole % 60)}s`;
  return `${Math.floor(whole / 3_600)}h ${two((whole / 60) % 60)}m ${two(whole % 60)}s`;
}
