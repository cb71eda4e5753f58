/** Steps that wait too long, unwatched, or not at all. */
import { quote } from '../documents/spelling.ts';
import { BUILTIN_TRAITS, type BuiltinUse } from '../st/index.ts';
import { OPT_OUT } from './opt-out.ts';
import { type OutlineChart, type OutlineStep, withEnclosing } from './outline.ts';
import type { Review } from './review.ts';
import { awaitsItsWork, type Waiting } from './waiting.ts';

function waitIn({ builtin }: BuiltinUse): string {
  return BUILTIN_TRAITS[builtin].waits ? `in ${builtin}` : 'in a loop that polls the plant';
}

export function warnUnbounded(chart: OutlineChart, waiting: Waiting, review: Review): void {
  const isCovered = ({ spec, action, exits, path }: OutlineStep): boolean =>
    Boolean(spec.timeoutSeconds || spec.holdAfterSeconds) ||
    [action, ...exits.map(({ condition }) => condition)].some((piece) => piece?.text.includes(OPT_OUT)) ||
    review.text.optsOut(path);
  for (const step of chart.steps) {
    const family = withEnclosing(step);
    // A sub-chart in the background holds nothing up: its enclosing step's guards decide.
    if (!family.slice(1).every(awaitsItsWork)) continue;
    const cause = causeOfWedge(step, waiting);
    if (cause === undefined || family.some(isCovered)) continue;
    review.report({
      code: 'step-timeout-missing',
      message: `The step ${quote(step.spec.name)} has no bound, and can wait for ever ${cause}`,
      hint: `Add timeoutSeconds to abort or holdAfterSeconds to call a person, or say why not in a comment: # ${OPT_OUT}: …`,
      path: [...step.path, 'name'],
    });
  }
}

function causeOfWedge(step: OutlineStep, waiting: Waiting): string | undefined {
  const use = awaitsItsWork(step) ? waiting.openWait(step.action) : undefined;
  if (use) return waitIn(use);
  const guard = waiting.openGuard(step);
  if (!guard) return undefined;
  return guard.interlock
    ? 'as its only way out is an interlock'
    : `for the guard that leads to ${quote(guard.targets[0]?.spec.name ?? '')}`;
}

/** How the step's own work takes time, if it does. */
function workThatWaits(step: OutlineStep, waiting: Waiting): string | undefined {
  const use = waiting.wait(step.action);
  if (use) return waitIn(use);
  return waiting.subChartWaits(step) ? 'for its sub-chart' : undefined;
}

export function warnBlindInterlocks(chart: OutlineChart, waiting: Waiting, review: Review): void {
  for (const step of chart.steps) {
    const interlock = step.spec.waitForAction === false ? undefined : step.exits.find((exit) => exit.interlock);
    const work = interlock && workThatWaits(step, waiting);
    if (!work) continue;
    review.report({
      code: 'interlock-blind',
      message: `This interlock is not watched while the step ${quote(step.spec.name)} waits ${work}`,
      hint: 'Watch the condition with holdWhen, or give the step waitForAction: false.',
      path: [...interlock.path, 'interlock'],
    });
  }
}

export function warnCutShort(chart: OutlineChart, waiting: Waiting, review: Review): void {
  for (const step of chart.steps) {
    const work = !awaitsItsWork(step) && waiting.isLeftAtOnce(step) && workThatWaits(step, waiting);
    if (!work) continue;
    review.report({
      code: 'background-cut-short',
      message: `The step ${quote(step.spec.name)} is left at once, which cancels its background work while that waits ${work}`,
      hint: 'Remove waitForAction: false, or give the transition a condition.',
      path: [...step.path, 'waitForAction'],
    });
  }
}
