import { Info } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { EditorState } from '../editor-store.ts';
import { useEditor, useEditorStore } from '../use-editor.ts';

interface Said extends Pick<EditorState, 'revision' | 'selection'> {
  text: string | null;
  /** So that the same words, said again, are heard again. */
  count: number;
}

/** A live region, seen as well as heard. What it says stands until the document or the selection next changes. */
export function useAnnouncement(): { announce: (text: string | null) => void; announcement: ReactElement } {
  const store = useEditorStore();
  const [said, setSaid] = useState<Said | null>(null);
  const stands = useEditor(({ revision, selection }) => said?.revision === revision && said.selection === selection);
  return {
    announce(text) {
      const { revision, selection } = store.getState();
      setSaid((last) => ({ text, revision, selection, count: (last?.count ?? 0) + 1 }));
    },
    announcement: (
      <output className="gestures-announcement" aria-label="Chart messages">
        {stands && said?.text && (
          <span key={said.count}>
            <Info aria-hidden />
            {said.text}
          </span>
        )}
      </output>
    ),
  };
}
