/** Tries the ways out of the active steps, and takes those that are open. */
import { endStep, forkOf, stepOf, take } from '../chart/movement.ts';
import type { ChartSet, PlanGuard } from '../chart/plan.ts';
import { NEVER_RAN, type ActiveStep, type Failure } from '../chart/position.ts';
import { isWaiting } from './actions.ts';
import { evaluate } from './conditions.ts';
import type { Lane } from './lane.ts';
import { selfCommand } from './lifecycle.ts';
import { awaitedReadBack } from './posture.ts';

export function targetName(set: ChartSet, target: PlanGuard['target']): string {
  return 'step' in target ? stepOf(set, target.step).name : forkOf(set, target.fork).name;
}

/** The first true guard of `step`. One that cannot be evaluated blocks every later one but interlocks. */
function openGuard(lane: Lane, step: ActiveStep, interlocksOnly: boolean): PlanGuard | null {
  const { name, guards } = lane.planned(step);
  const automatic = lane.chart !== 'actionChart' || lane.scan.run.mode === 'Automatic';
  let failure: Failure | null = null;
  let open: PlanGuard | null = null;
  let index = -1;
  for (const guard of guards) {
    index++;
    if (!guard.interlock && (interlocksOnly || failure !== null || open)) continue;
    lane.scan.noteProgress();
    const value = evaluate(lane, guard.condition, step.guardFailure?.guard === index ? step.guardFailure : null);
    if (typeof value === 'string') {
      failure ??= {
        message: `the condition from "${name}" to "${targetName(lane.set, guard.target)}" cannot be evaluated: ${value}`,
        lastedMs: step.guardFailure?.guard === index ? step.guardFailure.lastedMs : 0,
        guard: index,
      };
    } else if (value) {
      open = guard;
      // A guard that only waits for the operator must not hide an interlock behind it.
      if (guard.interlock || automatic) break;
    }
  }
  if (failure?.guard !== step.guardFailure?.guard) lane.scan.changed = true;
  step.guardFailure = failure;
  return open;
}

function fire(lane: Lane, step: ActiveStep, guard: PlanGuard): void {
  lane.scan.fired.push(guard);
  take(lane, step, guard.target, !guard.interlock);
}

function trip(lane: Lane, step: ActiveStep, guard: PlanGuard): void {
  const { scan, set, position } = lane;
  const text = `Interlock from "${lane.planned(step).name}" to "${targetName(set, guard.target)}": ${guard.condition?.text.trim()}`;
  const before = new Set(position.active);
  scan.hurry();
  scan.raise('interlock', text);
  fire(lane, step, guard);
  const steps = position.active.filter((each) => !before.has(each)).map(({ id }) => id);
  const readBack = awaitedReadBack(scan.run);
  if (readBack) readBack.tripped = [...new Set([...readBack.tripped, ...steps])];
  if (scan.run.state === 'Paused') scan.run.tripped = { steps, cause: text };
}

/** A background action does not begin at all in a step whose interlock is already true. Says whether one tripped. */
export function tripBeforeActions(lane: Lane, steps: readonly ActiveStep[]): boolean {
  for (const step of steps) {
    if (step.action?.ranInScan !== NEVER_RAN || step.deferredInScan === lane.scanNumber) continue;
    const { guards, waitForAction } = lane.planned(step);
    const guard =
      !waitForAction && guards.find(({ interlock, condition }) => interlock && evaluate(lane, condition) === true);
    if (!guard) continue;
    trip(lane, step, guard);
    return true;
  }
  return false;
}

/** Takes the guards that are open now, and says whether the chart moved. An interlock goes before all else. */
export function runGuards(lane: Lane, steps: readonly ActiveStep[], interlocksOnly: boolean): boolean {
  const { scan, position } = lane;
  const leaving: [ActiveStep, PlanGuard | null][] = [];
  for (const step of steps) {
    const { guards, waitForAction } = lane.planned(step);
    const done = step.stage === 'done';
    if (step.deferredInScan === lane.scanNumber || (waitForAction && !done)) continue;
    if (guards.length === 0) {
      if (done && !interlocksOnly) leaving.push([step, null]);
      continue;
    }
    const hasWaited = done || step.hasWaited || (step.action !== null && isWaiting(lane, step.action));
    const guard = openGuard(lane, step, interlocksOnly || !hasWaited);
    if (guard?.interlock) {
      trip(lane, step, guard);
      return true;
    }
    const ready = guard !== null && lane.chart === 'actionChart' && scan.run.mode !== 'Automatic';
    if (ready !== step.ready) scan.changed = true;
    step.ready = ready;
    if (guard && (!ready || scan.released?.has(step))) leaving.push([step, guard]);
  }

  if (awaitedReadBack(scan.run)) return false;
  const { state } = scan.run;
  for (const [step, guard] of leaving) {
    if (scan.run.state !== state) break;
    // An enclosing step that was left has taken its sub-chart with it.
    if (!position.active.includes(step)) continue;
    if (guard) fire(lane, step, guard);
    else finish(lane, step);
  }
  return leaving.length > 0;
}

/** A chart that an interlock brought to its end has not done its work, so the phase must not go on from it. */
function finish(lane: Lane, step: ActiveStep): void {
  const { name, onlyByInterlock } = lane.planned(step);
  if (onlyByInterlock && (lane.chart === 'actionChart' || lane.chart === 'restartingChart')) {
    selfCommand(lane.scan, 'Hold', `An interlock led to "${name}", which does not complete the phase`);
  } else endStep(lane, step);
}
