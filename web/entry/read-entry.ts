/** What an operator types, as a value. Where it could mean two things the operator is asked: nothing is guessed. */
import { durationMs } from '../../engine/documents/duration.ts';
import type { Scalar, ScalarType } from '../../engine/documents/model.ts';
import { toStored } from '../../engine/documents/scalar.ts';
import { showQuantity } from '../ui/show.ts';

/** A `TIME` and its bounds are in seconds. */
export interface Wanted {
  type: ScalarType;
  unit?: string;
  min?: number;
  max?: number;
}

export type Entry =
  | { kind: 'empty' }
  | { kind: 'value'; value: Scalar }
  | { kind: 'ambiguous'; meanings: [decimal: number, thousands: number] }
  | { kind: 'invalid'; message: string };

const PLAIN = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
const COMMA_EITHER_WAY = /^[+-]?[1-9]\d{0,2},\d{3}$/;
/** Digits in threes, with one separator between the groups and another before the fraction. */
const GROUPED = /^[+-]?[1-9]\d{0,2}([.,'’ ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?$/;

function readNumber(text: string): Entry | undefined {
  if (COMMA_EITHER_WAY.test(text)) {
    return { kind: 'ambiguous', meanings: [Number(text.replace(',', '.')), Number(text.replace(',', ''))] };
  }
  const separator = PLAIN.test(text) ? '' : GROUPED.exec(text)?.[1];
  if (separator === undefined) return undefined;
  return { kind: 'value', value: Number(text.replaceAll(separator, '').replace(',', '.')) };
}

function readDuration(text: string): Entry | undefined {
  // `durationMs` passes over spaces, and would take `1 30` for 130 seconds.
  if (/\d,\d{3}|\d\s+\d/.test(text)) return undefined;
  const ms = durationMs(text.replaceAll(',', '.'));
  return ms === undefined ? undefined : { kind: 'value', value: ms / 1_000 };
}

/** Such as `5 to 90 %`, or undefined where there are none. */
export function showBounds({ type, unit, min, max }: Wanted): string | undefined {
  const show = (bound: number): string => showQuantity(bound, { type, unit });
  if (min === undefined) return max === undefined ? undefined : `at most ${show(max)}`;
  return max === undefined ? `at least ${show(min)}` : `${showQuantity(min, { type })} to ${show(max)}`;
}

function withinBounds(value: number, wanted: Wanted): Entry {
  const fits = toStored(wanted.type, value);
  if (!fits.ok) return { kind: 'invalid', message: `${fits.message}.` };
  if (value >= (wanted.min ?? -Infinity) && value <= (wanted.max ?? Infinity)) return { kind: 'value', value };
  return {
    kind: 'invalid',
    message: `${showQuantity(value, wanted)} is out of range. It must be ${showBounds(wanted)}.`,
  };
}

export function readEntry(typed: string, wanted: Wanted): Entry {
  const { type, unit } = wanted;
  const trimmed = typed.trim();
  if (trimmed === '') return { kind: 'empty' };
  if (type === 'STRING') return { kind: 'value', value: trimmed };
  if (type === 'BOOL') return { kind: 'value', value: trimmed === 'TRUE' };

  const bare = type !== 'TIME' && unit && trimmed.endsWith(unit) ? trimmed.slice(0, -unit.length) : trimmed;
  const text = bare.trim().replace(/\s/g, ' ').replace('−', '-');
  const entry = readNumber(text) ?? (type === 'TIME' ? readDuration(text) : undefined);
  if (entry) return entry.kind === 'value' ? withinBounds(Number(entry.value), wanted) : entry;
  const expected = type === 'TIME' ? 'a duration, such as 90 or 1m30s' : `a number${unit ? ` in ${unit}` : ''}`;
  return { kind: 'invalid', message: `“${trimmed}” is not ${expected}.` };
}
