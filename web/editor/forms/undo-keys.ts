import type { KeyboardEvent } from 'react';
import type { EditorStore } from '../editor-store.ts';

/** In a box that shows just what the document holds, Ctrl+Z is the document's undo. */
export function undoByKey(event: KeyboardEvent, store: EditorStore): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== 'z' && key !== 'y')) return;
  event.preventDefault();
  if (key === 'y' || event.shiftKey) store.getState().redo();
  else store.getState().undo();
}
