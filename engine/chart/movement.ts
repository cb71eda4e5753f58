/** How steps become active and inactive: transitions, Simultaneous branches and sub-charts. */
import { startTask } from '../st/index.ts';
import type { BranchRef, ChartSet, PlanFork, PlanGuard, PlanStep } from './plan.ts';
import { findActive, NEVER_RAN, type ActiveStep, type Position } from './position.ts';

/** A chart in motion, and who is told of it. */
export interface MovingChart {
  readonly set: ChartSet;
  readonly position: Position;
  readonly scanNumber: number;
  onEnter(step: ActiveStep): void;
  /** Called while the step still has its unfinished action, if any. */
  onLeave(step: ActiveStep): void;
}

export function stepOf(set: ChartSet, id: number): PlanStep {
  const step = set.steps[id];
  if (!step) throw new Error(`The plan has no step ${id}`);
  return step;
}

export function forkOf(set: ChartSet, id: number): PlanFork {
  const fork = set.forks[id];
  if (!fork) throw new Error(`The plan has no divergence ${id}`);
  return fork;
}

/** Whether step `id` is in the sub-chart of `enclosing`, at any depth. */
export function isInside(set: ChartSet, id: number, enclosing: number): boolean {
  for (let parent = stepOf(set, id).parent; parent !== null; parent = stepOf(set, parent).parent) {
    if (parent === enclosing) return true;
  }
  return false;
}

export function sameBranch(one: BranchRef | undefined, other: BranchRef): boolean {
  return one !== undefined && one[0] === other[0] && one[1] === other[1];
}

export function enter(chart: MovingChart, id: number): void {
  const { set, position, scanNumber } = chart;
  const planned = stepOf(set, id);
  const visit = position.visits[id];
  const deferred = visit !== undefined && visit.runsInScan >= scanNumber;
  const step: ActiveStep = {
    id,
    stage: 'action',
    action:
      planned.action === null
        ? null
        : { task: startTask(set.program, planned.action), pending: null, failure: null, fuel: 0, ranInScan: NEVER_RAN },
    elapsedMs: 0,
    boundedMs: 0,
    overdue: planned.holdAfterMs === null ? null : { atMs: planned.holdAfterMs, before: false },
    hasWaited: false,
    deferredInScan: deferred ? scanNumber : null,
    guardFailure: null,
    ready: false,
  };
  position.visits[id] = {
    runsInScan: scanNumber + Number(deferred),
    elapsedMs: 0,
    completed: visit?.completed ?? false,
  };
  position.active.push(step);
  chart.onEnter(step);
}

/** Moves a step on from its action, which has ended or was empty, to its sub-chart or to its guards. */
export function endAction(chart: MovingChart, step: ActiveStep): void {
  const { subChart } = stepOf(chart.set, step.id);
  step.action = null;
  step.stage = subChart === null ? 'done' : 'subChart';
  if (subChart !== null) enter(chart, subChart);
}

/** Leaves a step that has no way out, which may end the sub-chart that it is in. */
export function endStep(chart: MovingChart, step: ActiveStep): void {
  const { set, position } = chart;
  const { parent } = stepOf(set, step.id);
  leave(chart, step, true);
  if (parent === null || position.active.some((other) => stepOf(set, other.id).parent === parent)) return;
  const enclosing = findActive(position, parent);
  if (enclosing) enclosing.stage = 'done';
}

/** Leaves `step` for `target`. It counts as completed only if it was left the ordinary way. */
export function take(chart: MovingChart, step: ActiveStep, target: PlanGuard['target'], completed: boolean): void {
  const { branches } = stepOf(chart.set, step.id);
  leave(chart, step, completed);
  if ('step' in target) return follow(chart, branches, target.step);
  forkOf(chart.set, target.fork).branches.forEach((first, index) => {
    follow(chart, [...branches, [target.fork, index]], first);
  });
}

function leave(chart: MovingChart, step: ActiveStep, completed: boolean): void {
  const { set, position } = chart;
  if (step.stage === 'subChart') {
    for (const inner of position.active.filter((other) => stepOf(set, other.id).parent === step.id)) {
      leave(chart, inner, false);
    }
    position.arrivals = position.arrivals.filter(({ fork }) => stepOf(set, forkOf(set, fork).from).parent !== step.id);
  }
  chart.onLeave(step);
  position.active.splice(position.active.indexOf(step), 1);
  const visit = position.visits[step.id];
  if (!visit) return;
  visit.elapsedMs = step.elapsedMs;
  if (completed && !visit.completed) {
    visit.completed = true;
    position.completed.push(step.id);
  }
}

/** Goes to `target` from inside `branches`, arriving at or breaking out of each one that does not hold it. */
function follow(chart: MovingChart, branches: readonly BranchRef[], target: number): void {
  const within = stepOf(chart.set, target).branches;
  for (let depth = branches.length - 1; depth >= 0; depth--) {
    const branch = branches[depth];
    if (!branch || sameBranch(within[depth], branch)) break;
    if (forkOf(chart.set, branch[0]).convergeAt !== target) cancelFork(chart, branch[0]);
    else if (!arrive(chart, branch)) return;
  }
  enter(chart, target);
}

/** True when this branch is the last of its divergence to arrive. */
function arrive({ set, position }: MovingChart, [fork, branch]: BranchRef): boolean {
  const earlier = position.arrivals.find((arrival) => arrival.fork === fork);
  const branches = [...(earlier?.branches ?? []), branch];
  const all = branches.length === forkOf(set, fork).branches.length;
  position.arrivals = position.arrivals.filter((arrival) => arrival !== earlier);
  if (!all) position.arrivals.push({ fork, branches });
  return all;
}

function cancelFork(chart: MovingChart, fork: number): void {
  const { set, position } = chart;
  const inFork = (id: number): boolean => stepOf(set, id).branches.some((branch) => branch[0] === fork);
  for (const step of position.active.filter(({ id }) => inFork(id))) leave(chart, step, false);
  position.arrivals = position.arrivals.filter((each) => each.fork !== fork && !inFork(forkOf(set, each.fork).from));
}
