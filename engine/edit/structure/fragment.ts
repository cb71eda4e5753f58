/**
 * Copied steps are a small chart of their own. A transition in it may lead to a step that it lacks: an exit, which leads to
 * whatever follows a paste, or else a tie (an interlock, or the way on from a safe step), which leads to the step of that name.
 */
import { analyseStructure } from '../../chart/structure.ts';
import { spread, targets } from '../../chart/structure-graph.ts';
import type { Chart, ChartTransition } from '../../documents/model.ts';
import { compact, waysOf, withLinks, withoutWays, withTransitions, type Way } from './ways.ts';
import { endsOf } from './insert.ts';
import { isLinkable } from './site.ts';
import { stranded, unreachable } from './soundness.ts';

export function safeStepsOf(chart: Chart): Set<string> {
  const { steps } = analyseStructure(chart);
  return new Set(chart.steps.flatMap(({ name }, index) => (steps[index]?.onlyByInterlock ? name : [])));
}

export function looseEnds(fragment: Chart): Record<'exits' | 'ties', ChartTransition[]> {
  const names = new Set(fragment.steps.map(({ name }) => name));
  const safe = safeStepsOf(fragment);
  const loose = (fragment.transitions ?? []).filter(({ to }) => !names.has(to));
  const isTie = ({ from, interlock }: ChartTransition): boolean => Boolean(interlock) || safe.has(from);
  return { exits: loose.filter((each) => !isTie(each)), ties: loose.filter(isTie) };
}

export function ledTo(fragment: Chart, exits: readonly ChartTransition[], to: string): Chart {
  const moved = new Set(exits);
  return { ...fragment, transitions: fragment.transitions?.map((each) => (moved.has(each) ? { ...each, to } : each)) };
}

/** The names in the order of the flow, and then those that it does not reach. */
function inFlowOrder(chart: Chart, names: ReadonlySet<string>): string[] {
  const { graph } = analyseStructure(chart);
  const nodes = spread(graph.initial === undefined ? [] : [graph.initial], (node) => targets(graph, node));
  const reached = [...nodes].flatMap((node) => chart.steps[node]?.name ?? []);
  return [...new Set([...reached, ...names])].filter((name) => names.has(name));
}

/** Parts that do not hang together are put one after the other. */
function chained(parts: Chart, order: readonly string[]): Chart {
  let chart = parts;
  for (const to of order) {
    const apart = unreachable(chart);
    if (!apart.has(to)) continue;
    const exits = looseEnds(chart).exits.filter(({ from }) => !apart.has(from));
    const from = endsOf(chart).at(-1);
    if (exits.length > 0) chart = ledTo(chart, exits, to);
    else if (from !== undefined) chart = withTransitions(chart, [{ from, to }]);
  }
  return chart;
}

/** The chosen steps, the links among them, their interlocks with the steps that only those lead to, and their exits. */
export function fragmentOf(chart: Chart, chosen: ReadonlySet<string>): Chart {
  const unguarded = withoutWays(chart, ({ from, interlock }) => Boolean(interlock) && chosen.has(from));
  const safe = new Set(stranded(chart, unguarded));
  const carried = new Set([...chosen, ...safe]);
  // Simultaneous branches must meet, so an empty step stands in for a convergence that was not chosen.
  const meetings = (chart.divergences ?? []).flatMap(({ type, from, branches, convergeAt = [] }) =>
    type === 'Simultaneous' && carried.has(from) && branches.filter(({ to }) => carried.has(to)).length > 1
      ? convergeAt
      : [],
  );
  const names = new Set([...carried, ...meetings]);

  const onward = waysOf(chart).filter(({ from, interlock }) => names.has(from) && !interlock);
  const leaving = onward.filter(({ from, to }) => !names.has(to) && !safe.has(from));
  // A choice among steps that stay behind means nothing elsewhere.
  const isExit = ({ from, to }: Way): boolean =>
    leaving.every((each) => each.to === to) || onward.every((each) => each.from !== from || each.to === to);
  const isKept = (way: Way): boolean =>
    carried.has(way.from) &&
    (names.has(way.to) || (way.kind === 'transition' && (way.interlock || safe.has(way.from) || isExit(way))));
  const rest = withoutWays(chart, (way) => !isKept(way));
  const continued = new Set(waysOf(rest).flatMap(({ from, interlock }) => (interlock ? [] : from)));
  const plainExits = new Map(leaving.flatMap(({ from, to }) => (continued.has(from) ? [] : [[from, { from, to }]])));

  const order = inFlowOrder(chart, names);
  const steps = chart.steps
    .filter((step) => names.has(step.name) && isLinkable(chart, step))
    .map((step) => (carried.has(step.name) ? step : { name: step.name }));
  const divergences = rest.divergences
    ?.filter(({ from }) => carried.has(from))
    .map((each) => (names.has(each.convergeAt ?? '') ? each : compact({ ...each, convergeAt: undefined })));
  const parts = withLinks({ initialStep: order[0] ?? '', steps }, rest.transitions, divergences);
  return chained(withTransitions(parts, [...plainExits.values()]), order);
}
