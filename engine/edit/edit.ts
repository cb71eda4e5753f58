/** An edit gives a new document that shares, by identity, everything that it left alone. */
import type { Document, FieldPath } from '../documents/model.ts';
import { refuse, type Refusal } from '../verdict.ts';

export interface Edit {
  document: Document;
  /** What to select afterwards. Left out, the selection stays. */
  select?: FieldPath | null;
}

export function decline(message: string): Refusal {
  return refuse('invalid-edit', message);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isList(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}

function child(parent: unknown, key: string | number): unknown {
  if (isList(parent)) return typeof key === 'number' ? parent[key] : undefined;
  return isRecord(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined;
}

export function getAt(root: unknown, path: FieldPath): unknown {
  return path.reduce(child, root);
}

function replaced(parent: unknown, [key, ...rest]: FieldPath, value: unknown): unknown {
  if (key === undefined) return value;
  const old = child(parent, key);
  const next = replaced(old, rest, value);
  if (next === old) return parent;
  if (typeof key === 'number') {
    const list = isList(parent) ? parent : [];
    return next === undefined ? list.toSpliced(key, 1) : list.toSpliced(key, 1, next);
  }
  const entries = Object.entries(isRecord(parent) ? parent : {});
  return Object.fromEntries(next === undefined ? entries.filter(([name]) => name !== key) : [...entries, [key, next]]);
}

/** `undefined` removes the field or list item. Maps and lists that are missing on the way are made. */
export function setAt<Root>(root: Root, path: FieldPath, value: unknown): Root {
  return replaced(root, path, value) as Root;
}
