/** Putting a step, or a fragment of a chart, into the flow. A condition stays with the step that it leads out of. */
import { analyseStructure } from '../../chart/structure.ts';
import { dominance } from '../../chart/structure-dominance.ts';
import { targets } from '../../chart/structure-graph.ts';
import type { Chart, Document, FieldPath } from '../../documents/model.ts';
import type { Verdict } from '../../verdict.ts';
import { decline, setAt } from '../edit.ts';
import { namer, NEW_STEP, stepNamer } from './names.ts';
import { isLinkable, reshape, type Site, type StructureEdit } from './site.ts';
import {
  compact,
  guardOf,
  handOver,
  redirect,
  soleTransition,
  waysOf,
  waysOut,
  withLinks,
  withSteps,
  withTransitions,
  type Way,
} from './ways.ts';

/** The steps where the ordinary flow ends. Where it only goes round, the last step that is in it. */
export function endsOf(chart: Chart): string[] {
  const { steps } = analyseStructure(chart);
  const leaving = new Set(waysOf(chart).flatMap(({ from, interlock }) => (interlock ? [] : from)));
  const inFlow = chart.steps.filter(
    ({ name }, index) => steps[index]?.reachable && !steps[index].onlyByInterlock && name.trim() !== '',
  );
  const ends = inFlow.filter(({ name }) => !leaving.has(name));
  return (ends.length > 0 ? ends : inFlow.slice(-1)).map(({ name }) => name);
}

export function merged(chart: Chart, fragment: Chart, side: 'before' | 'after', near?: string): Chart {
  const name = namer(chart.divergences);
  const added = (fragment.divergences ?? []).map((each) => ({ ...each, name: name(each.name) }));
  const grown = withTransitions(withSteps(chart, fragment.steps, side, near), fragment.transitions ?? []);
  return withLinks(grown, grown.transitions, [...(grown.divergences ?? []), ...added]);
}

function leadingTo(chart: Chart, fragment: Chart, to: string): Chart {
  return withTransitions(
    chart,
    endsOf(fragment).map((from) => ({ from, to })),
  );
}

function onWay(chart: Chart, way: Way, fragment: Chart): Chart {
  const diverted = setAt(chart, [...way.path, 'to'], fragment.initialStep);
  const order = (name: string): number => chart.steps.findIndex((step) => step.name === name);
  const leadsOn = order(way.to) > order(way.from);
  const grown = leadsOn ? merged(diverted, fragment, 'before', way.to) : merged(diverted, fragment, 'after', way.from);
  return leadingTo(grown, fragment, way.to);
}

function afterStep(chart: Chart, from: string, fragment: Chart): Chart {
  const sole = soleTransition(chart, from);
  if (sole) {
    const diverted = setAt(chart, [...sole.path, 'to'], fragment.initialStep);
    return leadingTo(merged(diverted, fragment, 'after', from), fragment, sole.to);
  }
  const handed = handOver(chart, from, endsOf(fragment).at(-1) ?? fragment.initialStep);
  return withTransitions(merged(handed, fragment, 'after', from), [{ from, to: fragment.initialStep }]);
}

function aboveBar(chart: Chart, index: number, fragment: Chart): Chart {
  const divergence = chart.divergences?.[index];
  if (!divergence) return chart;
  const { from, type } = divergence;
  if (type === 'Selective') return afterStep(chart, from, fragment);
  const heir = endsOf(fragment).at(-1) ?? fragment.initialStep;
  const bare = compact({ ...divergence, from: heir, conditionST: undefined, priority: undefined });
  const grown = merged(setAt(chart, ['divergences', index], bare), fragment, 'after', from);
  return withTransitions(grown, [{ from, to: fragment.initialStep, ...guardOf(divergence) }]);
}

/** After a step, on a link, above a bar, or with no element at the end. The fragment's step names must be free. */
export function spliced({ chart, element, step, way, divergence }: Site, fragment: Chart): Chart {
  if (way) return onWay(chart, way, fragment);
  if (divergence && element) return aboveBar(chart, element[1], fragment);
  if (step) {
    const [first, ...others] = waysOut(chart, step.name);
    const bar = first?.kind === 'Simultaneous' ? first.path[1] : undefined;
    const isSoleWayOn = bar !== undefined && others.every(({ path }) => path[1] === bar);
    return isSoleWayOn ? aboveBar(chart, bar, fragment) : afterStep(chart, step.name, fragment);
  }
  const last = endsOf(chart).at(-1) ?? chart.steps.findLast((each) => isLinkable(chart, each))?.name;
  if (last !== undefined) return afterStep(chart, last, fragment);
  return merged({ ...chart, initialStep: fragment.initialStep }, fragment, 'after');
}

function oneStep(root: Chart): Chart {
  const name = stepNamer(root)(NEW_STEP);
  return { initialStep: name, steps: [{ name }] };
}

/** A new step with its transition: after the step at `at`, on the link, above the bar, or at the chart's end. */
export function insertStep(document: Document, at: FieldPath): Verdict<StructureEdit> {
  return reshape(document, at, (site) => {
    const fragment = oneStep(site.root);
    return { chart: spliced(site, fragment), select: fragment.initialStep };
  });
}

/** It takes over the step's ways in, but for the loops back to it. */
export function insertStepBefore(document: Document, at: FieldPath): Verdict<StructureEdit> {
  return reshape(document, at, ({ root, chart, step }) => {
    if (!step) return decline('Select a step first');
    const { graph } = analyseStructure(chart);
    const node = (name: string): number => graph.indexOf.get(name) ?? -1;
    const order = graph.initial === undefined ? undefined : dominance(graph.initial, (each) => targets(graph, each));
    const comesFromAbove = (from: string): boolean => !order?.dominates(node(step.name), node(from));
    const fragment = oneStep(root);
    const led = redirect(chart, step.name, fragment.initialStep, comesFromAbove);
    return {
      chart: leadingTo(merged(led, fragment, 'before', step.name), fragment, step.name),
      select: fragment.initialStep,
    };
  });
}
