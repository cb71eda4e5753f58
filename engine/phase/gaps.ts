/** The time since the last scan: how much of it counts, and what it means when nothing was scanning. */
import { formatDuration } from '../documents/duration.ts';
import { GAP_VERDICTS, type GapVerdict, type PhaseState } from '../documents/model.ts';
import { TIMING } from '../limits.ts';
import { breakContinuousDwells, creditScanned, creditStep } from './clocks.ts';
import type { ControlGap, Input, Instant } from './io.ts';
import { Lane, runningLane } from './lane.ts';
import { selfCommand } from './lifecycle.ts';
import { doubtPosture } from './posture.ts';
import type { LostTime } from './run.ts';
import { timestamp, type Scan } from './scan.ts';
import { isAbandoned, isAtRest, isRunning } from './states.ts';

const VERDICT_TEXT: Record<GapVerdict, string> = {
  Fail: 'the step cannot survive an interruption',
  Hold: 'a person must rule on it',
  Extend: 'the time is given back to the dwell',
  Count: 'the time counts as dwell',
};

/** What a control gap means for the action chart. */
interface Ruling {
  verdict: GapVerdict;
  cause: string;
  state: PhaseState;
}

export function passTime(scan: Scan, input: Input): void {
  const { run, world } = scan;
  if (input.kind === 'recover') creditStamp(scan, input.scannedUntil);
  const ms = distanceMs(scan, input);
  if (ms === null || (input.kind !== 'coast' && ms > (world.thresholds ?? TIMING).unscannedMs)) {
    const ruling = judgeLostTime(scan, { fromMs: run.scannedAt.wallMs, ms, state: run.state, countedMs: ms ?? 0 });
    if (ruling) applyVerdict(scan, ruling);
  } else creditScanned(scan, input.kind === 'recover' ? ms : world.monotonicMs - run.scannedAt.monotonicMs);
  run.scannedAt = { wallMs: world.wallMs, monotonicMs: world.monotonicMs };
}

/** The stored run is as of its last change; the stamp says how long it went on being scanned after that. */
export function creditStamp(scan: Scan, stamp: Instant): void {
  const { run } = scan;
  if (stamp.monotonicMs <= run.scannedAt.monotonicMs) return;
  creditScanned(scan, stamp.monotonicMs - run.scannedAt.monotonicMs);
  run.scannedAt = stamp;
}

/** Since the last scan. Null when that is unknown. */
export function distanceMs({ run: { scannedAt }, world }: Scan, { kind }: Input): number | null {
  const wallMs = world.wallMs - scannedAt.wallMs;
  // Monotonic clocks of two processes cannot be compared, so only the wall clock spans an outage.
  if (kind === 'recover') return wallMs < 0 ? null : wallMs;
  // A suspended machine stops the monotonic clock, and a clock that is set back shortens the other.
  return Math.max(world.monotonicMs - scannedAt.monotonicMs, wallMs);
}

/** Settles the clocks and makes the record. The caller applies the verdict, if there is one. */
export function judgeLostTime(scan: Scan, { fromMs, ms, state, countedMs }: LostTime): Ruling | null {
  const { run, world } = scan;
  if (isAtRest(state)) return null;
  doubtPosture(scan);
  if (state === 'Paused') return null;
  const actionLane = new Lane(scan);
  // A transitional chart that a command has replaced since has no clocks left to settle.
  const running = isRunning(state) ? actionLane : run.state === state ? runningLane(scan) : null;
  // While it holds or restarts, the lot is still in the action chart's steps, and their verdicts speak for it.
  const judged = isAbandoned(state) ? (running ?? actionLane) : actionLane;
  const before = judged.position.active.map((step) => ({ step, elapsedMs: step.elapsedMs }));
  const isGap = ms === null || ms > (world.thresholds ?? TIMING).controlGapMs;
  if (!isGap) scan.record(`Not scanned for ${formatDuration(ms)}`, { type: 'unscanned', seconds: ms / 1_000 });
  if (running) {
    for (const step of running.position.active) {
      if (running.planned(step).onControlGap === 'Count') creditStep(step, countedMs, !step.ready);
    }
    breakContinuousDwells(running);
  }
  if (!isGap) return null;

  const dwells = before.map(({ step, elapsedMs }) => ({
    step: judged.planned(step).name,
    verdict: judged.planned(step).onControlGap,
    beforeSeconds: elapsedMs / 1_000,
    afterSeconds: step.elapsedMs / 1_000,
  }));
  const verdicts = new Set(dwells.map(({ verdict }) => verdict));
  if (ms === null || state === 'Restarting') verdicts.add('Hold');
  const gap: ControlGap = {
    from: timestamp(fromMs),
    to: timestamp(world.wallMs),
    seconds: ms === null ? null : Math.round(ms) / 1_000,
    verdict: GAP_VERDICTS.find((verdict) => verdicts.has(verdict)) ?? 'Hold',
    steps: dwells.map(({ step }) => step),
  };
  const text = describeGap(gap, state);
  run.controlGap = gap;
  scan.record(text, { type: 'control-gap', gap, state, dwells });
  scan.raise('control-gap', text);
  return isAbandoned(state) ? null : { verdict: gap.verdict, cause: text, state };
}

function describeGap(gap: ControlGap, state: PhaseState): string {
  const length =
    gap.seconds === null ? 'unknown length (the clock went backward)' : formatDuration(Math.round(gap.seconds) * 1_000);
  const where = `Control gap of ${length} in ${gap.steps.map((step) => `"${step}"`).join(', ')}`;
  return isRunning(state)
    ? `${where}. Verdict ${gap.verdict}: ${VERDICT_TEXT[gap.verdict]}`
    : `${where} while ${state}. Verdict ${gap.verdict}`;
}

export function applyVerdict(scan: Scan, { verdict, cause, state }: Ruling): void {
  if (verdict === 'Fail') return selfCommand(scan, 'Abort', cause);
  if ((verdict !== 'Hold' && state !== 'Holding') || isAbandoned(scan.run.state)) return;
  scan.run.heldByGap = true;
  selfCommand(scan, 'Hold', cause);
}
