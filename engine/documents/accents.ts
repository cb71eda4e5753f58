/**
 * An accented letter is one character as most keyboards type it, and a letter and a mark in some pasted text.
 * Text that keeps to one spelling is left as it is, since scripts and equipment know a name by its exact characters.
 */
import { LIMITS } from '../limits.ts';

/** Bounded, as composing takes quadratic time in a run of marks. */
const WORD = new RegExp(String.raw`[\p{L}\p{M}]{1,${LIMITS.nameLength}}`, 'gu');
const DECOMPOSED = /[\p{M}\u1160-\u11FF]/u;

/** Composes each word that the text also has in composed form. */
export function unifyAccents(text: string): string {
  if (!DECOMPOSED.test(text)) return text;
  const words = new Set(text.match(WORD));
  return text.replace(WORD, (word) => (words.has(word.normalize()) ? word.normalize() : word));
}

/** What to add to a message that sets two names against each other which only look the same. */
export function accentHint(message: string): string | undefined {
  const lower = message.toLowerCase();
  if (unifyAccents(lower) === lower) return undefined;
  return 'The two look alike, but one has its accents as separate characters: copy one over the other.';
}

/** The name with all its accents composed, and with all decomposed, where that is not how it stands. */
export function otherSpellings(name: string): string[] {
  return ['NFC', 'NFD']
    .map((form) => name.replace(WORD, (word) => word.normalize(form)))
    .filter((each) => each !== name);
}
