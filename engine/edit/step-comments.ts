/** A step's YAML comments. An open document holds them as data, so that they go with a copy of the step. */
import { OPT_OUT } from '../admission/opt-out.ts';
import { loadDocuments, type LoadedDocument } from '../documents/load.ts';
import { placeOf } from '../documents/locate.ts';
import type { Chart, ChartStep, Document, FieldPath } from '../documents/model.ts';
import type { SourceText } from '../documents/source-text.ts';
import type { SourceNode } from '../documents/source-tree.ts';
import { chartAt, chartFieldsOf } from './chart-path.ts';
import { setAt } from './edit.ts';
import { commentsAbove, isJson, spliced } from './yaml-splice.ts';

/** `yamlComments` is no field of the YAML. The opt-out is not among them, as it has a field of its own. */
type CommentedStep = ChartStep & { yamlComments?: string[] };

interface Comment {
  column: number;
  text: string;
}

interface PlacedStep {
  step: CommentedStep;
  path: FieldPath;
  /** By names, which an edit elsewhere leaves alone. */
  address: string;
}

/** Blank, or only a comment, perhaps after a list item's dash. */
const NO_CONTENT = /^\s*(-\s*)?(?:#.*)?$/;
const LEADS_ITEM = /^\s*(?:-\s+)?(?:&\S+\s+)?$/;

/** The steps of a sub-chart come before the one that encloses them. */
function stepsIn(chart: Chart | undefined, path: FieldPath, within: string): PlacedStep[] {
  return (chart?.steps ?? []).flatMap((step, index) => {
    const placed = { step, path: [...path, 'steps', index], address: `${within}/${step.name}` };
    return [...stepsIn(step.subChart, [...placed.path, 'subChart'], placed.address), placed];
  });
}

function stepsOf(document: Document): PlacedStep[] {
  return chartFieldsOf(document).flatMap((field) => stepsIn(chartAt(document, field), ['spec', field], field));
}

/** A step's own lines, those above it, and those below that are indented further. None unless it begins its line. */
function linesOf(source: SourceText, step: SourceNode, comments: ReadonlyMap<number, Comment>): number[] {
  const start = source.positionAt(step.start);
  const lead = source.line(start.line)?.slice(0, start.column - 1) ?? '';
  if (!LEADS_ITEM.test(lead)) return [];
  let [first, last] = [start.line, source.positionAt(step.end - 1).line];
  let column = lead.includes('-') ? lead.search(/\S/) + 1 : start.column;
  const bare = (line: number): RegExpExecArray | null => NO_CONTENT.exec(source.line(line) ?? 'end');
  for (let above; (above = bare(first - 1)); first--) {
    if (above[1] !== undefined) column = above[0].indexOf('-') + 1;
    else if ((comments.get(first - 1)?.column ?? 0) > column) break;
  }
  for (let below; (below = bare(last + 1)) && below[1] === undefined; last++)
    if ((comments.get(last + 1)?.column ?? Infinity) <= column) break;
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** For the step at each of the paths, in the order of `stepsOf`, its comments. */
function commentsAt({ source, root, comments }: LoadedDocument, steps: readonly PlacedStep[]): string[][] {
  const byLine = new Map<number, Comment>();
  for (const { start, end } of comments) {
    const { line, column } = source.positionAt(start);
    byLine.set(line, { column, text: source.text.slice(start, end).trimEnd() });
  }
  if (!root || byLine.size === 0) return [];
  const claimed = new Set<number>();
  // An alias has its anchor's node.
  const known = new Map<SourceNode, string[]>();
  return steps.map(({ path }) => {
    const { node } = placeOf(root, path);
    const lines = known.has(node) ? [] : linesOf(source, node, byLine).filter((line) => !claimed.has(line));
    for (const line of lines) claimed.add(line);
    const own = known.get(node) ?? lines.flatMap((line) => byLine.get(line)?.text ?? []);
    known.set(node, own);
    return own.filter((text) => !text.includes(OPT_OUT));
  });
}

export function readComments(loaded: LoadedDocument, document: Document): Document {
  const steps = stepsOf(document);
  const comments = commentsAt(loaded, steps);
  return steps.reduce(
    (read, { path }, index) =>
      comments[index]?.length ? setAt(read, [...path, 'yamlComments'], comments[index]) : read,
    document,
  );
}

/** Puts their comments above the steps that are new in `text`. JSON has no place for them. */
export function writeComments(text: string, before: Document | null, after: Document): string {
  const old = new Set(before && stepsOf(before).map(({ address }) => address));
  const isOwed = ({ step, address }: PlacedStep): boolean => step.yamlComments !== undefined && !old.has(address);
  const steps = stepsOf(after);
  if (!steps.some(isOwed) || isJson(text)) return text;
  const [loaded] = loadDocuments(text);
  if (!loaded?.root) return text;
  const { source, root } = loaded;
  const offset = text.indexOf(source.text);
  const present = commentsAt(loaded, steps);
  // A step that was only renamed has them still. Through an alias, two steps are one text.
  const owed = new Map(
    steps.flatMap((each, index) =>
      isOwed(each) && !present[index]?.length ? [[placeOf(root, each.path).node.start, each.step.yamlComments]] : [],
    ),
  );
  const splices = [...owed].map(([start, comments = []]) => commentsAbove(text, start + offset, comments));
  return spliced(text, { start: 0, end: text.length }, splices);
}
