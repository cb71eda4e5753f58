import { createContext, use } from 'react';
import { useStore } from 'zustand';
import type { PhaseTemplate } from '../../engine/documents/model.ts';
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

export function usePhase(): PhaseTemplate {
  const document = useEditor((state) => state.document);
  if (document.kind !== 'PhaseTemplate') throw new Error('This component edits only a phase');
  return document;
}
