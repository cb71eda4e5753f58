/** What a run's journal says about the time axis of its trend. */
import type { ControlGap } from '../../../engine/phase/io.ts';
import type { JournalItem } from '../../../server/protocol/index.ts';

export interface Period {
  fromMs: number;
  toMs: number;
}

export interface Mark {
  atMs: number;
  label: string;
}

export interface Gap extends Period {
  label: string;
}

export interface Timeline extends Period {
  marks: Mark[];
  gaps: Gap[];
}

/** One phase is marked by its steps, and several by where each of them begins. */
function marksOf(journal: readonly JournalItem[]): Mark[] {
  // The steps of a local hold joined the journal later than they ran, and its span is drawn as a gap.
  const steps = journal.filter((entry) => entry.type === 'step').filter(({ edge }) => !edge);
  const starts = steps.filter(({ path }, index) => index === 0 || path !== steps[index - 1]?.path);
  if (starts.length <= 1) return steps.map(({ at, step }) => ({ atMs: Date.parse(at), label: step }));
  return starts.map(({ at, path = '' }) => ({ atMs: Date.parse(at), label: path.slice(path.lastIndexOf('/') + 1) }));
}

/** A gap ends before it begins if the clock went backward. */
export function periodOf({ from, to }: ControlGap): Period {
  const ends = [Date.parse(from), Date.parse(to)];
  return { fromMs: Math.min(...ends), toMs: Math.max(...ends) };
}

function gapsIn(entry: JournalItem): Gap[] {
  if (entry.type === 'control-gap') return [{ ...periodOf(entry.gap), label: `Control gap (${entry.gap.verdict})` }];
  if (entry.type !== 'unscanned') return [];
  const toMs = Date.parse(entry.at);
  return [{ fromMs: toMs - entry.seconds * 1_000, toMs, label: 'Not scanned' }];
}

/** Null until the first step has been entered. */
export function timelineOf(journal: readonly JournalItem[]): Timeline | null {
  const marks = marksOf(journal);
  const [first] = marks;
  // A request that is refused long after the end is no part of the run.
  const last = journal.findLast(({ type }) => type !== 'refusal');
  if (!first || !last) return null;
  return { fromMs: first.atMs, toMs: Math.max(first.atMs, Date.parse(last.at)), marks, gaps: journal.flatMap(gapsIn) };
}
