/** Scans numbers, durations and strings. */
import { durationMs } from '../../documents/duration.ts';
import { utf8Bytes } from '../../documents/scalar.ts';
import { LIMITS } from '../../limits.ts';
import { excerpt, matchAt, type Mistake, misspelling, type Scanned } from './token.ts';

const DECIMAL = /\d[\d_]*(?:\.\d[\d_]*)?(?:e[+-]?\d+)?/iy;
const SUFFIX = /[\p{L}#][\p{L}\d_#]*/uy;
const DURATION = /[+-]?\w*(?:\.\d\w*)?/y;
const BASED = /^(?:2#[01]+|8#[0-7]+|16#[\da-f]+)$/i;

function invalid(start: number, end: number, message: string, hint: string): Scanned {
  return { kind: 'invalid', end, mistake: { code: 'st-syntax', message, hint, span: { start, end } } };
}

function numberToken(kind: 'integer' | 'real', value: number, start: number, end: number): Scanned {
  if (kind === 'integer' ? Number.isSafeInteger(value) : Number.isFinite(value)) return { kind, end, value };
  const message = kind === 'integer' ? 'This integer is past 2^53' : 'This number is too large for a REAL';
  return { kind: 'invalid', end, mistake: { code: 'st-type', message, span: { start, end } } };
}

export function scanNumber(text: string, start: number): Scanned {
  const decimal = matchAt(DECIMAL, text, start);
  const suffix = matchAt(SUFFIX, text, start + decimal.length);
  const end = start + decimal.length + suffix.length;
  const written = (decimal + suffix).replaceAll('_', '');
  if (suffix === '') return numberToken(/[.e]/i.test(written) ? 'real' : 'integer', Number(written), start, end);
  if (BASED.test(written)) {
    return numberToken('integer', Number.parseInt(written.slice(decimal.length + 1), Number(decimal)), start, end);
  }
  const span = { start, end };
  const ms = written.length < 40 ? durationMs(written) : undefined;
  if (ms !== undefined) {
    return { kind: 'time', end, value: ms, mistake: misspelling('A duration starts with T#', span, `T#${written}`) };
  }
  if (/^0x[\da-f]+$/i.test(written)) {
    const mistake = misspelling('A hexadecimal number starts with 16#', span, `16#${written.slice(2)}`);
    return { kind: 'invalid', end, mistake };
  }
  const hint = 'Numbers look like 42, 1.5, 1.5E3, 16#FF, 8#17 or 2#1010.';
  return invalid(start, end, `${excerpt(text, span)} is not a number`, hint);
}

/** `from` is just past the `T#`. */
export function scanDuration(text: string, start: number, from: number): Scanned {
  const written = matchAt(DURATION, text, from);
  const end = from + written.length;
  const ms = written.length < 100 && /[a-z]$/i.test(written) ? durationMs(written) : undefined;
  if (ms !== undefined && Number.isFinite(ms)) return { kind: 'time', end, value: ms + 0 };
  const hint = 'Give each part its unit (d, h, m, s, ms), largest first, as in T#1m30s.';
  return invalid(start, end, `${excerpt(text, { start, end })} is not a duration`, hint);
}

/** Each opening quote, with those that may close it. Word processors turn straight quotes into the others. */
export const QUOTES = new Map([
  ["'", "'"],
  ['"', '"'],
  ['‘', "’‘'"],
  ['’', "’'"],
  ['‚', "‘’'"],
  ['“', '”“"'],
  ['”', '”"'],
  ['„', '“”"'],
  ['`', '`'],
]);

const ESCAPES = new Map(Object.entries({ $: '$', "'": "'", '"': '"', L: '\n', N: '\n', P: '\f', R: '\r', T: '\t' }));
const TWO_HEX = /[\da-f]{2}/iy;
const FOUR_HEX = /[\da-f]{4}|[\da-f]{2}/iy;

/** The character that the `$` at `at` stands for, and the length of what follows the `$`. */
function scanEscape(text: string, at: number, quote: string): [character: string, length: number] | undefined {
  const named = ESCAPES.get(text.charAt(at + 1).toUpperCase());
  if (named !== undefined) return [named, 1];
  const hex = matchAt(quote === '"' ? FOUR_HEX : TWO_HEX, text, at + 1);
  return hex === '' ? undefined : [String.fromCharCode(Number.parseInt(hex, 16)), hex.length];
}

export function quoted(value: string): string {
  return `'${value.replace(/[$']/g, '$$$&')}'`;
}

export function scanString(text: string, start: number): Scanned {
  const quote = text.charAt(start);
  const closers = QUOTES.get(quote) ?? quote;
  let value = '';
  let mistake: Mistake | undefined;
  let copied = start + 1;
  let at = copied;
  for (; !closers.includes(text[at] ?? '\n'); at++) {
    const character = text[at];
    if (character === undefined || character === '\n' || character === '\r') {
      const hint = `End it with ${closers[0]} on the same line. Inside a string, $' is a quote and $N a new line.`;
      return invalid(start, at, 'This string is never closed', hint);
    }
    if (character !== '$') continue;
    const escape = scanEscape(text, at, quote);
    if (escape) {
      value += text.slice(copied, at) + escape[0];
      at += escape[1];
      copied = at + 1;
    } else {
      mistake ??= misspelling('In a string, a dollar sign is written $$', { start: at, end: at + 1 }, '$$');
    }
  }
  value += text.slice(copied, at);
  const span = { start, end: at + 1 };
  if (utf8Bytes(value) > LIMITS.stringBytes) {
    const message = `This string is longer than the limit of ${LIMITS.stringBytes / 1024} KB`;
    return { kind: 'invalid', end: span.end, mistake: { code: 'limit-exceeded', message, span } };
  }
  if (quote !== "'" && quote !== '"') {
    const fix = { title: 'Use straight quotes', span, text: quoted(value) };
    mistake = { code: 'st-syntax', message: `A string takes straight quotes, ' or ", not ${quote}`, span, fix };
  }
  return { kind: 'string', end: span.end, value, mistake };
}
