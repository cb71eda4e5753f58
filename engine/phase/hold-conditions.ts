/** `holdWhen`: conditions that are watched whatever the actions are doing. */
import { evaluate } from './conditions.ts';
import { Lane } from './lane.ts';
import { selfCommand } from './lifecycle.ts';
import type { Scan } from './scan.ts';
import { watchesHoldConditions } from './states.ts';

function unreadable(reason: string, failure: string): string {
  return `the hold condition "${reason}" cannot be evaluated: ${failure}`;
}

export function watchHoldConditions(scan: Scan): void {
  const { plan, run } = scan;
  if (plan.holdWhen.length === 0 || !watchesHoldConditions(run.state)) return;
  const lane = new Lane(scan);
  const met: string[] = [];
  plan.holdWhen.forEach(({ condition, reason }, index) => {
    const before = run.watchFailures[index] ?? null;
    const value = evaluate(lane, condition, before);
    const failure =
      typeof value === 'string' ? { message: unreadable(reason, value), lastedMs: before?.lastedMs ?? 0 } : null;
    if ((failure === null) !== (before === null)) scan.changed = true;
    run.watchFailures[index] = failure;
    if (value === true) met.push(reason);
  });
  if (met.length > 0) selfCommand(scan, 'Hold', met.join('; '), 'hold-condition');
}

/** Why a Start or Restart must wait, or null. */
export function standingHoldCondition(scan: Scan): string | null {
  const lane = new Lane(scan);
  for (const { condition, reason } of scan.plan.holdWhen) {
    const value = evaluate(lane, condition);
    if (value === true) return `a hold condition is true: ${reason}`;
    if (value !== false) return unreadable(reason, value);
  }
  return null;
}
