/**
 * The difference of two documents, field by field. It walks the data and knows no schema, so no field can escape it.
 * Nothing is guessed: a renamed step was removed and added.
 */
import type { FieldPath } from '../documents/model.ts';
import { align } from './diff-lines.ts';
import { getAt, isList, isRecord } from './edit.ts';

export interface Change {
  /** `moved` is for an item that changed places in its list, where order decides what runs or is tried first. */
  how: 'added' | 'removed' | 'changed' | 'moved';
  /** In the later document. Items that were removed count on from the end of their list. */
  path: FieldPath;
  /** In the earlier document. For an item that was added, its list. */
  was: FieldPath;
  before: unknown;
  after: unknown;
}

/** The field or fields by which an item is known: steps and declarations, transitions, and branches. */
const IDENTITIES = [['name'], ['from', 'to'], ['to']];

function content(item: unknown): string {
  return JSON.stringify(item, (_, value: unknown) =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
  );
}

/** What an item of a list is called, such as `['fill']` or `['fill', 'heat']`, if it is called anything. */
export function namesOf(item: unknown): string[] | undefined {
  return IDENTITIES.map((fields) => fields.map((field) => getAt(item, [field]))).find((names) =>
    names.every((name) => typeof name === 'string'),
  );
}

/** For each item of `after`, its index in `before`: that of an equal item, or else of one with the same names. */
function counterparts(before: readonly unknown[], after: readonly unknown[]): (number | undefined)[] {
  const found = after.map((): number | undefined => undefined);
  const left = new Set(before.keys());
  for (const keyOf of [content, (item: unknown) => JSON.stringify(namesOf(item) ?? content(item))]) {
    const waiting = new Map<string, number[]>();
    for (const index of [...left].reverse()) {
      const key = keyOf(before[index]);
      if (!waiting.get(key)?.push(index)) waiting.set(key, [index]);
    }
    after.forEach((item, index) => {
      const origin = found[index] ?? waiting.get(keyOf(item))?.pop();
      found[index] = origin;
      if (origin !== undefined) left.delete(origin);
    });
  }
  return found;
}

function listChanges(before: readonly unknown[], after: readonly unknown[], was: FieldPath, path: FieldPath): Change[] {
  const origins = counterparts(before, after);
  const kept = origins.filter((origin) => origin !== undefined);
  const inOldOrder = kept.toSorted((a, b) => a - b);
  const moved = new Set(align(inOldOrder, kept).flatMap(({ how, items }) => (how === 'added' ? items : [])));
  const stays = new Set(kept);
  const present = after.flatMap((item, index): Change[] => {
    const [origin, here] = [origins[index], [...path, index]];
    if (origin === undefined) return [{ how: 'added', path: here, was, before: undefined, after: item }];
    const there = [...was, origin];
    const inside = changes(before[origin], item, there, here);
    return moved.has(origin)
      ? [{ how: 'moved', path: here, was: there, before: origin, after: index }, ...inside]
      : inside;
  });
  const gone = [...before.keys()]
    .filter((origin) => !stays.has(origin))
    .map((origin, count): Change => {
      const here = [...path, after.length + count];
      return { how: 'removed', path: here, was: [...was, origin], before: before[origin], after: undefined };
    });
  return [...present, ...gone];
}

function changes(before: unknown, after: unknown, was: FieldPath, path: FieldPath): Change[] {
  if (before === after) return [];
  if (isRecord(before) && isRecord(after))
    return [...new Set([...Object.keys(after), ...Object.keys(before)])].flatMap((key) =>
      changes(getAt(before, [key]), getAt(after, [key]), [...was, key], [...path, key]),
    );
  if (isList(before) && isList(after)) return listChanges(before, after, was, path);
  // The first item of a list brings the list with it, and the last takes it away.
  if (before === undefined && isList(after) && after.length > 0) return listChanges([], after, was, path);
  if (after === undefined && isList(before) && before.length > 0) return listChanges(before, [], was, path);
  const how = before === undefined ? 'added' : after === undefined ? 'removed' : 'changed';
  return [{ how, path, was, before, after }];
}

/** Empty only if the two hold the same data. For a `moved` item, `before` and `after` are its indexes. */
export function diffData(before: unknown, after: unknown): Change[] {
  return changes(before, after, [], []);
}
