/** While an edge runtime may be acting on its own, the phase stands still. All of that time is judged as one span. */
import { formatDuration } from '../documents/duration.ts';
import { applyVerdict, creditStamp, distanceMs, judgeLostTime } from './gaps.ts';
import type { Input, Links } from './io.ts';
import { followLocalHolds, raisePartition } from './local-holds.ts';
import { doubtPosture } from './posture.ts';
import type { Apart, Run } from './run.ts';
import type { Scan } from './scan.ts';
import { isAtRest, isOutOfWork } from './states.ts';

export type Separation = ReturnType<Links['apart']>;

export function describeApart({ cause }: Pick<Apart, 'cause'>): string {
  return `Cut off from the equipment: ${cause}`;
}

/** An alarm's text is still read when the link is back. */
function describePartition({ cause }: Apart): string {
  return `The phase was cut off from the equipment. Reported at the time: "${cause}"`;
}

/** The causes, and why it stands still if it does. */
export function statusMessages({ causes, apart }: Run): string[] {
  return apart ? [...causes, describeApart(apart)] : causes;
}

export function separationOf({ plan, run, world }: Scan): Separation {
  const separation = plan.equipment?.real && world.links?.apart(plan.equipment.units);
  if (run.abortsAlone && (!separation || run.state !== 'Aborting')) delete run.abortsAlone;
  return separation;
}

function mustFreeze(run: Run): boolean {
  return !isAtRest(run.state) && !run.abortsAlone;
}

/** Takes the place of `passTime` for a run that is apart, or was until now. Says whether it did. */
export function passTimeApart(scan: Scan, input: Input, separation: Separation): boolean {
  const { run, world } = scan;
  if (!run.apart && separation && mustFreeze(run)) {
    if (input.kind === 'recover') creditStamp(scan, input.scannedUntil);
    open(scan, separation);
  }
  const { apart } = run;
  if (!apart) return false;
  const ms = distanceMs(scan, input);
  apart.ms = ms === null || apart.ms === null ? null : apart.ms + ms;
  if (run.state === apart.state) apart.countedMs += ms ?? 0;
  run.scannedAt = { wallMs: world.wallMs, monotonicMs: world.monotonicMs };
  if (separation && separation.cause !== apart.cause) [apart.cause, scan.changed] = [separation.cause, true];
  if ((apart.ms ?? Infinity) >= apart.partitionMs) apart.alarmed ||= raisePartition(scan, describePartition(apart));
  if (!separation) close(scan, apart, true);
  return true;
}

/** After an input, which may have started the phase or brought it to rest. Says whether it stands still. */
export function settleApart(scan: Scan, separation: Separation, aborted: boolean): boolean {
  const { run } = scan;
  if (!separation) return false;
  if (aborted && run.state === 'Aborting') run.abortsAlone = true;
  if (run.apart && !mustFreeze(run)) close(scan, run.apart, false);
  if (!run.apart && mustFreeze(run)) open(scan, separation);
  return run.apart !== undefined;
}

/** The span begins at the last scan, since nothing shows that the link outlasted that. */
function open(scan: Scan, { cause, partitionMs }: NonNullable<Separation>): void {
  const { run } = scan;
  run.apart = { cause, partitionMs, fromMs: run.scannedAt.wallMs, ms: 0, countedMs: 0, state: run.state, holds: [] };
  doubtPosture(scan);
  scan.record(`${describeApart(run.apart)}. The phase stands still`, { type: 'apart', cause });
}

function close(scan: Scan, apart: Apart, linked: boolean): void {
  delete scan.run.apart;
  const length = apart.ms === null ? 'an unknown time' : formatDuration(Math.round(apart.ms));
  const text = linked ? `The link is back after ${length}` : `No longer waiting for the link, after ${length}`;
  scan.record(text, { type: 'apart-ended', linked, seconds: apart.ms && Math.round(apart.ms) / 1_000 });
  const ruling = judgeLostTime(scan, apart);
  // A Fail goes first, as there is then nothing to hold. A Hold goes last, or it would start a chart that has run.
  if (ruling?.verdict === 'Fail') applyVerdict(scan, ruling);
  followLocalHolds(scan, apart.holds);
  if (ruling && ruling.verdict !== 'Fail') applyVerdict(scan, ruling);
  if (isOutOfWork(scan.run.state)) scan.clearAlarms();
  else if (linked && apart.alarmed && apart.holds.length === 0) scan.clearAlarms('partition');
}
