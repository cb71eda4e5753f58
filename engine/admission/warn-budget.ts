import { formatDuration, secondsToMs } from '../documents/duration.ts';
import type { Finding } from '../documents/problem.ts';
import { quote } from '../documents/spelling.ts';
import { TIMING } from '../limits.ts';
import { leavesOf } from './certainty.ts';
import type { CheckedSt } from './check-st.ts';
import { type OutlineChart, type OutlineStep, withEnclosing } from './outline.ts';
import type { Review } from './review.ts';
import { awaitsItsWork } from './waiting.ts';

/** A length of time that a step states. */
interface Stated extends Pick<Finding, 'path' | 'span'> {
  what: string;
  ms: number;
}

export function warnBudget(
  chart: OutlineChart,
  budgetSeconds: number | undefined,
  st: CheckedSt,
  review: Review,
): void {
  if (budgetSeconds === 0 || review.damage.at(['spec', 'timeoutSeconds'])) return;
  const budgetMs = budgetSeconds === undefined ? TIMING.defaultBudgetMs : secondsToMs(budgetSeconds);
  const budget = `${formatDuration(budgetMs)}${budgetSeconds === undefined ? ' (the default)' : ''}`;
  for (const step of chart.steps) {
    const stated = [...timesOf(step, st)].find(({ ms }) => ms > budgetMs);
    if (!stated) continue;
    const { what, ms, path, span } = stated;
    review.report({
      code: 'timeout-exceeds-budget',
      message: `The phase budget of ${budget} runs out before the ${what} of ${formatDuration(ms)} in ${quote(step.spec.name)}`,
      hint: `Raise spec.timeoutSeconds above ${ms / 1_000}, or shorten the ${what}.`,
      path,
      span,
    });
  }
}

function* timesOf(step: OutlineStep, st: CheckedSt): Generator<Stated> {
  for (const field of ['timeoutSeconds', 'holdAfterSeconds'] as const) {
    yield { what: 'bound', ms: secondsToMs(step.spec[field] ?? 0), path: [...step.path, field] };
  }
  if (step.action && withEnclosing(step).every(awaitsItsWork)) {
    let certainMs = 0;
    for (const { builtin, constants, conditional, span } of st.uses(step.action)) {
      const [ms] = constants;
      if (builtin !== 'WAIT' || typeof ms !== 'number') continue;
      yield { what: certainMs > 0 ? 'total wait' : 'wait', ms: certainMs + ms, path: step.action.path, span };
      if (!conditional) certainMs += ms;
    }
  }
  for (const { condition } of step.exits) {
    const shape = st.facts(condition)?.shape;
    if (!condition || !shape) continue;
    for (const leaf of leavesOf(shape)) {
      if (leaf.kind === 'dwell') yield { what: 'dwell', ms: leaf.ms ?? 0, path: condition.path, span: leaf.span };
    }
  }
}
