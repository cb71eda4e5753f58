/** The keys that an editor shares with the page around it. */
import { editor, KeyCode } from './monaco.ts';

/** In a whole document Tab indents, so Escape frees it to move the focus, until the next key that is typed. */
export function letEscapeFreeTab(code: editor.ICodeEditor): void {
  const trap = () => code.updateOptions({ tabFocusMode: code.getOption(editor.EditorOption.readOnly) });
  trap();
  code.onKeyDown(({ keyCode }) => keyCode === KeyCode.Escape && code.updateOptions({ tabFocusMode: true }));
  code.onDidChangeModelContent(trap);
  code.onDidBlurEditorText(trap);
}

function isAtIndentation(code: editor.ICodeEditor): boolean {
  const selection = code.getSelection();
  if (!selection || selection.endLineNumber === 1) return false;
  const line = code.getModel()?.getLineContent(selection.endLineNumber) ?? '';
  return selection.startLineNumber < selection.endLineNumber || line.slice(0, selection.endColumn - 1).trim() === '';
}

/** In a field of a form Tab moves on, unless the author has been at work there and stands before a line's text. */
export function letTabPass(code: editor.ICodeEditor): void {
  const pass = () => code.updateOptions({ tabFocusMode: true });
  pass();
  code.onDidBlurEditorText(pass);
  code.onDidChangeCursorSelection(() => {
    const indents = code.hasTextFocus() && !code.getOption(editor.EditorOption.readOnly) && isAtIndentation(code);
    code.updateOptions({ tabFocusMode: !indents });
  });
}

export type Travel = 'undo' | 'redo';

/** An editor undoes its own typing. Beyond that, as after a rename, the keys are the document's. */
export function passOnUndo(code: editor.ICodeEditor, travel: (way: Travel) => void): void {
  code.onKeyDown((event) => {
    const key = event.browserEvent.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== 'z' && key !== 'y')) return;
    const way = key === 'y' || event.shiftKey ? 'redo' : 'undo';
    if (way === 'undo' ? code.getModel()?.canUndo() : code.getModel()?.canRedo()) return;
    event.preventDefault();
    event.stopPropagation();
    travel(way);
  });
}
