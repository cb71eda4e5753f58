import type { Span } from '../../documents/problem.ts';
import type { StProblem } from '../source.ts';

/** `TYPE`, `FUNCTION`, `STRUCT`, `ARRAY` and `CONSTANT` are left out: their place tells them from a name. */
export const KEYWORDS = [
  ...(['IF', 'THEN', 'ELSIF', 'ELSE', 'END_IF', 'CASE', 'OF', 'END_CASE', 'FOR', 'TO', 'BY', 'DO', 'END_FOR'] as const),
  ...(['WHILE', 'END_WHILE', 'REPEAT', 'UNTIL', 'END_REPEAT', 'EXIT', 'CONTINUE', 'RETURN'] as const),
  ...(['VAR', 'VAR_TEMP', 'VAR_INPUT', 'VAR_OUTPUT', 'VAR_IN_OUT', 'END_VAR'] as const),
  ...(['END_FUNCTION', 'END_TYPE', 'END_STRUCT', 'AND', 'OR', 'XOR', 'NOT', 'MOD', 'TRUE', 'FALSE'] as const),
];

export const SYMBOLS = [
  ...([':=', '=>', '<=', '>=', '<>', '**', '..'] as const),
  ...(['+', '-', '*', '/', '=', '<', '>', '(', ')', '[', ']', ',', ';', ':', '.'] as const),
];

/** A `prefix` is the `INT#` of `INT#5` or the `Colour#` of `Colour#Red`. */
export type TokenKind =
  | (typeof KEYWORDS)[number]
  | (typeof SYMBOLS)[number]
  | 'name'
  | 'prefix'
  | 'integer'
  | 'real'
  | 'time'
  | 'string'
  | 'invalid'
  | 'end';

/** A problem in one text, before it is known which piece that is. */
export type Mistake = Omit<StProblem, 'piece'>;

export interface Token extends Span {
  kind: TokenKind;
  /** A name as written, a string's content, or a number; a `TIME` is in milliseconds. */
  value: string | number;
  startsLine: boolean;
  /** What is wrong with an invalid token. It is reported only if the parser is not already skipping a mistake. */
  mistake: Mistake | undefined;
}

/** What a scanner made of the text at some place. A token that has a `mistake` and is not invalid was understood. */
export interface Scanned {
  kind: TokenKind;
  end: number;
  value?: string | number;
  mistake?: Mistake;
}

export const NAME = /[\p{L}_][\p{L}\p{M}\p{N}_]*/uy;

/** The text that a sticky pattern matches at `start`, or the empty string. */
export function matchAt(pattern: RegExp, text: string, start: number): string {
  pattern.lastIndex = start;
  return pattern.test(text) ? text.slice(start, pattern.lastIndex) : '';
}

export function isIdentifier(text: string): boolean {
  return text !== '' && matchAt(NAME, text, 0) === text;
}

/** The nearest name to a step's that ST can read. */
export function asIdentifier(stepName: string): string {
  return stepName.replace(/[^\p{L}\p{N}_]/gu, '_').replace(/^\p{N}/u, 'step_$&');
}

/** Source text as a message quotes it: on one line, and cut short. */
export function excerpt(text: string, span: Span): string {
  const shown = text.slice(span.start, Math.min(span.end, span.start + 60)).replace(/\s+/g, ' ');
  return span.end - span.start > 60 ? `${shown}…` : shown;
}

/** A syntax mistake that is mended by writing `text` in place of the span. */
export function misspelling(message: string, span: Span, text: string): Mistake {
  return { code: 'st-syntax', message, span, fix: { title: `Change to ${text}`, span, text } };
}
