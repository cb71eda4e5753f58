import { createContext, use, useMemo } from 'react';
import { useStore } from 'zustand';
import { isComposite } from '../../engine/documents/levels.ts';
import type { Composite, Document, PhaseTemplate } from '../../engine/documents/model.ts';
import type { Desk } from '../../engine/edit/sequence/index.ts';
import type { EditorState, EditorStore } from './editor-store.ts';

export const EditorContext = createContext<EditorStore | null>(null);

export function useEditorStore(): EditorStore {
  const store = use(EditorContext);
  if (!store) throw new Error('This component belongs inside an EditorContext');
  return store;
}

export function useEditor<Selected>(selector: (state: EditorState) => Selected): Selected {
  return useStore(useEditorStore(), selector);
}

export function asComposite(document: Document): Composite {
  if (!isComposite(document)) throw new Error('This component edits only what is above the phase');
  return document;
}

export function useDesk(): Desk {
  const document = useEditor((state) => asComposite(state.document));
  const known = useEditor((state) => state.known);
  return useMemo(() => ({ document, known }), [document, known]);
}

export function usePhase(): PhaseTemplate {
  const document = useEditor((state) => state.document);
  if (document.kind !== 'PhaseTemplate') throw new Error('This component edits only a phase');
  return document;
}
