/** Links between steps that exist, and interlocks. */
import { analyseStructure } from '../../chart/structure.ts';
import type { BranchMembership } from '../../chart/structure-branches.ts';
import { spread } from '../../chart/structure-graph.ts';
import type { Chart, ChartTransition, Document, FieldPath } from '../../documents/model.ts';
import { quote } from '../../documents/spelling.ts';
import type { Refusal, Verdict } from '../../verdict.ts';
import { decline, setAt } from '../edit.ts';
import { newBranchIndex } from './divergences.ts';
import { stepNamer } from './names.ts';
import { isLinkable, reshape, siteOf, type Reshaped, type Site, type StructureEdit } from './site.ts';
import { harmDone, stranded } from './soundness.ts';
import {
  isBlank,
  isConditional,
  waysOf,
  withoutSteps,
  withoutWays,
  withSteps,
  withTransitions,
  type Way,
} from './ways.ts';

/** A new transition or interlock from a step, or a new end for a link. */
export type LinkKind = 'transition' | 'interlock' | 'retarget';

function adding(chart: Chart, transition: ChartTransition): Reshaped {
  const grown = withTransitions(chart, [transition]);
  return { chart: grown, select: ['transitions', grown.transitions?.indexOf(transition) ?? 0] };
}

function interlock(chart: Chart, from: string, to: string): Reshaped {
  const priorities = waysOf(chart).flatMap((way) => (way.from === from && !way.interlock ? (way.priority ?? 0) : []));
  return adding(chart, { from, to, interlock: true, priority: Math.min(0, ...priorities) - 1 });
}

/** It joins the step's Selective divergence if it has one, and is tried before a way that is always taken. */
function connection(chart: Chart, from: string, to: string): Reshaped {
  const { transitions = [], divergences = [] } = chart;
  const choice = divergences.find((each) => each.from === from && each.type === 'Selective');
  if (choice) {
    const [path, index] = [['divergences', divergences.indexOf(choice), 'branches'], newBranchIndex(choice)];
    return { chart: setAt(chart, path, choice.branches.toSpliced(index, 0, { to })), select: [...path, index] };
  }
  const always = transitions.findIndex((each) => each.from === from && !each.interlock && !isConditional(each));
  if (always < 0) return adding(chart, { from, to });
  return {
    chart: { ...chart, transitions: transitions.toSpliced(always, 0, { from, to }) },
    select: ['transitions', always],
  };
}

/** An empty step that only this interlock led to was a placeholder, and goes. */
function retargeted(chart: Chart, way: Way, to: string): Reshaped {
  const led = setAt(chart, [...way.path, 'to'], to);
  const isPlaceholder =
    way.interlock &&
    way.to !== led.initialStep &&
    led.steps.some((step) => step.name === way.to && isBlank(step)) &&
    waysOf(led).every((each) => each.from !== way.to && each.to !== way.to);
  return { chart: isPlaceholder ? withoutSteps(led, [way.to]) : led, select: way.path };
}

function linked({ chart, step, way }: Site, kind: LinkKind, to: string): Reshaped | Refusal {
  if (kind === 'retarget') return way ? retargeted(chart, way, to) : decline('Select a transition or a branch first');
  if (!step) return decline('Select a step first');
  return kind === 'interlock' ? interlock(chart, step.name, to) : connection(chart, step.name, to);
}

/** Links the step or link at `at` to the step named `to`, in the same chart or sub-chart. */
export function link(document: Document, at: FieldPath, kind: LinkKind, to: string): Verdict<StructureEdit> {
  return reshape(document, at, (site) =>
    to.trim() !== '' && site.chart.steps.some(({ name }) => name === to)
      ? linked(site, kind, to)
      : decline(`There is no step ${quote(to)} here`),
  );
}

/** To a new safe step. Its condition is left for the author, and admission asks for it. */
export function addInterlock(document: Document, at: FieldPath): Verdict<StructureEdit> {
  return reshape(document, at, ({ root, chart, step }) => {
    if (!step) return decline('Select a step first');
    const name = stepNamer(root)('safe');
    return interlock(withSteps(chart, [{ name }], 'after'), step.name, name);
  });
}

/** A link stays in its Simultaneous branch or ends it. An interlock may also leave it, but enters no other. */
function keepsToBranches(chart: Chart, inside: BranchMembership[], leaves: boolean, index: number): boolean {
  const target = analyseStructure(chart).steps[index]?.branches ?? [];
  if (!target.every((branch, depth) => branch.join() === inside[depth]?.join())) return false;
  if (leaves || target.length === inside.length) return true;
  return chart.divergences?.[inside.at(-1)?.[0] ?? -1]?.convergeAt === chart.steps[index]?.name;
}

/**
 * The names of the steps that `link` accepts, lazily. To try each would cost the square of a long chart's size, so that is
 * done only where the steps' places among the Simultaneous branches do not tell.
 */
export function* linkTargets(document: Document, at: FieldPath, kind: LinkKind): Generator<string> {
  const site = siteOf(document, at);
  const way = kind === 'retarget' ? site?.way : undefined;
  const from = kind === 'retarget' ? way?.from : site?.step?.name;
  if (!site || from === undefined || (site.step && !isLinkable(site.chart, site.step))) return;
  const { chart } = site;
  const { graph, steps, faults } = analyseStructure(chart);
  const source = steps[graph.indexOf.get(from) ?? -1];
  const inside = [...(source?.branches ?? [])];
  if (way?.kind === 'Simultaneous') inside.push([way.path[1], way.path[3] ?? 0]);
  const leaves = kind === 'interlock' || Boolean(way?.interlock);
  const already = new Set(waysOf(chart).flatMap((each) => (!leaves && each.from === from ? each.to : [])));

  // A link that others depend on can move only to a step that leads back to where it went.
  const cut = way ? withoutWays(chart, ({ path }) => path.join() === way.path.join()) : chart;
  const orphans = new Set(stranded(chart, cut).map((name) => graph.indexOf.get(name)));
  const upstream = spread([graph.indexOf.get(way?.to ?? '') ?? -1], (node) =>
    (graph.incoming[node] ?? []).map((edge) => edge.from).filter((each) => orphans.has(each) || each >= steps.length),
  );
  const isNeeded = orphans.size > 1 || (orphans.size > 0 && !leaves);
  const doubtful = harmDone(chart, cut) !== undefined || way?.kind === 'Simultaneous' || source?.onlyByInterlock;

  for (const [name, index] of graph.indexOf) {
    if (name.trim() === '' || name === way?.to || (!way && already.has(name))) continue;
    if ((leaves && name === from) || (isNeeded && !upstream.has(index))) continue;
    const fits = keepsToBranches(chart, inside, leaves, index);
    const inDraft = !steps[index]?.reachable || faults.length > 0;
    if (!fits && !inDraft) continue;
    const isPlain = fits && !doubtful && !steps[index]?.onlyByInterlock;
    if (isPlain || link(document, at, kind, name).ok) yield name;
  }
}

export function makeInitial(document: Document, at: FieldPath): Verdict<StructureEdit> {
  return reshape(document, at, ({ chart, step }) => {
    if (!step) return decline('Select a step first');
    if (step.name === chart.initialStep) return decline('This is the initial step already');
    return { chart: { ...chart, initialStep: step.name }, select: step.name };
  });
}
