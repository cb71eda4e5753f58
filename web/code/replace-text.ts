import { editor } from './monaco.ts';

/** Where `offset` is once `before` has become `after`. */
function follow(offset: number, before: string, after: string): number {
  if (after.startsWith(before.slice(0, offset))) return offset;
  if (after.endsWith(before.slice(offset))) return after.length - (before.length - offset);
  return Math.min(offset, after.length);
}

/** Puts in a text that came from outside. The editor's own undo steps go, since they were steps of another text. */
export function replaceText(code: editor.ICodeEditor, text: string): void {
  const model = code.getModel();
  const position = code.getPosition();
  const before = code.getValue();
  const after = text.replace(/\r\n?/g, '\n');
  if (!model || !position || before === after) return;
  const offset = follow(model.getOffsetAt(position), before, after);
  const scrollTop = code.getScrollTop();
  model.setValue(after);
  model.setEOL(editor.EndOfLineSequence.LF);
  code.setPosition(model.getPositionAt(offset));
  code.setScrollTop(scrollTop);
}
