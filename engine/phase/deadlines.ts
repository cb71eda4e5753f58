/** What falls due with time: step bounds, the phase budget, the failure clocks and the stall clock, in that order. */
import type { Failure } from '../chart/position.ts';
import { formatDuration } from '../documents/duration.ts';
import { LIMITS, TIMING } from '../limits.ts';
import { awaitsOperator, inExcusedWait } from './clocks.ts';
import { runningLane, type Lane } from './lane.ts';
import { failLane, selfCommand } from './lifecycle.ts';
import { awaitedReadBack } from './posture.ts';
import { timestamp, type Scan } from './scan.ts';
import { watchesHoldConditions } from './states.ts';
import { waitingFor } from './waiting.ts';

/** Shown each clock in order: the time left on it, and what to do when none is. True stops the visit. */
type Visitor = (leftMs: number, due: () => void) => boolean;

function during(failures: (Failure | null | undefined)[]): string {
  const failure = failures.find(Boolean);
  return failure ? `, while ${failure.message}` : '';
}

function failuresOf(lane: Lane): (Failure | null | undefined)[] {
  const ofSteps = lane.position.active.flatMap((step) => [step.guardFailure, step.action?.failure]);
  return [...ofSteps, ...lane.scan.run.watchFailures, awaitedReadBack(lane.scan.run)?.failure];
}

function visitStepBounds(lane: Lane, visit: Visitor): boolean {
  for (const step of lane.position.active) {
    if (step.ready) continue;
    const { name, timeoutMs } = lane.planned(step);
    if (timeoutMs !== null) {
      const timeOut = (): void => {
        const cause = during([step.guardFailure, step.action?.failure, ...failuresOf(lane)]);
        failLane(lane, 'Abort', `step "${name}" exceeded timeout of ${timeoutMs / 1_000}s${cause}`, 'timeout');
      };
      if (visit(timeoutMs - step.boundedMs, timeOut)) return true;
    }
  }
  return lane.position.active.some(
    ({ ready, overdue, boundedMs }) => !ready && overdue && visit(overdue.atMs - boundedMs, () => holdOverdue(lane)),
  );
}

/** Steps that fall due together give one hold, so that one Restart serves them all. */
function holdOverdue(lane: Lane): void {
  const causes = lane.position.active.flatMap((step) => {
    const { overdue } = step;
    if (step.ready || !overdue || overdue.atMs > step.boundedMs) return [];
    [overdue.atMs, overdue.before] = [Number.MAX_SAFE_INTEGER, true];
    return `step "${lane.planned(step).name}" is overdue after ${formatDuration(step.elapsedMs)}${during([step.guardFailure])}`;
  });
  selfCommand(lane.scan, 'Hold', causes.join('; '), 'step-overdue');
}

function visitBudget(lane: Lane, visit: Visitor): boolean {
  const { plan, run } = lane.scan;
  return visit(plan.budgetMs - (run.transitional ?? run).spentMs, () => {
    failLane(
      lane,
      'Abort',
      `the phase exceeded its timeout of ${plan.budgetMs / 1_000}s${during(failuresOf(lane))}`,
      'timeout',
    );
  });
}

/** A dead server fails the guards a moment after it makes a read-back due, and theirs is the cause that people know. */
function holdUnread({ scan, position }: Lane, cause: string): void {
  const ofGuard = [...position.active.map((step) => step.guardFailure), ...scan.run.watchFailures].find(Boolean);
  const ofAction = position.active.map((step) => step.action?.failure).find(Boolean);
  const alarm = ofGuard ? 'guard-failure' : ofAction ? 'action-fault' : 'posture-lost';
  selfCommand(scan, 'Hold', `${cause}${during([ofGuard, ofAction])}`, alarm);
}

function visitFailures(lane: Lane, visit: Visitor): boolean {
  const { scan } = lane;
  const lasting = (failure: Failure | null | undefined, due: (cause: string) => void): boolean =>
    !!failure &&
    visit(TIMING.failureMs - failure.lastedMs, () =>
      due(`for ${formatDuration(TIMING.failureMs)} on end, ${failure.message}`),
    );
  for (const step of lane.position.active) {
    if (!step.guardFailure && !step.action?.failure) continue;
    if (lasting(step.guardFailure, (cause) => failLane(lane, 'Hold', cause, 'guard-failure'))) return true;
    const where = `step "${lane.planned(step).name}"`;
    if (lasting(step.action?.failure, (cause) => failLane(lane, 'Hold', `${where}: ${cause}`, 'action-fault')))
      return true;
  }
  if (lasting(awaitedReadBack(scan.run)?.failure, (cause) => holdUnread(lane, cause))) return true;
  return (
    watchesHoldConditions(scan.run.state) &&
    scan.run.watchFailures.some((failure) =>
      lasting(failure, (cause) => selfCommand(scan, 'Hold', cause, 'guard-failure')),
    )
  );
}

function visitStall(lane: Lane, visit: Visitor): boolean {
  const { scan, position } = lane;
  const { run, world } = scan;
  if (lane.chart !== 'actionChart' || run.stalledSince !== null || position.active.some(inExcusedWait)) return false;
  return visit(TIMING.stallMs - run.idleMs, () => {
    run.stalledSince = timestamp(world.wallMs - run.idleMs);
    const parked = position.active
      .filter((step) => step.action)
      .map(
        (step) => `step "${lane.planned(step).name}" is waiting for ${waitingFor(lane, step) ?? 'its action to end'}`,
      );
    scan.raise('engine-stall', `No progress for ${formatDuration(TIMING.stallMs)}: ${parked.join('; ')}`);
  });
}

function visitDeadlines(lane: Lane, visit: Visitor): boolean {
  const bounded = !awaitsOperator(lane.position.active);
  return (
    (bounded && (visitStepBounds(lane, visit) || visitBudget(lane, visit))) ||
    visitFailures(lane, visit) ||
    visitStall(lane, visit)
  );
}

/** Acts on the first deadline that has been reached, and says whether there was one. */
export function meetDeadline(scan: Scan): boolean {
  const lane = runningLane(scan);
  if (!lane) return false;
  const { journalRate } = scan.run;
  if (journalRate.floodedMs >= LIMITS.journalFloodSeconds * 1_000) {
    journalRate.floodedMs = 0;
    const limit = `${LIMITS.journalEntriesPerSecond} journal entries a second for ${LIMITS.journalFloodSeconds} s`;
    failLane(lane, 'Hold', `the chart reached the limit of ${limit}`, 'action-fault');
    return true;
  }
  if (scan.run.stalledSince !== null && lane.position.active.some(inExcusedWait)) scan.noteProgress();
  return visitDeadlines(lane, (leftMs, due) => {
    if (leftMs <= 0) due();
    return leftMs <= 0;
  });
}

/** The time until a `WAIT` ends or a deadline is reached. */
export function nextDeadlineMs(scan: Scan): number {
  const lane = runningLane(scan);
  if (!lane) return Infinity;
  let soonestMs = Infinity;
  for (const { action } of lane.position.active) {
    if (action?.pending?.kind === 'wait') soonestMs = Math.min(soonestMs, action.pending.remainingMs);
  }
  visitDeadlines(lane, (leftMs) => {
    soonestMs = Math.min(soonestMs, leftMs);
    return false;
  });
  return soonestMs;
}
