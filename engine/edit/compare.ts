/** What an edit did to a document's data. */
import { getAt, isList, isRecord } from './edit.ts';

export function sameData(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (isList(one))
    return isList(other) && one.length === other.length && one.every((item, index) => sameData(item, other[index]));
  if (!isRecord(one) || !isRecord(other)) return false;
  return [...new Set([...Object.keys(one), ...Object.keys(other)])].every((key) =>
    sameData(getAt(one, [key]), getAt(other, [key])),
  );
}

function by(...fields: string[]): (item: unknown) => unknown {
  return (item) => {
    const values = fields.map((field) => getAt(item, [field]));
    return values.includes(undefined) ? undefined : JSON.stringify(values);
  };
}

/** Ways to know an item again, the surest first. */
const MARKS = [(item: unknown): unknown => item, by('name'), by('from', 'to'), by('conditionST'), by('from'), by('to')];

/** For each item of `after`, the index in `before` of the one that it was, or undefined if it is new. */
export function origins(before: readonly unknown[], after: readonly unknown[]): (number | undefined)[] {
  const found: (number | undefined)[] = after.map(() => undefined);
  const left = new Set(before.keys());
  for (const markOf of MARKS) {
    const marked = new Map<unknown, number[]>();
    for (const index of left) {
      const mark = markOf(before[index]);
      if (mark !== undefined && !marked.get(mark)?.push(index)) marked.set(mark, [index]);
    }
    after.forEach((item, index) => {
      const origin = found[index] === undefined ? marked.get(markOf(item))?.shift() : undefined;
      if (origin !== undefined) left.delete((found[index] = origin));
    });
  }
  // When as many went as came, they were renamed: no gesture both removes items from a list and adds as many.
  if (before.length !== after.length) return found;
  const renamed = [...left];
  return found.map((origin) => origin ?? renamed.shift());
}
