/** A budget above the phase holds its element, where a phase's own would abort. */
import { formatDuration } from '../documents/duration.ts';
import { elementAt, openElements, openPhase, runningMs, titleOf } from './elements.ts';
import type { BatchPlan } from './plan.ts';
import type { BatchRun } from './run.ts';
import type { BatchScan } from './scan.ts';

export function budgetLeftMs(plan: BatchPlan, run: BatchRun, index: number): number {
  const spentMs = runningMs(run) - (run.elements[index]?.budgetFromMs ?? 0);
  return (elementAt(plan, index).budgetMs ?? Infinity) - spentMs;
}

function elapsedBudgets(plan: BatchPlan, run: BatchRun): number[] {
  return openElements(plan, run).filter((index) => budgetLeftMs(plan, run, index) <= 0);
}

/** Budgets that elapse together give one hold, so that one Restart serves them all. Says whether there was one. */
export function holdOverBudget(scan: BatchScan): boolean {
  const { plan, run } = scan;
  const causes = elapsedBudgets(plan, run).map((index) => {
    const element = elementAt(plan, index);
    return `${titleOf(element)} has used its budget of ${formatDuration(element.budgetMs ?? 0)}`;
  });
  if (causes.length === 0) return false;
  const cause = causes.join('; ');
  if (openPhase(plan, run)) scan.pass({ kind: 'hold', cause, alarm: 'budget' });
  else scan.hold(cause, 'budget');
  return true;
}

export function grantBudgetsAgain({ plan, run }: BatchScan): void {
  for (const index of elapsedBudgets(plan, run)) {
    const record = run.elements[index];
    if (record) record.budgetFromMs = runningMs(run);
  }
}
