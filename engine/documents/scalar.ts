import { LIMITS } from '../limits.ts';
import { refuse, type Verdict } from '../verdict.ts';
import { durationMs } from './duration.ts';
import type { Scalar, ScalarType } from './model.ts';

/** The 64-bit types end where a double stops counting exactly. */
export const INTEGER_RANGES: Partial<Record<ScalarType, readonly [min: number, max: number]>> = {
  SINT: [-128, 127],
  INT: [-32_768, 32_767],
  DINT: [-2_147_483_648, 2_147_483_647],
  LINT: [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER],
  USINT: [0, 255],
  UINT: [0, 65_535],
  UDINT: [0, 4_294_967_295],
  ULINT: [0, Number.MAX_SAFE_INTEGER],
  BYTE: [0, 255],
  WORD: [0, 65_535],
  DWORD: [0, 4_294_967_295],
};

export function zeroOf(type: ScalarType): Scalar {
  if (type === 'BOOL') return false;
  return type === 'STRING' ? '' : 0;
}

/** The length of `text` in UTF-8, which is how the limits count. */
export function utf8Bytes(text: string): number {
  let bytes = text.length;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit >= 0x80) bytes += unit < 0x800 || (unit >= 0xd800 && unit < 0xe000) ? 1 : 2;
  }
  return bytes;
}

/** A value as a message quotes it. */
export function showValue(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (typeof value === 'number') return String(value);
  const text = typeof value === 'string' ? `'${value}'` : (JSON.stringify(value) ?? 'nothing');
  return text.length > 80 ? `${text.slice(0, 79)}…` : text;
}

/**
 * Checks a value from a document, a form or a device against its type, and gives it as the engine holds it.
 * Outside the engine a `TIME` is a `Duration`; inside it is in milliseconds.
 */
export function toStored(type: ScalarType, value: unknown): Verdict<Scalar> {
  const not = (what: string): Verdict<Scalar> => refuse('invalid-value', `${showValue(value)} is not ${what}`);
  if (type === 'BOOL') return typeof value === 'boolean' ? { ok: true, value } : not('TRUE or FALSE');
  if (type === 'STRING') {
    if (typeof value !== 'string') return not('text');
    return utf8Bytes(value) <= LIMITS.stringBytes
      ? { ok: true, value }
      : not(`within the limit of ${LIMITS.stringBytes / 1024} KB for a string`);
  }
  if (type === 'TIME') {
    const ms = typeof value === 'number' || typeof value === 'string' ? durationMs(value) : undefined;
    return ms === undefined ? not('a duration, such as 90 or 1m30s') : { ok: true, value: ms };
  }
  if (typeof value !== 'number' || !Number.isFinite(value)) return not('a number');
  const range = INTEGER_RANGES[type];
  if (range && !(Number.isInteger(value) && value >= range[0] && value <= range[1])) {
    return not(`a whole number from ${range[0]} to ${range[1]} (${type})`);
  }
  return { ok: true, value };
}

/** The way back from `toStored`: a `TIME` comes out in seconds. */
export function fromStored(type: ScalarType, value: Scalar): Scalar {
  return type === 'TIME' && typeof value === 'number' ? value / 1_000 : value;
}
