/** The difference of two texts, line by line. */
import { diffArrays, diffWordsWithSpace } from 'diff';

/** Alignment takes time in the square of this. Past it, all between the common start and end counts as replaced. */
const MOST_EDITS = 1500;
const MOST_WORD_EDITS = 40;

export interface Stretch<Item> {
  how: 'same' | 'removed' | 'added';
  items: Item[];
}

export interface Words {
  text: string;
  differs: boolean;
}

export interface DiffLine {
  how: Stretch<string>['how'];
  /** From 1: in the earlier text if it was removed, and otherwise in the later. */
  number: number;
  /** Together they are the line. */
  words: Words[];
}

function alike<Item>(one: readonly Item[], other: readonly Item[]): number {
  const first = one.findIndex((item, index) => index >= other.length || item !== other[index]);
  return first < 0 ? one.length : first;
}

/** Leave out what was added and you have `before`; leave out what was removed and you have `after`. */
export function align<Item>(before: Item[], after: Item[]): Stretch<Item>[] {
  const edits = diffArrays(before, after, { maxEditLength: MOST_EDITS });
  if (edits)
    return edits.map(({ added, removed, value }) => ({
      how: added ? 'added' : removed ? 'removed' : 'same',
      items: value,
    }));
  const start = alike(before, after);
  const end = alike(before.slice(start).reverse(), after.slice(start).reverse());
  return [
    { how: 'same', items: before.slice(0, start) },
    { how: 'removed', items: before.slice(start, before.length - end) },
    { how: 'added', items: after.slice(start, after.length - end) },
    { how: 'same', items: after.slice(after.length - end) },
  ];
}

function wordsOf(line: string, counterpart: string | undefined): Words[] {
  const edits = counterpart !== undefined && diffWordsWithSpace(line, counterpart, { maxEditLength: MOST_WORD_EDITS });
  if (!edits) return [{ text: line, differs: false }];
  return edits.filter(({ added }) => !added).map(({ value, removed }) => ({ text: value, differs: removed }));
}

/** An absent text has no lines, and an empty one has one. Lines replaced one for one say which words differ. */
export function diffLines(before: string | undefined, after: string | undefined): DiffLine[] {
  // A final line end says nothing, unless only one of the two has it.
  const ended = [before, after].every((text) => text?.endsWith('\n') ?? true);
  const linesOf = (text: string | undefined): string[] => text?.split('\n').slice(0, ended ? -1 : undefined) ?? [];
  const stretches = align(linesOf(before), linesOf(after));
  let [earlier, later] = [0, 0];
  return stretches.flatMap(({ how, items }, at) => {
    const beside = stretches[how === 'removed' ? at + 1 : at - 1];
    const replaced = how !== 'same' && beside?.how !== 'same' && beside?.items.length === items.length;
    return items.map((line, index) => {
      if (how !== 'added') earlier++;
      if (how !== 'removed') later++;
      const words = wordsOf(line, replaced ? beside.items[index] : undefined);
      return { how, number: how === 'removed' ? earlier : later, words };
    });
  });
}
