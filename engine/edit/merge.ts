/** Brings together two texts that were edited from one, line by line. */
import { diff3Merge, diffIndices } from 'node-diff3';

export interface Collision {
  /** Where it starts in my text, from 1. */
  line: number;
  /** The lines just above it, to know the place by. */
  above: string[];
  mine: string[];
  theirs: string[];
}

export type Side = 'mine' | 'theirs' | 'both';

export interface Merge {
  collisions: Collision[];
  /** The merged text, given a side for each collision. */
  text: (sides: readonly Side[]) => string;
}

export interface LineChange {
  /** Where it starts in the new text, from 1. */
  line: number;
  above: string[];
  removed: string[];
  added: string[];
}

const CONTEXT_LINES = 2;

function linesAbove(lines: readonly string[], index: number): string[] {
  return lines.slice(Math.max(0, index - CONTEXT_LINES), index);
}

export function mergeTexts(ancestor: string, mine: string, theirs: string): Merge {
  const myLines = mine.split('\n');
  const collisions: Collision[] = [];
  const parts = diff3Merge(myLines, ancestor.split('\n'), theirs.split('\n')).map(({ ok, conflict }) => {
    if (!conflict) return () => ok;
    const { a, aIndex, b } = conflict;
    const index = collisions.push({ line: aIndex + 1, above: linesAbove(myLines, aIndex), mine: a, theirs: b }) - 1;
    return (sides: readonly Side[]) => {
      const side = sides[index];
      if (!side) throw new Error('A collision was left without a side');
      return { mine: a, theirs: b, both: [...b, ...a] }[side];
    };
  });
  return { collisions, text: (sides) => parts.flatMap((part) => part(sides)).join('\n') };
}

export function lineChanges(before: string, after: string): LineChange[] {
  const lines = after.split('\n');
  return diffIndices(before.split('\n'), lines).map(({ buffer1Content, buffer2: [index], buffer2Content }) => ({
    line: index + 1,
    above: linesAbove(lines, index),
    removed: buffer1Content,
    added: buffer2Content,
  }));
}
