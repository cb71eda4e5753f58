/** Where in a document a gesture is made, and how its result goes back in. */
import type { Chart, ChartDivergence, ChartStep, Document, FieldPath } from '../../documents/model.ts';
import { LIMITS } from '../../limits.ts';
import type { Refusal, Verdict } from '../../verdict.ts';
import { elementOf } from '../chart-path.ts';
import { decline, getAt, setAt, type Edit } from '../edit.ts';
import type { ElementPath } from '../layout/index.ts';
import { allSteps, depthOf } from './names.ts';
import { harmDone } from './soundness.ts';
import { wayAt, type Way } from './ways.ts';

export interface StructureEdit extends Edit {
  /** What the author might not see for themselves, such as a condition that went. */
  note?: string;
}

/** With no step, way or divergence, it is the level as a whole. A branch has both a way and a divergence. */
export interface Site {
  document: Document;
  /** The chart with all its sub-charts, which share one set of step names. */
  root: Chart;
  chart: Chart;
  /** Of `chart`, from the document. */
  path: FieldPath;
  element: ElementPath | null;
  step: ChartStep | undefined;
  way: Way | undefined;
  divergence: ChartDivergence | undefined;
}

export interface Reshaped {
  chart: Chart;
  /** A step by its name, or any element. */
  select: string | FieldPath | null;
  note?: string;
}

/** `at` is the path of an element, or of a chart or sub-chart. */
export function siteOf(document: Document, at: FieldPath): Site | undefined {
  const path = at.slice(0, Math.max(2, at.lastIndexOf('subChart') + 1));
  const [root, chart] = [at.slice(0, 2), path].map((each) => getAt(document, each) as Chart | undefined);
  if (!root || !chart || getAt(document, at) === undefined) return undefined;
  const element = elementOf(at.slice(path.length));
  const step = element?.[0] === 'steps' ? chart.steps[element[1]] : undefined;
  const divergence = element?.[0] === 'divergences' ? chart.divergences?.[element[1]] : undefined;
  return { document, root, chart, path, element, step, divergence, way: element ? wayAt(chart, element) : undefined };
}

/** Links go by name, so none can be made to a step of a draft whose name is blank or an earlier step's. */
export function isLinkable(chart: Chart, step: ChartStep): boolean {
  return step.name.trim() !== '' && chart.steps.find(({ name }) => name === step.name) === step;
}

/** Refuses a result that is less sound than what it was made from. */
export function settle(site: Site, { chart, select, note }: Reshaped): Verdict<StructureEdit> {
  const harm = harmDone(site.chart, chart);
  if (harm) return decline(harm);
  const document = setAt(site.document, site.path, chart);
  const root = setAt(site.root, site.path.slice(2), chart);
  const grows = (size: (each: Chart) => number, limit: number) => size(root) > limit && size(root) > size(site.root);
  if (grows((each) => allSteps(each).length, LIMITS.stepsPerChart))
    return decline(`A chart holds at most ${LIMITS.stepsPerChart} steps`);
  if (grows(depthOf, LIMITS.subChartDepth)) return decline(`Sub-charts nest at most ${LIMITS.subChartDepth} deep`);
  const place = typeof select === 'string' ? ['steps', chart.steps.findIndex(({ name }) => name === select)] : select;
  return { ok: true, value: { document, select: place && [...site.path, ...place], note } };
}

export function reshape(
  document: Document,
  at: FieldPath,
  change: (site: Site) => Reshaped | Refusal,
): Verdict<StructureEdit> {
  const site = siteOf(document, at);
  if (!site) return decline('That is no longer in the chart');
  if (site.step && !isLinkable(site.chart, site.step)) return decline('Give this step a name of its own first');
  const changed = change(site);
  return 'ok' in changed ? changed : settle(site, changed);
}
