/** The `step-timeout-optout` comment changes what admission says, so a draft holds it as data, to go with its step. */
import { OPT_OUT, optOutComments } from '../admission/opt-out.ts';
import { loadDocuments, type LoadedDocument } from '../documents/load.ts';
import { placeOf } from '../documents/locate.ts';
import { CHART_NAMES, type Chart, type ChartStep, type Document, type FieldPath } from '../documents/model.ts';
import type { Span } from '../documents/problem.ts';
import { setAt } from './edit.ts';
import { columnOf, commentsAbove, spliced, type Splice } from './yaml-splice.ts';

interface PlacedStep {
  step: ChartStep;
  path: FieldPath;
}

function stepsIn(chart: Chart | undefined, path: FieldPath): PlacedStep[] {
  return (chart?.steps ?? []).flatMap((step, index) => [
    { step, path: [...path, 'steps', index] },
    ...stepsIn(step.subChart, [...path, 'steps', index, 'subChart']),
  ]);
}

function stepsOf(document: Document | null): PlacedStep[] {
  return document?.kind === 'PhaseTemplate'
    ? CHART_NAMES.flatMap((name) => stepsIn(document.spec[name], ['spec', name]))
    : [];
}

function reasonIn(text: string, { start, end }: Span): string {
  return text
    .slice(text.indexOf(OPT_OUT, start) + OPT_OUT.length, end)
    .replace(/^\s*:/, '')
    .trim();
}

export function readOptOuts({ source, root, comments }: LoadedDocument, document: Document): Document {
  if (!root) return document;
  const commentOf = optOutComments(source, root, comments);
  return stepsOf(document).reduce((read, { path }) => {
    const comment = commentOf(path);
    return comment ? setAt(read, [...path, 'timeoutOptOut'], reasonIn(source.text, comment)) : read;
  }, document);
}

function removed(text: string, { start, end }: Span): Splice {
  const lineStart = start - columnOf(text, start);
  const code = text.slice(lineStart, start).trimEnd();
  return code === '' ? { start: lineStart, end: end + 1, text: '' } : { start: lineStart + code.length, end, text: '' };
}

/** Brings the comments in `text`, which otherwise says what `after` does, into line with it. */
export function writeOptOuts(text: string, before: Document | null, after: Document): string {
  const steps = stepsOf(after);
  if ([...stepsOf(before), ...steps].every(({ step }) => step.timeoutOptOut === undefined)) return text;
  const [loaded] = loadDocuments(text);
  if (!loaded?.root) return text;
  const { source, root, comments } = loaded;
  const commentOf = optOutComments(source, root, comments);
  const splices = new Map<number, Splice>();
  for (const { step, path } of steps) {
    const reason = step.timeoutOptOut?.replace(/\s+/g, ' ').trim();
    const old = commentOf(path);
    if (reason === (old && reasonIn(source.text, old).replace(/\s+/g, ' '))) continue;
    const comment = `# ${OPT_OUT}${reason ? `: ${reason}` : ''}`;
    const change = !old
      ? commentsAbove(source.text, placeOf(root, path).node.start, [comment])
      : reason === undefined
        ? removed(source.text, old)
        : { ...old, text: comment };
    splices.set(change.start, change);
  }
  const offset = text.indexOf(source.text);
  const shifted = [...splices.values()].map((each) => ({
    ...each,
    start: each.start + offset,
    end: each.end + offset,
  }));
  return spliced(text, { start: 0, end: text.length }, shifted);
}
