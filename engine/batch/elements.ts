/** Where a batch is in its plan. */
import type { Plan, Run } from '../phase/index.ts';
import type { BatchPlan, PlanElement } from './plan.ts';
import type { BatchRun } from './run.ts';

export interface CurrentPhase {
  path: string;
  plan: Plan;
  run: Run;
}

export function elementAt(plan: BatchPlan, index: number): PlanElement {
  const element = plan.elements[index];
  if (!element) throw new Error(`The plan has no element ${index}`);
  return element;
}

/** The element in a sentence. */
export function titleOf({ path }: PlanElement): string {
  return path === '' ? 'the batch' : `"${path}"`;
}

/** The plan of the phase at `index` for `unit`, or with none for the first unit of its place. */
export function phasePlan(plan: BatchPlan, index: number, unit: string | null): Plan {
  const { phase } = elementAt(plan, index);
  const units = plan.places[phase?.place ?? -1]?.units ?? [];
  const planned = plan.phases[phase?.plans[unit === null ? 0 : units.indexOf(unit)] ?? -1];
  if (!planned) throw new Error(`Element ${index} has no phase for the unit ${unit}`);
  return planned;
}

/** The latest phase to have started, whether or not it has ended. */
export function currentPhase(plan: BatchPlan, { phase, phaseElement, elements }: BatchRun): CurrentPhase | null {
  if (!phase) return null;
  const { path } = elementAt(plan, phaseElement);
  return { path, plan: phasePlan(plan, phaseElement, elements[phaseElement]?.unit ?? null), run: phase };
}

/** The phase whose state the batch takes: one that runs, or was cut short. Null between two phases. */
export function openPhase(plan: BatchPlan, run: BatchRun): CurrentPhase | null {
  return run.elements[run.phaseElement]?.end ? null : currentPhase(plan, run);
}

/** The index of the next phase to start, or null when none is left. */
export function nextPhase(plan: BatchPlan, run: BatchRun): number | null {
  for (let index = run.elements.length; index < plan.elements.length; index++) {
    if (elementAt(plan, index).phase) return index;
  }
  return null;
}

/** Those that have started and are not Complete, innermost first. */
export function openElements(plan: BatchPlan, run: BatchRun): number[] {
  const open: number[] = [];
  let index = run.elements.length > 0 ? run.elements.length - 1 : null;
  for (; index !== null; index = elementAt(plan, index).parent) if (!run.elements[index]?.end) open.push(index);
  return open;
}

/** A budget counts just what its phases' budgets count: scanned time while running, and none in the queue. */
export function runningMs(run: BatchRun): number {
  return run.spentMs + (run.phase && !run.elements[run.phaseElement]?.end ? run.phase.spentMs : 0);
}
