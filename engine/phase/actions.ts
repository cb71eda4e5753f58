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

function canRun(lane: Lane, { pending, fuel, ranInScan, cutShort }: RunningAction): boolean {
  if (ranInScan === lane.scanNumber && (fuel <= 0 || cutShort)) return false;
  if (pending?.kind === 'wait') return pending.remainingMs <= 0;
  if (pending?.kind === 'command') return !isAboutToPause(lane);
  return pending === null || pending.kind === 'reply';
}

function isDue(lane: Lane, { stage, deferredInScan }: ActiveStep): boolean {
  return stage === 'action' && deferredInScan !== lane.scanNumber;
}

/** Gives `steps` a turn each, up to a write or a change of state, and says whether any got further. */
export function runActions(lane: Lane, steps: readonly ActiveStep[]): boolean {
  const { scan } = lane;
  const { run } = scan;
  const { state, transitional } = run;
  if (scan.instructions >= LIMITS.instructionsPerRunScan || !steps.some((step) => isDue(lane, step))) return false;
  // A sub-chart that starts adds its step to the active list, and that one has its turn in the next pass.
  const due = steps.filter((step) => isDue(lane, step));
  let sharers = due.reduce((count, { action }) => count + Number(action !== null && canRun(lane, action)), 0);
  let progressed = false;
  for (const step of due) {
    const { action } = step;
    if (action && !canRun(lane, action)) {
      if (isWriting(lane, step)) break;
      continue;
    }
    const spare = scan.allowance - scan.work;
    if (spare <= 0) {
      scan.cutShort = true;
      break;
    }
    if (!action) {
      endAction(lane, step);
      progressed = true;
    } else if (runAction(lane, step, action, Math.ceil(spare / Math.max(1, sharers--)))) {
      step.waitingSinceMs = scan.world.wallMs;
      progressed = true;
    }
    if (run.state !== state || run.transitional !== transitional) return true;
    if (isWriting(lane, step)) break;
  }
  if (progressed) scan.changed = true;
  return progressed;
}

/** An action that is cut short by its `allowance` is not waiting, so no guard takes it for one that has had its turn. */
function runAction(lane: Lane, step: ActiveStep, action: RunningAction, allowance: number): boolean {
  const { scan } = lane;
  const { program } = lane.set;
  const share = Math.floor(LIMITS.instructionsPerRunScan / lane.position.active.length);
  const goesOn = action.ranInScan === lane.scanNumber || action.cutShort;
  const fuel = goesOn ? action.fuel : Math.min(share, LIMITS.instructionsPerScan);
  const granted = Math.min(fuel, allowance);
  const failingBefore = action.failure;
  const environment = new ActionEnvironment(lane, step, action);
  const outcome = runTask(program, action.task, environment, granted);
  const retriesLater = outcome.kind === 'suspended' && action.pending === null;
  const used = granted - outcome.fuelLeft;
  scan.instructions += used;
  scan.work += used;
  action.ranInScan = lane.scanNumber;
  action.fuel = retriesLater ? 0 : fuel - used;
  if (outcome.kind === 'out-of-fuel') scan.wantsMore = true;
  if (outcome.kind === 'out-of-fuel' && action.fuel > 0) action.cutShort = scan.cutShort = true;
  else if (action.cutShort) delete action.cutShort;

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
    commandFromAction(scan, environment.commanded.command, environment.commanded.reason, name);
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
