import type { Instant } from '../phase/index.ts';
import { refuse, type Verdict } from '../verdict.ts';
import { deadEnds } from './choices.ts';
import { elementAt } from './elements.ts';
import type { BatchAdvance } from './io.ts';
import { bindValues, foreseenMismatches, withValues } from './parameters.ts';
import type { BatchPlan } from './plan.ts';
import type { BatchRun } from './run.ts';
import { BatchScan } from './scan.ts';

type Progress = Omit<BatchRun, 'format' | 'state' | 'mode' | 'parameters' | 'scannedAt' | 'counters' | Standing>;
/** These end in journal entries of their own. */
type Standing = 'units' | 'alarms' | 'controlGap';

/** As at creation, and again after a Reset. */
export function noProgress(plan: BatchPlan): Progress {
  return {
    causes: [],
    elements: [],
    phase: null,
    phaseElement: 0,
    spentMs: 0,
    endedAt: null,
    pausing: false,
    awaitsAdvance: false,
    settled: plan.places.map(() => null),
    request: null,
    keptResults: [],
  };
}

/** A new batch, Idle. A refusal names every parameter that does not fit, at any depth. */
export function createBatch(
  plan: BatchPlan,
  given: Record<string, unknown>,
  actor: string,
  { wallMs, monotonicMs }: Instant,
): Verdict<BatchAdvance> {
  const bound = bindValues(elementAt(plan, 0).parameters, given);
  if (!bound.ok) return bound;
  const parameters = bound.value;
  const details = [...foreseenMismatches(plan, parameters), ...deadEnds(plan)];
  if (details.length > 0) return { ...refuse('mismatch', details.join(' ')), details };
  const run: BatchRun = {
    format: 1,
    state: 'Idle',
    mode: 'Automatic',
    parameters,
    scannedAt: { wallMs, monotonicMs },
    counters: { scan: 0, journal: 0, effect: 0, prompt: 0, alarm: 0 },
    units: [],
    alarms: [],
    controlGap: null,
    ...noProgress(plan),
  };
  const tags = { read: () => ({ good: false, reason: 'the batch has not started' }) as const };
  const scan = new BatchScan(plan, run, { wallMs, monotonicMs, tags });
  scan.record(`Created by ${actor}${withValues(parameters)}`, { type: 'created', parameters, actor });
  return { ok: true, value: scan.result() };
}
