import type { Duration } from './model.ts';

const UNIT_MS = new Map([
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['m', 60_000],
  ['s', 1_000],
  ['ms', 1],
  ['us', 1e-3],
  ['ns', 1e-6],
]);
const PART = /(\d+(?:\.\d+)?)(ms|us|ns|d|h|m|s)/gy;

/** Rounded to the nanosecond, so that 1.1 s is 1100 ms and not a hair more, which would cost a whole scan. */
export function secondsToMs(seconds: number): number {
  return Number.isInteger(seconds) ? seconds * 1_000 : Math.round(seconds * 1e9) / 1e6;
}

/** Reads `90`, `1m30s` or `T#1m30s`. Undefined for anything else, units out of order included. */
export function durationMs(duration: Duration): number | undefined {
  if (typeof duration === 'number') return Number.isFinite(duration) ? secondsToMs(duration) : undefined;
  const signed = duration
    .toLowerCase()
    .replace(/[\s_]/g, '')
    .replace(/^l?(?:time|t)#/, '');
  const sign = signed.startsWith('-') ? -1 : 1;
  const text = signed.replace(/^[+-]/, '');
  if (/^\d+(?:\.\d+)?$/.test(text)) return sign * secondsToMs(Number(text));
  let total = 0;
  let consumed = 0;
  let previousUnitMs = Infinity;
  for (const [part, amount, unit = ''] of text.matchAll(PART)) {
    const unitMs = UNIT_MS.get(unit) ?? Infinity;
    if (unitMs >= previousUnitMs) return undefined;
    total += Number(amount) * unitMs;
    consumed += part.length;
    previousUnitMs = unitMs;
  }
  if (consumed === 0 || consumed < text.length) return undefined;
  return sign * (Number.isInteger(total) ? total : Math.round(total * 1e6) / 1e6);
}

/** The shortest text that `durationMs` reads back to the millisecond, such as `1h30m` or `2s500ms`. */
export function formatDuration(ms: number): string {
  let rest = Math.round(Math.abs(ms));
  let text = '';
  for (const [unit, unitMs] of UNIT_MS) {
    const amount = Math.floor(rest / unitMs);
    if (amount > 0) text += `${amount}${unit}`;
    rest -= amount * unitMs;
  }
  return text === '' ? '0s' : `${ms < 0 ? '-' : ''}${text}`;
}
