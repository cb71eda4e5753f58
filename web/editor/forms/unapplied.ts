/** Text that is typed but not in the document. It is kept apart from its field, to outlast a change of selection or tab. */
import { createStore, type StoreApi } from 'zustand';
import type { Document, FieldPath } from '../../../engine/documents/model.ts';
import { getAt } from '../../../engine/edit/edit.ts';
import type { EditorStore } from '../editor-store.ts';

export interface Unapplied {
  path: FieldPath;
  label: string;
  text: string;
  /** Absent while the author is still typing. */
  refusal?: string;
  /** Each new value brings the focus back to its field. */
  recall?: object;
}

type UnappliedStore = StoreApi<ReadonlyMap<string, Unapplied>>;

const stores = new WeakMap<EditorStore, UnappliedStore>();

export function unappliedIn(editor: EditorStore): UnappliedStore {
  const store = stores.get(editor) ?? createStore<ReadonlyMap<string, Unapplied>>(() => new Map());
  stores.set(editor, store);
  return store;
}

/** Tells the value apart from a later one, and its owner from another that an edit has moved to the same path. */
export function placeKey(document: Document, path: FieldPath): string {
  const owner = ['name', 'from', 'to'].map((field) => getAt(document, [...path.slice(0, -1), field]));
  return JSON.stringify([path, owner, getAt(document, path)]);
}

export function keepUnapplied(editor: EditorStore, key: string, entry: Unapplied | null): void {
  const store = unappliedIn(editor);
  const entries = new Map(store.getState());
  if (entry) entries.set(key, entry);
  else entries.delete(key);
  store.setState(entries, true);
}
