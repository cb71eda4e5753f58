/** Deleting, and healing the gap. */
import type { Chart, ChartDivergence, Document, FieldPath } from '../../documents/model.ts';
import { quote } from '../../documents/spelling.ts';
import type { Refusal, Verdict } from '../../verdict.ts';
import { samePath } from '../chart-path.ts';
import { decline, setAt } from '../edit.ts';
import { meetingPoint } from './divergences.ts';
import { withNotesKept } from './import-notes.ts';
import { isLinkable, settle, siteOf, type Reshaped, type Site, type StructureEdit } from './site.ts';
import { stranded } from './soundness.ts';
import { stepsTimedIn } from './step-references.ts';
import {
  guardOf,
  handOver,
  isBlank,
  isConditional,
  redirect,
  soleTransition,
  waysOf,
  waysOut,
  withLinks,
  withoutSteps,
  withoutWays,
  withTransitions,
  type Way,
} from './ways.ts';

/** Takes away the steps that only what was cut led to. */
function swept(before: Chart, cut: Chart): Chart {
  return withoutSteps(cut, stranded(before, cut));
}

/** What led to the step now leads past it, and takes the condition of its way out if it had none and no rival. */
function bypassed(chart: Chart, name: string, out: Way): Chart {
  const guard = out.kind === 'Simultaneous' ? (chart.divergences?.[out.path[1]] ?? {}) : out;
  const { conditionST = '' } = guardOf(guard);
  const inherits = isConditional(guard) && !stepsTimedIn(conditionST).includes(name.toLowerCase());
  const kept = waysOf(chart)
    .filter(
      (way) => inherits && way.to === name && !way.interlock && !isConditional(way) && soleTransition(chart, way.from),
    )
    .reduce((each, { path }) => setAt(each, [...path, 'conditionST'], conditionST), chart);
  // A Simultaneous branch with nothing in it, and a loop round nothing, mean nothing.
  const pruned = withoutWays(kept, (way) => {
    if (way.to !== name) return false;
    const fork = way.kind === 'Simultaneous' ? chart.divergences?.[way.path[1]] : undefined;
    if (fork) return fork.convergeAt === out.to && fork.branches.some(({ to }) => to !== name);
    return way.from === out.to && !isConditional(way);
  });
  return withoutSteps(redirect(pruned, name, out.to), [name]);
}

/** The step before takes over its ways out, if every condition then means what it did. */
function absorbed(chart: Chart, name: string): Chart | Refusal {
  const [way, other] = waysOf(chart).filter(({ to }) => to === name);
  const outs = waysOut(chart, name);
  const bars = chart.divergences?.filter(({ from }) => from === name) ?? [];
  if (!way || other || way.interlock || name === chart.initialStep || !soleTransition(chart, way.from))
    return decline(
      bars.length > 0
        ? `The bar below ${quote(name)} needs a step above it. Add a step before this one first, or delete the divergence`
        : `The flow divides at ${quote(name)}. Delete its other ways out first`,
    );
  const guards = [...outs, ...bars];
  if (guards.some(({ conditionST = '' }) => stepsTimedIn(conditionST).includes(name.toLowerCase())))
    return decline(
      `A way out of ${quote(name)} reads its .T or .X. Change that condition, or leave it one way out, first`,
    );
  const barTakesIt = outs.every(({ kind }) => kind === 'Simultaneous') && !bars.some(isConditional);
  if (isConditional(way) && !barTakesIt)
    return decline(
      `The condition that leads to ${quote(name)} would be lost. Clear it, or leave the step one way out, first`,
    );
  const divergences = chart.divergences?.map((each) =>
    each.from === name && each.type === 'Simultaneous' && !isConditional(each) ? { ...each, ...guardOf(way) } : each,
  );
  return withoutSteps(handOver({ ...chart, divergences }, name, way.from), [name]);
}

function withoutStep(whole: Chart, name: string): Chart | Refusal {
  const own = ({ from, to, interlock }: Way): boolean => from === name && (to === name || Boolean(interlock));
  const chart = waysOf(whole).some(own) ? swept(whole, withoutWays(whole, own)) : whole;
  const [out, ...others] = waysOut(chart, name);
  if (out) return others.every(({ to }) => to === out.to) ? bypassed(chart, name, out) : absorbed(chart, name);
  if (chart.steps.length === 1) return decline('A chart needs at least one step');
  if (chart.divergences?.some(({ type, convergeAt }) => type === 'Simultaneous' && convergeAt === name))
    return decline(`Simultaneous branches meet at ${quote(name)}. Add a step after it first, or delete the divergence`);
  const rest = withoutSteps(chart, [name]);
  if (name !== chart.initialStep) return rest;
  return { ...rest, initialStep: rest.steps.find((step) => isLinkable(rest, step))?.name ?? name };
}

