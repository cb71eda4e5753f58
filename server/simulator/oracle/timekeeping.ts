/** Holds a journal against true time: which gaps it must record, and how much dwell it can have earned. */
import { DAY_MS } from '../faults.ts';
import type { Findings } from '../findings.ts';
import type { Timeline } from '../timeline.ts';
import { UNSCANNED_MS, type Lapse } from './attendance.ts';
import type { Entry, RunRecord } from './ledger.ts';

const CONTROL_GAP_MS = 60_000;
const RUNNING = ['Running', 'Pausing'];
const TRANSITIONAL = ['Holding', 'Restarting', 'Stopping', 'Aborting', 'Resetting'];
const OF_THE_BATCH = ['element', 'queued', 'units'];

/** The most that the clocks of a chart can have been credited with since the run began, and the gaps that they have met. */
export interface Earned {
  ms: number;
  gaps: number;
}

/** `action` is for the action chart, and `side` for the transitional ones. */
export type Timed = Entry & { action: Earned; side: Earned };

interface Stretch {
  creditMs: number;
  /** The least that must be on the record as unscanned. */
  owedMs: number;
  /** The run came back to a clock that is behind all that it knew. */
  unknown: boolean;
}

/**
 * What lies between two entries. Across a restart only the wall clock can be asked, so as much as that was set back
 * cannot be known to anybody, and is not held against the product.
 */
function stretch(fromMs: number, toMs: number, lapses: Lapse[], { setbacks }: Timeline): Stretch {
  const hiddenMs = setbacks.reduce((sum, { atMs, byMs }) => (atMs >= fromMs && atMs <= toMs ? sum + byMs : sum), 0);
  const found = { creditMs: toMs - fromMs, owedMs: 0, unknown: false };
  for (const lapse of lapses) {
    if (lapse.fromMs < fromMs || lapse.toMs > toMs) continue;
    const trueMs = lapse.toMs - lapse.fromMs;
    const evidentMs = Math.max(trueMs, lapse.wallMs) - hiddenMs;
    if (evidentMs > UNSCANNED_MS) {
      found.creditMs -= trueMs;
      found.owedMs += evidentMs;
    } else if (hiddenMs > 0) found.creditMs += UNSCANNED_MS - trueMs;
    found.unknown ||= lapse.reloaded && lapse.wallMs < -DAY_MS;
  }
  return found;
}

function covers(entry: Entry, { owedMs, unknown }: Stretch): boolean {
  // Seconds are rounded to the millisecond.
  const enough = (seconds: number): boolean => !unknown && seconds * 1_000 >= owedMs - 1;
  if (entry.type === 'unscanned') return enough(entry.seconds) && entry.seconds * 1_000 <= CONTROL_GAP_MS;
  return entry.type === 'control-gap' && (entry.gap.seconds === null || enough(entry.gap.seconds));
}

/** Checks that every gap is recorded before its phase does anything else. Gives the entries of the run's phases. */
export function keepTime(run: RunRecord, lapses: Lapse[], timeline: Timeline, findings: Findings): Timed[] {
  const entries = run.journal
    .filter(({ type, path }) => run.kind === 'phase' || (path !== undefined && !OF_THE_BATCH.includes(type)))
    // A broken dwell is told ahead of the control gap that broke it.
    .filter(({ type }) => type !== 'dwell-reset');
  const earned = { action: { ms: 0, gaps: 0 }, side: { ms: 0, gaps: 0 } };
  let [state, lastMs] = ['Idle', 0];
  return entries.map((entry) => {
    const chart = RUNNING.includes(state) ? 'action' : TRANSITIONAL.includes(state) ? 'side' : undefined;
    if (chart && entry.atMs > lastMs) {
      const found = stretch(lastMs, entry.atMs, lapses, timeline);
      const isGap = found.owedMs > 0 || found.unknown;
      earned[chart] = { ms: earned[chart].ms + found.creditMs, gaps: earned[chart].gaps + Number(isGap) };
      if (isGap) {
        const length = found.unknown ? 'an unknown time' : `${found.owedMs} ms`;
        const text = (): string =>
          `${run.lot} was not scanned for ${length}, and entry ${entry.seq} is "${entry.text}"`;
        findings.expect('gap-unrecorded', covers(entry, found), text);
        if (found.unknown) findings.count('gap-of-unknown-length');
      }
    }
    if (entry.type === 'state') state = entry.state;
    lastMs = entry.atMs;
    return { ...entry, ...earned };
  });
}
