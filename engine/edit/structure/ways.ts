/** Transitions and branches alike, as the ways from one step to another. Whatever is left alone keeps its identity. */
import type { Chart, ChartDivergence, ChartStep, ChartTransition, DivergenceBranch } from '../../documents/model.ts';
import { setAt } from '../edit.ts';
import type { ElementPath } from '../layout/index.ts';

export interface Way extends ChartTransition {
  path: ElementPath;
  kind: 'transition' | ChartDivergence['type'];
}

export type Guard = Pick<ChartTransition, 'conditionST' | 'priority' | 'description'>;

/** The same without its undefined fields, which a document never holds. */
export function compact<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;
}

export function guardOf({ conditionST, priority }: Guard): Guard {
  return compact({ conditionST, priority });
}

export function isConditional({ conditionST = '' }: Guard): boolean {
  return !/^\s*(?:true\s*;?\s*)?$/i.test(conditionST);
}

/** It only says what comes next. */
export function isBare(guard: Guard): boolean {
  return guard.conditionST === undefined && guard.priority === undefined && guard.description === undefined;
}

/** Field by field, since a long chart's ways are listed often and spreading is several times slower. */
function wayOf(kind: Way['kind'], path: ElementPath, from: string, link: Omit<ChartTransition, 'from'>): Way {
  const { to, description, conditionST, priority, interlock } = link;
  return { kind, path, from, to, description, conditionST, priority, interlock };
}

export function waysOf({ transitions = [], divergences = [] }: Chart): Way[] {
  const ways = transitions.map((each, index) => wayOf('transition', ['transitions', index], each.from, each));
  divergences.forEach(({ type, from, branches }, index) => {
    branches.forEach((each, at) => ways.push(wayOf(type, ['divergences', index, 'branches', at], from, each)));
  });
  return ways;
}

export function wayAt({ transitions, divergences }: Chart, path: ElementPath): Way | undefined {
  const [list, index, , at] = path;
  const transition = list === 'transitions' ? transitions?.[index] : undefined;
  if (transition) return wayOf('transition', path, transition.from, transition);
  const divergence = divergences?.[index];
  const branch = at === undefined ? undefined : divergence?.branches[at];
  return divergence && branch && wayOf(divergence.type, path, divergence.from, branch);
}

/** Interlocks aside. */
export function waysOut(chart: Chart, step: string): Way[] {
  return waysOf(chart).filter(({ from, interlock }) => from === step && !interlock);
}

/** The step's one way on, if that is a plain transition. */
export function soleTransition(chart: Chart, step: string): Way | undefined {
  const [way, other] = waysOut(chart, step);
  return way?.kind === 'transition' && !other ? way : undefined;
}

/** An empty list is left out. */
export function withLinks(
  chart: Chart,
  transitions: ChartTransition[] = [],
  divergences: ChartDivergence[] = [],
): Chart {
  const kept = <Item>(old: Item[] | undefined, list: Item[]): Item[] | undefined => {
    if (old?.length === list.length && list.every((item, index) => item === old[index])) return old;
    return list.length > 0 ? list : undefined;
  };
  return compact({
    ...chart,
    transitions: kept(chart.transitions, transitions),
    divergences: kept(chart.divergences, divergences),
  });
}

/** Each goes after the others of its step, and among those of the steps that are listed near it. */
export function withTransitions(chart: Chart, added: readonly ChartTransition[]): Chart {
  if (added.length === 0) return chart;
  const order = new Map(chart.steps.map(({ name }, index) => [name, index]));
  const rank = ({ from }: ChartTransition): number => order.get(from) ?? -1;
  const transitions = [...(chart.transitions ?? [])];
  for (const each of added)
    transitions.splice(transitions.findLastIndex((old) => rank(old) <= rank(each)) + 1, 0, each);
  return withLinks(chart, transitions, chart.divergences);
}

/** Lists them next to the step `near`, or last if there is none. */
export function withSteps(chart: Chart, added: readonly ChartStep[], side: 'before' | 'after', near?: string): Chart {
  const index = chart.steps.findIndex(({ name }) => name === near);
  const at = index < 0 ? chart.steps.length : index + Number(side === 'after');
  return { ...chart, steps: chart.steps.toSpliced(at, 0, ...added) };
}

/** The ordinary ways out of one step become another's. */
export function handOver(chart: Chart, step: string, heir: string): Chart {
  return withLinks(
    chart,
    chart.transitions?.map((each) => (each.from === step && !each.interlock ? { ...each, from: heir } : each)),
    chart.divergences?.map((each) => (each.from === step ? { ...each, from: heir } : each)),
  );
}

/** What led to or met at `step` now does so at `heir`, if the step that it comes from passes `moves`. */
export function redirect(chart: Chart, step: string, heir: string, moves = (_from: string) => true): Chart {
  const led = waysOf(chart)
    .filter(({ from, to }) => to === step && moves(from))
    .reduce((each, { path }) => setAt(each, [...path, 'to'], heir), chart);
  const divergences = led.divergences?.map((each) =>
    each.convergeAt === step && moves(each.from) ? { ...each, convergeAt: heir } : each,
  );
  const initialStep = chart.initialStep === step ? heir : chart.initialStep;
  return withLinks({ ...led, initialStep }, led.transitions, divergences);
}

function dissolved(divergence: ChartDivergence, branch: DivergenceBranch): ChartTransition {
  const { from, type, description } = divergence;
  return compact({ from, to: branch.to, description, ...guardOf(type === 'Selective' ? branch : divergence) });
}

/** A divergence that is left with one branch becomes a transition. */
export function withoutWays(chart: Chart, goes: (way: Way) => boolean): Chart {
  const transitions = chart.transitions?.filter(
    (each, index) => !goes(wayOf('transition', ['transitions', index], each.from, each)),
  );
  const remains: ChartTransition[] = [];
  const divergences = chart.divergences?.flatMap((divergence, index) => {
    const branches = divergence.branches.filter(
      (each, at) => !goes(wayOf(divergence.type, ['divergences', index, 'branches', at], divergence.from, each)),
    );
    if (branches.length === divergence.branches.length) return divergence;
    if (branches.length > 1) return { ...divergence, branches };
    remains.push(...branches.map((branch) => dissolved(divergence, branch)));
    return [];
  });
  return withTransitions(withLinks(chart, transitions, divergences), remains);
}

/** With all that leads to or from them. */
export function withoutSteps(chart: Chart, names: readonly string[]): Chart {
  if (names.length === 0) return chart;
  const gone = new Set<string | undefined>(names);
  const unlinked = withoutWays(chart, ({ from, to }) => gone.has(from) || gone.has(to));
  const divergences = unlinked.divergences
    ?.filter(({ from }) => !gone.has(from))
    .map((each) => (gone.has(each.convergeAt) ? setAt(each, ['convergeAt'], undefined) : each));
  const steps = chart.steps.filter(({ name }) => !gone.has(name));
  return withLinks({ ...unlinked, steps }, unlinked.transitions, divergences);
}

export function isBlank(step: ChartStep): boolean {
  return Object.entries(step).every(([field, value]) => field === 'name' || value === undefined);
}
