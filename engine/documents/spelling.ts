/** Values as people type them, and what to say when they cannot be read. */
import { durationMs } from './duration.ts';
import type { Scalar } from './model.ts';
import { nearest } from './nearest.ts';

const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const GROUPED_NUMBER = /^[+-]?\d+(?:[,.'_\s]\d+)+$/;

/** The number or boolean that quotes have turned into text. Anything else comes back as it is. */
export function unquoted(value: Scalar): Scalar {
  if (typeof value !== 'string') return value;
  const text = value.trim().toLowerCase();
  if (text === 'true' || text === 'false') return text === 'true';
  return NUMBER.test(text) ? Number(text) : value;
}

/** Advice for text in the place of a number or a boolean. */
export function retypingHint(text: string, field: string | number | undefined): string | undefined {
  if (NUMBER.test(text)) return undefined;
  if (GROUPED_NUMBER.test(text)) return 'Write a number with a decimal point and no thousands separator: 1.5 or 1500.';
  if (/^(?:yes|on|y)$/i.test(text)) return 'Write true.';
  if (/^(?:no|off|n)$/i.test(text)) return 'Write false.';
  const ms = typeof field === 'string' && /seconds$/i.test(field) ? durationMs(text) : undefined;
  return ms === undefined || ms < 0 ? undefined : `Write ${ms / 1_000}.`;
}

/** As `nearest`, and also a known word that was cut short or run on, such as `timeout` for `timeoutSeconds`. */
export function nearestField(word: string, known: readonly string[]): string | undefined {
  const typed = word.toLowerCase().replace(/[_-]/g, '');
  const overlaps = (field: string): boolean => {
    const name = field.toLowerCase();
    return typed.length >= 3 && (name.startsWith(typed) || name.endsWith(typed) || typed.startsWith(name));
  };
  return nearest(typed, known) ?? known.find(overlaps);
}

/** A name as a message shows it. */
export function quote(name: string): string {
  return JSON.stringify(name.length > 80 ? `${name.slice(0, 79)}…` : name);
}

/** `a, b or c`, cut short when there are many. */
export function listOf(words: readonly string[], conjunction: 'and' | 'or'): string {
  const shown = words.length > 20 ? [...words.slice(0, 19), `${words.length - 19} more`] : words;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

export function didYouMean(word: string | undefined): string | undefined {
  return word === undefined ? undefined : `Did you mean ${quote(word)}?`;
}
