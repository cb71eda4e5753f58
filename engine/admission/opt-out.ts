/** Which step a `# step-timeout-optout` comment belongs to: the one that it is above, on or inside. */
import { placeOf } from '../documents/locate.ts';
import type { FieldPath } from '../documents/model.ts';
import type { Span } from '../documents/problem.ts';
import type { SourceText } from '../documents/source-text.ts';
import { entryOf, type SourceNode } from '../documents/source-tree.ts';

export const OPT_OUT = 'step-timeout-optout';

/** Blank, or only a comment, perhaps after a list item's dash. */
const NO_CONTENT = /^\s*(-\s*)?(?:#.*)?$/;

/** For the step at a path, its comment. */
export function optOutComments(
  source: SourceText,
  root: SourceNode,
  comments: readonly Span[],
): (step: FieldPath) => Span | undefined {
  const columns = new Map<number, number>();
  const spans = new Map<number | undefined, Span>();
  for (const comment of comments) {
    if (!source.text.slice(comment.start, comment.end).includes(OPT_OUT)) continue;
    const { line, column } = source.positionAt(comment.start);
    columns.set(line, column);
    spans.set(line, comment);
  }
  const lineOf = (offset: number): number => source.positionAt(offset).line;

  /** A comment after a block step, indented as far as its fields, is that step's last line. */
  const trails = (step: SourceNode | undefined, column: number): boolean =>
    step !== undefined && source.text[step.start] !== '{' && column >= source.positionAt(step.start).column;

  const lineAbove = (step: SourceNode, previous: SourceNode | undefined): number | undefined => {
    const first = lineOf(step.start);
    if (previous && lineOf(previous.end) === first) return undefined;
    // Only above a dash can a comment be the end of the step before.
    const undashed = !/^\s*-/.test(source.line(first) ?? '');
    for (let line = first - 1; ; line--) {
      const [text, column] = [source.line(line), columns.get(line)];
      const bare = text === undefined ? null : NO_CONTENT.exec(text);
      // The line with `steps:` may carry the first step's comment.
      if (!bare) return column !== undefined && /^\s*steps:[\s[]*#/.test(text ?? '') ? line : undefined;
      if (column !== undefined && (undashed || bare[1] !== undefined || !trails(previous, column))) return line;
    }
  };

  const lineInside = (step: SourceNode): number | undefined => {
    const [first, last] = [lineOf(step.start), lineOf(step.end)];
    const subChart = entryOf(step, 'subChart')?.value;
    const inSubChart = (line: number): boolean =>
      subChart !== undefined && line > first && line >= lineOf(subChart.start) && line <= lineOf(subChart.end);
    for (let line = first; line <= last; line++) if (columns.has(line) && !inSubChart(line)) return line;
    for (let line = last + 1; /^\s*(?:#.*)?$/.test(source.line(line) ?? 'end'); line++) {
      if (trails(step, columns.get(line) ?? 0)) return line;
    }
    return undefined;
  };

  return (path) => {
    if (columns.size === 0) return undefined;
    const { node } = placeOf(root, path);
    const list = placeOf(root, path.slice(0, -1)).node;
    const previous = list.kind === 'list' ? list.items[Number(path.at(-1)) - 1] : undefined;
    // A line that a sub-chart shares with its enclosing step speaks for that step.
    const enclosing = path.at(-3) === 'subChart' ? placeOf(root, path.slice(0, -3)).node : undefined;
    if (enclosing && lineOf(enclosing.start) === lineOf(node.start)) return undefined;
    return spans.get(lineInside(node) ?? lineAbove(node, previous));
  };
}