/** One that cannot go yet, such as the step above a bar, is tried again once the others have gone. */
function withoutEach(whole: Chart, names: readonly string[]): Reshaped | Refusal {
  let chart = whole;
  for (let left = names; left.length > 0;) {
    const refused = new Map<string, Refusal>();
    for (const name of left) {
      const next = chart.steps.some((step) => step.name === name) ? withoutStep(chart, name) : chart;
      if ('ok' in next) refused.set(name, next);
      else chart = next;
    }
    const [refusal] = refused.values();
    if (refusal && refused.size === left.length) return refusal;
    left = [...refused.keys()];
  }
  const remaining = new Set(chart.steps.map(({ name }) => name));
  const above = waysOf(whole).find(({ from, to }) => names.includes(to) && remaining.has(from))?.from;
  return { chart, select: above ?? (remaining.has(chart.initialStep) ? chart.initialStep : null) };
}

/** An interlock or a branch takes with it the steps that only it led to. A transition takes only empty ones. */
function withoutWay(chart: Chart, way: Way): Reshaped | Refusal {
  const cut = withoutWays(chart, ({ path }) => samePath(path, way.path));
  const lost = new Set(stranded(chart, cut));
  const select = chart.steps.some(({ name }) => name === way.from) ? way.from : null;
  const meeting = way.kind === 'transition' ? undefined : chart.divergences?.[way.path[1]]?.convergeAt;
  const isPlain = way.kind === 'transition' && !way.interlock;
  const needed = chart.steps.some(
    (step) => lost.has(step.name) && (step.name === meeting || (isPlain && !isBlank(step))),
  );
  if (isPlain && lost.size > 0 && chart.steps.some((step) => step.name === way.to && isBlank(step))) {
    const healed = withoutStep(setAt(chart, [...way.path, 'conditionST'], undefined), way.to);
    return 'ok' in healed ? healed : { chart: healed, select };
  }
  if (needed) return decline(`This is the only way to ${quote(way.to)}. Delete a step, and a transition goes with it`);
  return { chart: swept(chart, cut), select };
}

/** With its branches' steps. The step above then leads straight to where they met. */
function withoutDivergence(chart: Chart, index: number, divergence: ChartDivergence): Reshaped {
  const { from } = divergence;
  const to = divergence.convergeAt ?? meetingPoint(chart, divergence);
  const rest = withLinks(chart, chart.transitions, chart.divergences?.toSpliced(index, 1));
  const cut = to === undefined ? rest : withTransitions(rest, [{ from, to, ...guardOf(divergence) }]);
  return { chart: swept(chart, cut), select: chart.steps.some(({ name }) => name === from) ? from : null };
}

function removed(sites: readonly Site[], { chart, element, step, way, divergence }: Site): Reshaped | Refusal {
  if (!element) return decline('Select something first');
  if (way) return withoutWay(chart, way);
  if (divergence) return withoutDivergence(chart, element[1], divergence);
  if (step && !isLinkable(chart, step)) return { chart: setAt(chart, element, undefined), select: null };
  return withoutEach(
    chart,
    sites.flatMap((site) => (site.step && isLinkable(chart, site.step) ? site.step.name : [])),
  );
}

function conditionsIn(chart: Chart): string[] {
  const guards = [...waysOf(chart), ...(chart.divergences ?? [])].filter(isConditional);
  return guards.map(({ conditionST = '' }) => conditionST.trim());
}

function interlockCount({ transitions = [] }: Chart): number {
  return transitions.filter(({ interlock }) => interlock).length;
}

/** Says what went, since that may be more than was pointed at. */
function losses(before: Chart, after: Chart): string | undefined {
  const names = new Set(after.steps.map(({ name }) => name));
  const steps = before.steps.map(({ name }) => name).filter((name) => !names.has(name));
  const conditions = conditionsIn(before);
  for (const kept of conditionsIn(after)) if (conditions.includes(kept)) conditions.splice(conditions.indexOf(kept), 1);
  const interlocks = interlockCount(before) - interlockCount(after);
  const parts = [
    steps.length > 3 ? `${steps.length} steps` : steps.map(quote),
    interlocks > 0 ? (interlocks === 1 ? 'an interlock' : `${interlocks} interlocks`) : [],
    conditions.length > 1 ? `${conditions.length} conditions` : conditions.map((each) => `the condition ${each}`),
  ].flat();
  return parts.length > 0 ? `Removed ${new Intl.ListFormat('en').format(parts)}` : undefined;
}

/** Deletes one element of any kind, or several steps of one chart or sub-chart. */
export function remove(document: Document, paths: readonly FieldPath[]): Verdict<StructureEdit> {
  const sites = paths.flatMap((path) => siteOf(document, path) ?? []);
  const [first] = sites;
  if (!first) return decline('Select something first');
  const result = removed(sites, first);
  if ('ok' in result) return result;
  const chart = withNotesKept(first.chart, result.chart, result.select);
  return settle(first, { ...result, chart, note: losses(first.chart, chart) });
}
