/** The engine counts characters, and Monaco lines and columns. */
import type { Span } from '../../engine/documents/problem.ts';
import { type editor, Range } from './monaco.ts';

export function rangeOf(model: editor.ITextModel, { start, end }: Span): Range {
  return Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
}

export function spanOf(model: editor.ITextModel, range: Range): Span {
  return { start: model.getOffsetAt(range.getStartPosition()), end: model.getOffsetAt(range.getEndPosition()) };
}
