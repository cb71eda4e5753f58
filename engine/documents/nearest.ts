import { distance } from 'fastest-levenshtein';

/** Nobody mistypes a longer word, and comparing them is slow. */
const LONGEST_WORD = 100;

function letters(word: string): string {
  return word.split('').sort().join('');
}

/** The candidate that `word` is most likely a slip for, if any is close enough to suggest. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > LONGEST_WORD) return undefined;
  const typed = word.normalize().toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(1, Math.floor(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    if (candidate.length > 2 * LONGEST_WORD) continue;
    const known = candidate.normalize().toLowerCase();
    if (Math.abs(known.length - typed.length) >= bestDistance) continue;
    let apart = distance(typed, known);
    // Two letters swapped are one slip, though they take two edits.
    if (apart === 2 && letters(typed) === letters(known)) apart = 1;
    if (apart < bestDistance) [best, bestDistance] = [candidate, apart];
  }
  return best;
}
