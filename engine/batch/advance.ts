/** The engine's one entry point for a batch. Exactly one of its phases runs at a time. */
import { COMMAND_TABLE, isAtRest, quietForMs, type World } from '../phase/index.ts';
import { ACCEPTED, type Verdict } from '../verdict.ts';
import { budgetLeftMs } from './budgets.ts';
import { openElements, openPhase } from './elements.ts';
import type { BatchAdvance, BatchInput } from './io.ts';
import { joinLocalHold } from './local-holds.ts';
import type { BatchPlan } from './plan.ts';
import { grant } from './requests.ts';
import type { BatchRun } from './run.ts';
import { BatchScan } from './scan.ts';
import { proceed } from './sequence.ts';
import { applyRuling } from './units.ts';

/** Applies one input and scans the batch. `run` is updated in place, as a phase's is. */
export function advanceBatch(plan: BatchPlan, run: BatchRun, input: BatchInput, world: World): BatchAdvance {
  const scan = new BatchScan(plan, run, world);
  const verdict = apply(scan, input);
  proceed(scan);
  run.scannedAt = { wallMs: world.wallMs, monotonicMs: world.monotonicMs };
  return scan.result(verdict);
}

function apply(scan: BatchScan, input: BatchInput): Verdict {
  if ('actor' in input) return grant(scan, input);
  if (input.kind === 'granted' || input.kind === 'queued') applyRuling(scan, input);
  else if (input.kind === 'local-hold') joinLocalHold(scan, input.hold);
  else if (openPhase(scan.plan, scan.run)) scan.pass(input);
  else if (input.kind === 'hold') {
    if (COMMAND_TABLE[scan.run.state].Hold) scan.hold(input.cause, input.alarm);
  } else if (input.kind !== 'scan' && input.kind !== 'coast') scan.pass(input);
  return ACCEPTED;
}

export function batchNeedsScans(run: BatchRun): boolean {
  return !isAtRest(run.state);
}

/** How long after `last` further scans would change nothing, as long as no tag changes and nothing arrives. */
export function batchQuietForMs(plan: BatchPlan, last: BatchAdvance, world: World): number {
  const { run } = last;
  const phase = openPhase(plan, run);
  if (!phase) return last.changed ? 0 : Infinity;
  const budgets = isAtRest(run.state) ? [] : openElements(plan, run).map((index) => budgetLeftMs(plan, run, index));
  return Math.min(quietForMs(phase.plan, { ...last, run: phase.run, journal: [] }, world), ...budgets);
}
