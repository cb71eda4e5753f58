/** Every clock of a run is a sum of the time that it was credited with, so time that nobody credits is never dwell. */
import type { ActiveStep } from '../chart/position.ts';
import { formatDuration } from '../documents/duration.ts';
import { LIMITS, TIMING } from '../limits.ts';
import { runningLane, type Lane } from './lane.ts';
import { awaitedReadBack } from './posture.ts';
import type { Run } from './run.ts';
import type { Scan } from './scan.ts';
import { watchesHoldConditions } from './states.ts';

/** Every step that could move is only waiting for the operator's word. */
export function awaitsOperator(steps: readonly ActiveStep[]): boolean {
  return steps.every((step) => step.ready || step.stage === 'subChart') && steps.some((step) => step.ready);
}

export function inExcusedWait({ action }: ActiveStep): boolean {
  return action?.pending?.kind === 'wait' && action.pending.excused;
}

/** Moves a step's `T` and its `WAIT` on. */
export function creditStep(step: ActiveStep, ms: number, bounded: boolean): void {
  step.elapsedMs += ms;
  if (bounded) step.boundedMs += ms;
  const pending = step.action?.pending;
  if (pending?.kind === 'wait') pending.remainingMs -= ms;
}

/** Credits time during which the run was being scanned. */
export function creditScanned(scan: Scan, ms: number): void {
  const { run } = scan;
  const lane = runningLane(scan);
  if (!lane || ms <= 0) return;
  const { active } = lane.position;
  const bounded = !awaitsOperator(active);
  for (const step of active) {
    creditStep(step, ms, bounded && !step.ready);
    if (step.guardFailure) step.guardFailure.lastedMs += ms;
    if (step.action?.failure) step.action.failure.lastedMs += ms;
  }
  const readBack = awaitedReadBack(run);
  if (readBack) readBack.failure.lastedMs += ms;
  if (bounded) (run.transitional ?? run).spentMs += ms;
  if (!run.transitional) run.idleMs = active.some(inExcusedWait) ? 0 : run.idleMs + ms;
  if (watchesHoldConditions(run.state)) {
    for (const failure of run.watchFailures) if (failure) failure.lastedMs += ms;
  }
  creditJournalRate(run.journalRate, ms);
}

function creditJournalRate(rate: Run['journalRate'], ms: number): void {
  rate.windowMs += ms;
  // Whole seconds, so that the windows fall alike however the time was cut into scans.
  const seconds = Math.floor(rate.windowMs / 1_000);
  if (seconds === 0) return;
  const flooded = rate.entries >= LIMITS.journalEntriesPerSecond * seconds;
  if (flooded) rate.floodedMs += seconds * 1_000;
  else if (rate.heldBack) rate.floodedMs += (rate.entries * 1_000) / LIMITS.journalEntriesPerSecond;
  else rate.floodedMs = 0;
  rate.entries = 0;
  rate.windowMs %= 1_000;
}

/** Floods that share a server each get too little to reach the limit, and must still come to an end. */
export function noteHeldBack({ run: { journalRate }, cutShort, instructions, wantsMore, entries, work }: Scan): void {
  if (cutShort ? instructions === 0 && entries === 0 : !journalRate.heldBack) return;
  const unhindered = (entries / work) * LIMITS.instructionsPerScan * (1_000 / TIMING.scanMs);
  journalRate.heldBack = (cutShort || wantsMore) && unhindered >= LIMITS.journalEntriesPerSecond;
}

/** A dwell that must be unbroken starts again, and so do the bounds that allow for it. */
export function breakContinuousDwells(lane: Lane): void {
  for (const step of lane.position.active) {
    const { continuous, name, holdAfterMs } = lane.planned(step);
    if (!continuous || step.elapsedMs === 0) continue;
    const text = `The continuous dwell in "${name}" was broken after ${formatDuration(step.elapsedMs)}, and starts again`;
    lane.scan.record(text, { type: 'dwell-reset', step: name, lostSeconds: step.elapsedMs / 1_000 });
    step.elapsedMs = step.boundedMs = 0;
    if (step.overdue && holdAfterMs !== null) step.overdue.atMs = holdAfterMs;
  }
}
