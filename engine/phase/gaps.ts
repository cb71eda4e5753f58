/** The time since the last scan: how much of it counts, and what it means when nothing was scanning. */
import { formatDuration } from '../documents/duration.ts';
import { GAP_VERDICTS, type GapVerdict } from '../documents/model.ts';
import { TIMING } from '../limits.ts';
import { breakContinuousDwells, creditScanned, creditStep } from './clocks.ts';
import type { ControlGap, Input, Instant } from './io.ts';
import { Lane, runningLane } from './lane.ts';
import { selfCommand } from './lifecycle.ts';
import { timestamp, type Scan } from './scan.ts';

const VERDICT_TEXT: Record<GapVerdict, string> = {
  Fail: 'the step cannot survive an interruption',
  Hold: 'a person must rule on it',
  Extend: 'the time is given back to the dwell',
  Count: 'the time counts as dwell',
};

export function passTime(scan: Scan, input: Input): void {
  const { run, world } = scan;
  const last = run.scannedAt;
  const monotonicMs = world.monotonicMs - last.monotonicMs;
  if (input.kind === 'recover') recoverTime(scan, input.scannedUntil);
  else if (input.kind === 'coast') creditScanned(scan, monotonicMs);
  else {
    // A suspended machine stops the monotonic clock, and a clock that is set back shortens the other.
    const distanceMs = Math.max(monotonicMs, world.wallMs - last.wallMs);
    if (distanceMs > (world.thresholds ?? TIMING).unscannedMs) loseTime(scan, distanceMs);
    else creditScanned(scan, monotonicMs);
  }
  run.scannedAt = { wallMs: world.wallMs, monotonicMs: world.monotonicMs };
}

/** The stored run is as of its last change; the stamp says how long it went on being scanned after that. */
function recoverTime(scan: Scan, stamp: Instant): void {
  const { run, world } = scan;
  if (stamp.monotonicMs > run.scannedAt.monotonicMs) {
    creditScanned(scan, stamp.monotonicMs - run.scannedAt.monotonicMs);
    run.scannedAt = stamp;
  }
  // Monotonic clocks of two processes cannot be compared, so only the wall clock spans the outage.
  const distanceMs = world.wallMs - run.scannedAt.wallMs;
  if (distanceMs < 0) loseTime(scan, null);
  else if (distanceMs > (world.thresholds ?? TIMING).unscannedMs) loseTime(scan, distanceMs);
  else creditScanned(scan, distanceMs);
}

/** `ms` is null when the length is unknown. */
function loseTime(scan: Scan, ms: number | null): void {
  const { run, world } = scan;
  const running = runningLane(scan);
  if (!running) return;
  // While it holds or restarts, the lot is still in the action chart's steps, and their verdicts speak for it.
  const judged = run.state === 'Holding' || run.state === 'Restarting' ? new Lane(scan) : running;
  const before = judged.position.active.map((step) => ({ step, elapsedMs: step.elapsedMs }));
  const isGap = ms === null || ms > (world.thresholds ?? TIMING).controlGapMs;
  if (!isGap) scan.record(`Not scanned for ${formatDuration(ms)}`, { type: 'unscanned', seconds: ms / 1_000 });
  for (const step of running.position.active) {
    if (running.planned(step).onControlGap === 'Count') creditStep(step, ms ?? 0, !step.ready);
  }
  breakContinuousDwells(running);
  if (!isGap) return;

  const dwells = before.map(({ step, elapsedMs }) => ({
    step: judged.planned(step).name,
    verdict: judged.planned(step).onControlGap,
    beforeSeconds: elapsedMs / 1_000,
    afterSeconds: step.elapsedMs / 1_000,
  }));
  const verdicts = new Set(dwells.map(({ verdict }) => verdict));
  if (ms === null || run.state === 'Restarting') verdicts.add('Hold');
  const gap: ControlGap = {
    from: timestamp(run.scannedAt.wallMs),
    to: timestamp(world.wallMs),
    seconds: ms === null ? null : Math.round(ms) / 1_000,
    verdict: GAP_VERDICTS.find((verdict) => verdicts.has(verdict)) ?? 'Hold',
    steps: dwells.map(({ step }) => step),
  };
  const text = describeGap(scan, gap, judged === running && running.chart === 'actionChart');
  run.controlGap = gap;
  scan.record(text, { type: 'control-gap', gap, state: run.state, dwells });
  scan.raise('control-gap', text);
  if (judged.chart === 'actionChart') applyVerdict(scan, gap.verdict, text);
}

function describeGap({ run }: Scan, gap: ControlGap, decides: boolean): string {
  const length =
    gap.seconds === null ? 'unknown length (the clock went backward)' : formatDuration(Math.round(gap.seconds) * 1_000);
  const where = `Control gap of ${length} in ${gap.steps.map((step) => `"${step}"`).join(', ')}`;
  return decides
    ? `${where}. Verdict ${gap.verdict}: ${VERDICT_TEXT[gap.verdict]}`
    : `${where} while ${run.state}. Verdict ${gap.verdict}`;
}

function applyVerdict(scan: Scan, verdict: GapVerdict, cause: string): void {
  if (verdict === 'Fail') return selfCommand(scan, 'Abort', cause);
  if (verdict !== 'Hold' && scan.run.state !== 'Holding') return;
  scan.run.heldByGap = true;
  selfCommand(scan, 'Hold', cause);
}
