/** Runs the active steps' actions as far as they can go. */
import { endAction, isInside } from '../chart/movement.ts';
import type { ActiveStep, RunningAction } from '../chart/position.ts';
import { LIMITS } from '../limits.ts';
import { runTask, taskLine } from '../st/index.ts';
import { ActionEnvironment } from './builtins.ts';
import { commandFromAction } from './commands.ts';
import type { Lane } from './lane.ts';
import { failLane } from './lifecycle.ts';

/** It waits on something other than a write that may yet succeed, or has had its turn in this scan. */
export function isWaiting(lane: Lane, action: RunningAction): boolean {
  const { pending, failure, fuel, ranInScan } = action;
  if (failure) return true;
  if (pending && pending.kind !== 'reply') return pending.kind !== 'write';
  return ranInScan === lane.scanNumber && fuel <= 0;
}

/** The step is where it can be left standing: its action has ended or waits. */
export function isSettled(lane: Lane, step: ActiveStep): boolean {
  return !step.action || isWaiting(lane, step.action);
}

/** It has begun a write in this scan. A write is no wait, so the rest of the scan comes after its confirmation. */
export function isWriting(lane: Lane, { action }: ActiveStep): boolean {
  return action?.pending?.kind === 'write' && action.ranInScan === lane.scanNumber && !action.failure;
}

/** Pausing, with every active step a pause point. */
export function isAboutToPause(lane: Lane): boolean {
  return lane.scan.run.state === 'Pausing' && lane.position.active.every((step) => lane.planned(step).pausePoint);
}

function canRun(lane: Lane, { pending, fuel, ranInScan }: RunningAction): boolean {
  if (ranInScan === lane.scanNumber && fuel <= 0) return false;
  if (pending?.kind === 'wait') return pending.remainingMs <= 0;
  if (pending?.kind === 'command') return !isAboutToPause(lane);
  return pending === null || pending.kind === 'reply';
}

/** Gives `steps` a turn each, up to a write or a change of state, and says whether any got further. */
export function runActions(lane: Lane, steps: readonly ActiveStep[]): boolean {
  const { run } = lane.scan;
  const { state, transitional } = run;
  if (lane.scan.instructions >= LIMITS.instructionsPerRunScan) return false;
  let progressed = false;
  // A sub-chart that starts adds its step to the active list, and that one has its turn in the next pass.
  for (const step of steps.filter(
    ({ stage, deferredInScan }) => stage === 'action' && deferredInScan !== lane.scanNumber,
  )) {
    if (!step.action) {
      endAction(lane, step);
      progressed = true;
    } else if (canRun(lane, step.action) && runAction(lane, step, step.action)) {
      step.waitingSinceMs = lane.scan.world.wallMs;
      progressed = true;
    }
    if (run.state !== state || run.transitional !== transitional) return true;
    if (isWriting(lane, step)) break;
  }
  if (progressed) lane.scan.changed = true;
  return progressed;
}

function runAction(lane: Lane, step: ActiveStep, action: RunningAction): boolean {
  const { program } = lane.set;
  const share = Math.floor(LIMITS.instructionsPerRunScan / lane.position.active.length);
  const fuel = action.ranInScan === lane.scanNumber ? action.fuel : Math.min(share, LIMITS.instructionsPerScan);
  const failingBefore = action.failure;
  const environment = new ActionEnvironment(lane, step, action);
  const outcome = runTask(program, action.task, environment, fuel);
  const retriesLater = outcome.kind === 'suspended' && action.pending === null;
  lane.scan.instructions += fuel - outcome.fuelLeft;
  action.ranInScan = lane.scanNumber;
  action.fuel = retriesLater || outcome.kind === 'out-of-fuel' ? 0 : outcome.fuelLeft;

  const { name } = lane.planned(step);
  if (outcome.kind === 'done') endAction(lane, step);
  else if (outcome.kind === 'fault') {
    failLane(
      lane,
      'Hold',
      `step "${name}", line ${taskLine(program, action.task)}: ${outcome.message}`,
      'action-fault',
    );
  } else if (environment.commanded) {
    commandFromAction(lane.scan, environment.commanded.command, environment.commanded.reason, name);
  }
  return !(retriesLater && action.failure === failingBefore);
}

/** Once nothing else can happen, notes which background steps have reached a first wait. True if a sub-chart has. */
export function noteFirstWaits(lane: Lane): boolean {
  const { active } = lane.position;
  let inSubChart = false;
  for (const step of active) {
    if (step.hasWaited || step.stage === 'done' || lane.planned(step).waitForAction) continue;
    step.hasWaited =
      step.stage === 'action'
        ? step.action !== null && isWaiting(lane, step.action)
        : active.every((inner) => !isInside(lane.set, inner.id, step.id) || isSettled(lane, inner));
    if (step.hasWaited) lane.scan.changed = true;
    if (step.hasWaited && step.stage === 'subChart') inSubChart = true;
  }
  return inSubChart;
}
