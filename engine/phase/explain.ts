/** Says why each active step is where it is. It only reads the run. */
import type { PlanCondition, PlanGuard } from '../chart/plan.ts';
import type { ActiveStep } from '../chart/position.ts';
import { formatDuration } from '../documents/duration.ts';
import type { Scalar } from '../documents/model.ts';
import { showValue } from '../documents/scalar.ts';
import { LIMITS } from '../limits.ts';
import { type Probe, readProbe, type Term } from '../st/index.ts';
import { evaluate, Observer, whyNoValue } from './conditions.ts';
import type { GuardReading, StepBound, StepExplanation, TermReading } from './explanation-types.ts';
import { canForce, movesFrom } from './forcing.ts';
import { targetName } from './guards.ts';
import type { TagImage } from './io.ts';
import { Lane } from './lane.ts';
import type { Plan } from './plan.ts';
import type { Run } from './run.ts';
import { Scan, timestamp } from './scan.ts';
import { isAbandoned } from './states.ts';
import { findTag } from './tags.ts';

const SHOWN_DIGITS = 6;

function read(lane: Lane, { routine }: Probe): { value: Scalar } | { failure: string } {
  const outcome = readProbe(lane.set.program, routine, new Observer(lane), LIMITS.instructionsPerScan);
  return 'probed' in outcome ? { value: outcome.probed } : { failure: whyNoValue(outcome) };
}

/** Rounded down, so that a clock never reads as having reached a bound that it has not. */
function showTime(ms: number): string {
  return Math.abs(ms) < 60_000 ? `${Math.trunc(ms / 10) / 100}s` : formatDuration(Math.trunc(ms / 1_000) * 1_000);
}

function show(lane: Lane, probe: Probe): string {
  const reading = read(lane, probe);
  if ('failure' in reading) return 'no value';
  const { value } = reading;
  if (typeof value !== 'number') return showValue(value);
  const tag = lane.tags && probe.tag !== undefined ? findTag(lane.tags, probe.tag) : undefined;
  if (probe.isTime) return showTime(value);
  if (tag?.type === 'TIME') return showTime(value * 1_000);
  const number = Number.isInteger(value) ? value : Number(value.toPrecision(SHOWN_DIGITS));
  return tag?.unit ? `${number} ${tag.unit}` : String(number);
}

function asTerm(text: string, outcome: boolean | string, values: TermReading['values']): TermReading {
  return typeof outcome === 'string'
    ? { text, holds: null, failure: outcome, values }
    : { text, holds: outcome, values };
}

function readTerm(lane: Lane, term: Term): TermReading {
  const reading = read(lane, term);
  const values = term.values.map((probe) => ({ text: probe.text, value: show(lane, probe) }));
  return asTerm(term.text, 'failure' in reading ? reading.failure : reading.value === true, values);
}

function readTerms(lane: Lane, { routine, text }: PlanCondition, whole: boolean | string): TermReading[] {
  const terms = lane.set.program.terms?.[routine] ?? [];
  return terms.length > 0 ? terms.map((term) => readTerm(lane, term)) : [asTerm(text, whole, [])];
}

function readGuard(lane: Lane, { target, interlock, condition }: PlanGuard): GuardReading {
  const whole = evaluate(lane, condition);
  return {
    to: targetName(lane.set, target),
    interlock,
    condition: condition?.text ?? '',
    holds: typeof whole === 'string' ? null : whole,
    terms: condition ? readTerms(lane, condition, whole) : [],
  };
}

/** Whichever bound falls due first. On a tie, the one that a scan applies first. */
function nextBound(lane: Lane, step: ActiveStep): StepBound {
  const { plan, run } = lane.scan;
  const bounds: [StepBound['kind'], limitMs: number, spentMs: number][] = [
    ['timeout', lane.planned(step).timeoutMs ?? Infinity, step.boundedMs],
    ['hold', step.overdue?.atMs ?? Infinity, step.boundedMs],
    ['budget', plan.budgetMs, (run.transitional ?? run).spentMs],
  ];
  const [kind, limitMs, spentMs] = bounds.reduce((first, other) =>
    other[1] - other[2] < first[1] - first[2] ? other : first,
  );
  return { kind, seconds: Math.round(limitMs) / 1_000, spentSeconds: Math.round(spentMs) / 1_000 };
}

/** For each active step of the chart that is running, or else of the action chart. Nothing once that was given up. */
export function explainPhase(plan: Plan, run: Run, tags: TagImage): StepExplanation[] {
  if (!run.transitional && isAbandoned(run.state)) return [];
  const lane = new Lane(new Scan(plan, run, { ...run.scannedAt, tags }), run.transitional);
  return lane.position.active.map((step) => {
    const { name, guards, waitForAction } = lane.planned(step);
    const move = run.transitional ? undefined : run.moves.find(({ from }) => from === step.id);
    return {
      step: name,
      guards: guards.map((guard) => readGuard(lane, guard)),
      guardsTried: step.stage === 'done' || !waitForAction,
      since: step.waitingSinceMs === undefined ? null : timestamp(step.waitingSinceMs),
      bound: nextBound(lane, step),
      moves: canForce(run) ? movesFrom(plan, lane.planned(step)) : [],
      movingTo: move ? targetName(plan, move.target) : null,
    };
  });
}
