/** Which step a `# step-timeout-optout` comment belongs to: the one that it is above, on or inside. */
import { placeOf } from '../documents/locate.ts';
import type { FieldPath } from '../documents/model.ts';
import type { Span } from '../documents/problem.ts';
import type { SourceText } from '../documents/source-text.ts';
import { entryOf, type SourceNode } from '../documents/source-tree.ts';

export const OPT_OUT = 'step-timeout-optout';

/** Blank, or only a comment, perhaps after a list item's dash. */
const NO_CONTENT = /^\s*(-\s*)?(?:#.*)?$/;

export function optOutComments(
  source: SourceText,
  root: SourceNode,
  comments: readonly Span[],
): (step: FieldPath) => boolean {
  const columns = new Map<number, number>();
  for (const { start, end } of comments) {
    if (!source.text.slice(start, end).includes(OPT_OUT)) continue;
    const { line, column } = source.positionAt(start);
    columns.set(line, column);
  }
  const lineOf = (offset: number): number => source.positionAt(offset).line;

  /** A comment after a block step, indented as far as its fields, is that step's last line. */
  const trails = (step: SourceNode | undefined, column: number): boolean =>
    step !== undefined && source.text[step.start] !== '{' && column >= source.positionAt(step.start).column;

  const isAbove = (step: SourceNode, previous: SourceNode | undefined): boolean => {
    const first = lineOf(step.start);
    if (previous && lineOf(previous.end) === first) return false;
    for (let line = first - 1; ; line--) {
      const [text, column] = [source.line(line), columns.get(line)];
      const bare = text === undefined ? null : NO_CONTENT.exec(text);
      // The line with `steps:` may carry the first step's comment.
      if (!bare) return column !== undefined && /^\s*steps:[\s[]*#/.test(text ?? '');
      if (column !== undefined && (bare[1] !== undefined || !trails(previous, column))) return true;
    }
  };

  const isInside = (step: SourceNode): boolean => {
    const [first, last] = [lineOf(step.start), lineOf(step.end)];
    const subChart = entryOf(step, 'subChart')?.value;
    const inSubChart = (line: number): boolean =>
      subChart !== undefined && line > first && line >= lineOf(subChart.start) && line <= lineOf(subChart.end);
    for (let line = first; line <= last; line++) if (columns.has(line) && !inSubChart(line)) return true;
    for (let line = last + 1; /^\s*(?:#.*)?$/.test(source.line(line) ?? 'end'); line++) {
      if (trails(step, columns.get(line) ?? 0)) return true;
    }
    return false;
  };

  return (path) => {
    if (columns.size === 0) return false;
    const { node } = placeOf(root, path);
    const list = placeOf(root, path.slice(0, -1)).node;
    const previous = list.kind === 'list' ? list.items[Number(path.at(-1)) - 1] : undefined;
    return isInside(node) || isAbove(node, previous);
  };
}
