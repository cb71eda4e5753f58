/** The string functions, which count code points from 1, and conversions to and from text. */
import { durationMs, formatDuration } from '../../documents/duration.ts';
import type { Scalar } from '../../documents/model.ts';
import { showValue, utf8Bytes } from '../../documents/scalar.ts';
import { LIMITS } from '../../limits.ts';
import { scanNumber } from '../syntax/literals.ts';
import { fault } from './fault.ts';

function tooLong(): never {
  return fault(`a string would be longer than the limit of ${LIMITS.stringBytes / 1024} KB`);
}

export function withinLimit(text: string): string {
  return text.length * 3 <= LIMITS.stringBytes || utf8Bytes(text) <= LIMITS.stringBytes ? text : tooLong();
}

export function concat(left: string, right: string): string {
  return withinLimit(left + right);
}

export function length(text: string): number {
  return /[\uD800-\uDFFF]/.test(text) ? Array.from(text).length : text.length;
}

function slice(text: string, start: number, end?: number): string {
  return length(text) === text.length ? text.slice(start, end) : Array.from(text).slice(start, end).join('');
}

function counted(count: number): number {
  return count >= 0 ? count : fault(`a length of ${count} characters is negative`);
}

/** A position is that of a character, or the one just after the last. */
function offset(text: string, position: number): number {
  const size = length(text);
  if (position >= 1 && position <= size + 1) return position - 1;
  return fault(`position ${position} is outside ${showValue(text)}, which has ${size} characters`);
}

export function left(text: string, count: number): string {
  return slice(text, 0, counted(count));
}

export function right(text: string, count: number): string {
  return slice(text, Math.max(0, length(text) - counted(count)));
}

export function mid(text: string, count: number, position: number): string {
  const start = offset(text, position);
  return slice(text, start, start + counted(count));
}

export function replace(text: string, inserted: string, count: number, position: number): string {
  const start = offset(text, position);
  return withinLimit(slice(text, 0, start) + inserted + slice(text, start + counted(count)));
}

export function insert(text: string, inserted: string, after: number): string {
  if (after >= 0 && after <= length(text)) return replace(text, inserted, 0, after + 1);
  return fault(`position ${after} is outside ${showValue(text)}, which has ${length(text)} characters`);
}

/** Knuth-Morris-Pratt. `indexOf` can take the product of the two lengths, and only their sum is charged for. */
function search(text: string, sought: string): number {
  const borders = [0];
  const extend = (matched: number, unit: string | undefined): number => {
    let kept = matched;
    while (kept > 0 && sought[kept] !== unit) kept = borders[kept - 1] ?? 0;
    return sought[kept] === unit ? kept + 1 : 0;
  };
  for (let index = 1; index < sought.length; index++) borders.push(extend(borders[index - 1] ?? 0, sought[index]));
  for (let index = 0, matched = 0; index < text.length; index++) {
    matched = extend(matched, text[index]);
    if (matched === sought.length) return index + 1 - matched;
  }
  return -1;
}

export function find(text: string, sought: string): number {
  const index = sought === '' ? -1 : search(text, sought);
  return index < 0 ? 0 : length(text.slice(0, index)) + 1;
}

/** Fifteen digits are all that a double keeps, so 0.1 + 0.2 shows as 0.3. */
export function format(value: Scalar): string {
  if (typeof value === 'string') return value;
  return showValue(typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(15)) : value);
}

export function formatTime(ms: number): string {
  return `T#${Number.isInteger(ms) ? formatDuration(ms) : `${format(ms)}ms`}`;
}

export function parseNumber(text: string): number {
  const signed = text.trim();
  const digits = signed.replace(/^[+-]/, '').replace(/^\./, '0.');
  const { end, value, mistake } = scanNumber(digits, 0);
  if (!/^\d/.test(digits) || mistake || end < digits.length) fault(`${showValue(text)} is not a number`);
  return signed.startsWith('-') ? -Number(value) : Number(value);
}

export function parseBool(text: string): boolean {
  const word = text.trim().toUpperCase();
  if (word === 'TRUE' || word === '1') return true;
  return word === 'FALSE' || word === '0' ? false : fault(`${showValue(text)} is not TRUE or FALSE`);
}

export function parseTime(text: string): number {
  return durationMs(text) ?? fault(`${showValue(text)} is not a duration, such as T#1m30s`);
}

/** The one of `names`, which have `|` between them, that `text` spells in any letter case. */
export function canonical(text: string, names: string): string {
  const known = names.split('|');
  const lower = text.toLowerCase();
  return (
    known.find((name) => name.toLowerCase() === lower) ?? fault(`${showValue(text)} is not one of ${known.join(', ')}`)
  );
}
