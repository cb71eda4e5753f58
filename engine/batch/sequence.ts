/** From one phase to the next, in declared order. */
import { LIMITS } from '../limits.ts';
import { createRun, hasEnded, phaseStatus } from '../phase/index.ts';
import { isRunning } from '../phase/states.ts';
import { holdOverBudget } from './budgets.ts';
import { noProgress } from './create.ts';
import { elementAt, nextPhase, openElements, openPhase, phasePlan, runningMs, titleOf } from './elements.ts';
import type { CurrentPhase } from './elements.ts';
import { optionsOf } from './itinerary.ts';
import { bindElement, withValues, type Values } from './parameters.ts';
import type { BatchPlan } from './plan.ts';
import { deliverKeptResult } from './results.ts';
import type { BatchRun } from './run.ts';
import type { BatchScan } from './scan.ts';
import { releaseUnits } from './units.ts';

export const ACTOR = 'the batch';

/** Does all that follows from an input, until the batch has to wait. */
export function proceed(scan: BatchScan): void {
  const { plan, run } = scan;
  let started = 0;
  for (;;) {
    const phase = openPhase(plan, run);
    if (phase?.run.state === 'Complete') completePhase(scan, phase);
    else if (phase) {
      if (!deliverKeptResult(scan) && !(isRunning(run.state) && holdOverBudget(scan))) break;
    } else if (started++ === LIMITS.phasesPerScan || hasUsedAllowance(scan)) {
      scan.changed = true;
      break;
    } else if (!goOn(scan)) break;
  }
  if (run.state === 'Idle' && run.elements.length > 0) Object.assign(run, noProgress(plan));
  if (hasEnded(run.state)) [run.request, run.awaitsAdvance] = [null, false];
  if (scan.changed && (run.state === 'Idle' || hasEnded(run.state))) releaseUnits(scan);
}

function hasUsedAllowance({ run, world, work }: BatchScan): boolean {
  return isRunning(run.state) && work >= Math.max(world.allowance ?? Infinity, LIMITS.assuredInstructions);
}

function completePhase(scan: BatchScan, phase: CurrentPhase): void {
  const { plan, run } = scan;
  const { outputs, sfcStatus } = phaseStatus(phase.plan, phase.run, scan.world.tags);
  const totalMs = runningMs(run);
  for (const index of openElements(plan, run)) {
    const [element, record] = [elementAt(plan, index), run.elements[index]];
    if (!record || index === 0 || element.end > run.elements.length) break;
    record.end = { at: scan.at, spentMs: totalMs - record.budgetFromMs };
    if (element.phase) Object.assign(record.end, { outputs, completedSteps: sfcStatus.completedSteps });
    scan.record(`${titleOf(element)} is Complete`, { type: 'element', state: 'Complete' }, element.path);
  }
  run.spentMs = totalMs;
  run.awaitsAdvance = run.mode !== 'Automatic';
  if (run.pausing) run.causes.push(...phase.run.causes);
}

/** Between two phases. Says whether the next one started. */
function goOn(scan: BatchScan): boolean {
  const { plan, run } = scan;
  // A write that is still in flight must land before another phase, or another batch, drives the unit.
  if (run.phase && run.phase.writes.length > 0) return false;
  if (scan.changed) releaseUnits(scan);
  if (!isRunning(run.state)) return false;
  const index = nextPhase(plan, run);
  if (index === null) {
    [run.causes, run.pausing] = [[], false];
    scan.enter('Complete');
  } else if (run.pausing) {
    run.pausing = false;
    scan.enter('Paused');
  } else if (!run.request && !holdOverBudget(scan) && !run.awaitsAdvance) return startNext(scan, index);
  return false;
}

/** The values of each element down to the phase at `index`, as far as they can be bound. */
function bindDownTo(plan: BatchPlan, run: BatchRun, index: number): { values: Values[]; failure: string | null } {
  const first = run.elements.length;
  const values: Values[] = [];
  for (let next = first; next <= index; next++) {
    const element = elementAt(plan, next);
    const bound = bindElement(
      plan,
      element,
      (each) => run.elements[each] ?? { parameters: values[each - first] ?? {} },
    );
    if (!bound.ok) return { values, failure: `${titleOf(element)} cannot start. ${bound.message}` };
    values.push(bound.value);
  }
  return { values, failure: null };
}

/** Why a hold condition keeps the next phase from starting. It can be known only once the batch has the units. */
export function holdConditionAhead({ plan, run, world }: BatchScan): string | null {
  const index = nextPhase(plan, run);
  const options = optionsOf(plan, run);
  if (index === null || options.some(({ take }) => take.length > 0)) return null;
  const planned = phasePlan(plan, index, options[0]?.unit ?? null);
  if (planned.holdWhen.length === 0) return null;
  const { values, failure } = bindDownTo(plan, run, index);
  const created = failure === null && createRun(planned, values.at(-1) ?? {}, ACTOR, world);
  const refusal = created && created.ok ? phaseStatus(planned, created.value.run, world.tags).refusals.Start : null;
  return refusal && `${titleOf(elementAt(plan, index))} cannot start. ${refusal}`;
}

export function startElement(scan: BatchScan, parameters: Values, unit?: string): void {
  const { plan, run } = scan;
  const element = elementAt(plan, run.elements.length);
  run.elements.push({ startedAt: scan.at, parameters, budgetFromMs: runningMs(run), ...(unit && { unit }) });
  if (element.path === '') return;
  const text = `${titleOf(element)} starts${unit ? ` on ${unit}` : ''}${withValues(parameters)}`;
  scan.record(text, { type: 'element', state: 'Running', ...(unit && { unit }), parameters }, element.path);
}

function startNext(scan: BatchScan, index: number): boolean {
  const { plan, run } = scan;
  const { values, failure } = bindDownTo(plan, run, index);
  if (failure !== null) {
    for (const parameters of values) startElement(scan, parameters);
    scan.hold(failure, 'action-fault');
    return false;
  }
  const options = optionsOf(plan, run);
  if (options.some(({ take }) => take.length > 0)) {
    run.request = { since: scan.at, ticket: null };
    scan.changed = true;
    return false;
  }
  const parameters = values.pop() ?? {};
  for (const above of values) startElement(scan, above);
  const condition = holdConditionAhead(scan);
  if (condition === null) startPhase(scan, index, parameters, options[0]?.unit);
  else scan.hold(condition, 'hold-condition');
  return condition === null;
}

function startPhase(scan: BatchScan, index: number, parameters: Values, unit: string | undefined): void {
  const { plan, run, world } = scan;
  const created = createRun(phasePlan(plan, index, unit ?? null), parameters, ACTOR, world);
  if (!created.ok) throw new Error(created.message);
  const place = elementAt(plan, index).phase?.place ?? null;
  if (place !== null) run.settled[place] = unit ?? null;
  startElement(scan, parameters, unit);
  // A reply to a call that an earlier phase gave up is still to be recorded.
  run.phase = Object.assign(created.value.run, { mode: run.mode, calls: run.phase?.calls ?? [] });
  run.phaseElement = index;
  const verdict = scan.pass({ kind: 'command', command: 'Start', actor: ACTOR });
  if (!verdict.ok) throw new Error(verdict.message);
}
