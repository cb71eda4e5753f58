/** One open document: its history, what admission says of it, and where the author is in it. */
import { createStore, type StoreApi } from 'zustand';
import { checkDocument, type Remark } from '../../engine/admission/check-document.ts';
import { cleanText } from '../../engine/documents/load.ts';
import type { Document, FieldPath } from '../../engine/documents/model.ts';
import { chartFieldsOf } from '../../engine/edit/chart-path.ts';
import { readDraft } from '../../engine/edit/draft.ts';
import { getAt, type Edit } from '../../engine/edit/edit.ts';
import {
  beginHistory,
  redo,
  undo,
  withEdit,
  withText,
  type History,
  type Revision,
} from '../../engine/edit/history.ts';
import { selectionAt, type View } from './places.ts';

export type { Remark };

export interface EditorState {
  history: History;
  /** A new object at each change. */
  revision: Revision;
  /** While `waiting`, the last that the text loaded as. */
  document: Document;
  waiting: boolean;
  readOnly: boolean;
  /** Neither read-only nor waiting. */
  editable: boolean;
  remarks: Remark[];
  /** The stored documents. */
  known: Document[];
  /** Until the library has come or failed to, `known` is empty. */
  awaitsLibrary: boolean;
  view: View;
  selection: FieldPath | null;
  /** Each new value takes the author to a problem. */
  jump: { remark: Remark } | null;
  /** Each new value asks the inspector to focus that field. */
  focus: { field: 'name' | 'code' } | null;

  /** Costly on a large document, so not for every keystroke. */
  text: () => string;
  /** Consecutive edits with one `group` are one undo. */
  apply: (edit: Edit, group?: string) => void;
  setText: (text: string, group?: string) => void;
  undo: () => void;
  redo: () => void;
  select: (path: FieldPath | null) => void;
  show: (view: View) => void;
  jumpTo: (remark: Remark) => void;
  requestFocus: (field: 'name' | 'code') => void;
  setKnown: (documents: Document[]) => void;
}

export type EditorStore = StoreApi<EditorState>;

function remarksOn(revision: Revision, known: readonly Document[]): Remark[] {
  const { document, waiting } = revision;
  if (!waiting) return [...checkDocument(document, known), ...revision.lostText];
  const draft = readDraft(revision.text, known);
  if (!draft.document) return draft.problems;
  const message = `This was opened as a ${document.kind}, and its kind cannot change here`;
  return [{ code: 'schema', severity: 'error', message, hint: 'Make a new document in the library.', path: ['kind'] }];
}

function firstView({ waiting, document }: Revision): View {
  if (waiting || document.kind === 'Scenario') return 'yaml';
  return document.kind === 'Unit' ? 'declarations' : (chartFieldsOf(document)[0] ?? 'yaml');
}

export function createEditorStore(opening: { text: string; fallback: Document; readOnly: boolean }): EditorStore {
  const { readOnly } = opening;
  const derived = (history: History) => {
    const { present: revision } = history;
    const { document, waiting } = revision;
    return { history, revision, document, waiting, editable: !readOnly && !waiting };
  };
  const begun = beginHistory(cleanText(opening.text), opening.fallback);

  return createStore<EditorState>()((set, get) => {
    const check = (): void => set(({ revision, known }) => ({ remarks: remarksOn(revision, known) }));
    const goTo = (history: History, selected: FieldPath | null): void => {
      if (history === get().history) return set({ selection: selected });
      const selection = selected && getAt(history.present.document, selected) !== undefined ? selected : null;
      // Someone typing watches the problems, and someone drawing watches the chart, so that is painted first.
      const isTyping = history.present.group !== undefined || history.present.waiting || get().waiting;
      set({
        ...derived(history),
        selection,
        jump: null,
        ...(isTyping && { remarks: remarksOn(history.present, get().known) }),
      });
      if (!isTyping) requestAnimationFrame(() => setTimeout(() => get().history === history && check()));
    };
    /** What is undone or redone in another tab is brought into view, so that nothing changes unseen. */
    const travel = (history: History, change: Revision | undefined, side: 'before' | 'after'): void => {
      if (history === get().history || !change) return;
      goTo(history, change.selected[side]);
      if (get().view !== 'yaml') set({ view: selectionAt(get().document, change.selected.within).view });
    };
    return {
      ...derived(begun),
      remarks: remarksOn(begun.present, []),
      readOnly,
      known: [],
      awaitsLibrary: true,
      view: firstView(begun.present),
      selection: null,
      jump: null,
      focus: null,

      text: () => get().revision.text,
      apply({ document, select }, group) {
        const { history, selection: before, editable, view } = get();
        const after = select === undefined ? before : select;
        if (editable)
          goTo(withEdit(history, document, { group, selected: { before, after, within: ['spec', view] } }), after);
      },
      setText(text, group) {
        if (!readOnly) goTo(withText(get().history, cleanText(text), { group }), null);
      },
      undo: () => travel(undo(get().history), get().revision, 'before'),
      redo: () => travel(redo(get().history), get().history.future[0], 'after'),
      select: (selection) => set({ selection, jump: null, focus: null }),
      show: (view) => set({ view, selection: null, jump: null, focus: null }),
      jumpTo(remark) {
        const { document, waiting, view } = get();
        const inText = waiting || view === 'yaml' || document.kind === 'Scenario';
        const place = inText ? { view: 'yaml' as const, selection: null } : selectionAt(document, remark.path);
        set({ ...place, jump: { remark }, focus: null });
      },
      requestFocus: (field) => set({ focus: { field } }),
      setKnown: (known) => set({ known, awaitsLibrary: false, remarks: remarksOn(get().revision, known) }),
    };
  });
}
