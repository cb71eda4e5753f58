/** Copied steps are a small chart of their own, and travel as the YAML of a phase that has only that chart. */
import { analyseStructure } from '../../chart/structure.ts';
import { spread, targets } from '../../chart/structure-graph.ts';
import { API_VERSION, type Chart, type Document, type FieldPath } from '../../documents/model.ts';
import type { Verdict } from '../../verdict.ts';
import { readDraft } from '../draft.ts';
import { writeDocument } from '../write-back.ts';
import { endsOf, spliced } from './insert.ts';
import { allSteps, stepNamer } from './names.ts';
import { decline, isLinkable, reshape, siteOf, type StructureEdit } from './site.ts';
import { unreachable } from './soundness.ts';
import { withStepsRenamed } from './step-references.ts';
import { waysOf, withoutSteps, withTransitions } from './ways.ts';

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
    const from = unreachable(chart).has(to) ? endsOf(chart).at(-1) : undefined;
    if (from !== undefined) chart = withTransitions(chart, [{ from, to }]);
  }
  return chart;
}

/** The steps at `paths`, with the links and divergences among them. */
export function copy(document: Document, paths: readonly FieldPath[]): Verdict<Chart> {
  const sites = paths.flatMap((path) => siteOf(document, path) ?? []);
  const chart = sites[0]?.chart;
  const chosen = new Set(
    sites.flatMap((site) => (site.step && isLinkable(site.chart, site.step) ? site.step.name : [])),
  );
  if (!chart || chosen.size === 0) return decline('Select a step first');
  // Simultaneous branches must meet, so an empty step stands in for a convergence that was not chosen.
  const meetings = (chart.divergences ?? []).flatMap(({ type, from, branches, convergeAt = [] }) =>
    type === 'Simultaneous' && chosen.has(from) && branches.filter(({ to }) => chosen.has(to)).length > 1
      ? convergeAt
      : [],
  );
  const names = new Set([...chosen, ...meetings]);
  const mentioned = [...chart.steps.map(({ name }) => name), ...waysOf(chart).flatMap(({ from, to }) => [from, to])];
  const rest = withoutSteps(
    chart,
    mentioned.filter((name) => !names.has(name)),
  );
  const order = inFlowOrder(chart, names);
  const fragment = chained(
    {
      ...rest,
      initialStep: order[0] ?? '',
      steps: rest.steps
        .filter((step) => isLinkable(rest, step))
        .map((step) => (chosen.has(step.name) ? step : { name: step.name })),
      transitions: rest.transitions?.filter(({ from }) => chosen.has(from)),
      divergences: rest.divergences?.filter(({ from }) => chosen.has(from)),
    },
    order,
  );
  const isWhole =
    fragment.divergences?.every(({ type, convergeAt }) => type === 'Selective' || convergeAt !== undefined) ?? true;
  if (isWhole && analyseStructure(fragment).faults.length === 0) return { ok: true, value: fragment };
  return decline('Select the whole of each Simultaneous branch, or leave out the step above the bar');
}

/** Where `insertStep` would put a step. Names that are taken change, and `.T` and `.X` in the copy follow. */
export function paste(document: Document, at: FieldPath, copied: Chart): Verdict<StructureEdit> {
  return reshape(document, at, (site) => {
    if (endsOf(copied).length === 0) return decline('What was copied has no initial step');
    const fresh = stepNamer(site.root);
    const fragment = withStepsRenamed(copied, new Map(allSteps(copied).map(({ name }) => [name, fresh(name)])));
    return { chart: spliced(site, fragment), select: fragment.initialStep };
  });
}

/** Puts a copy after the last of the steps. */
export function duplicate(document: Document, paths: readonly FieldPath[]): Verdict<StructureEdit> {
  const copied = copy(document, paths);
  if (!copied.ok) return copied;
  const last = endsOf(copied.value).at(-1);
  const at = paths.find((path) => siteOf(document, path)?.step?.name === last) ?? paths.at(-1) ?? [];
  return paste(document, at, copied.value);
}

export function writeCopied(actionChart: Chart): string {
  const metadata = { name: 'copied-steps' };
  return writeDocument({ apiVersion: API_VERSION, kind: 'PhaseTemplate', metadata, spec: { actionChart } });
}

export function readCopied(text: string): Verdict<Chart> {
  const { document } = readDraft(text);
  if (document?.kind !== 'PhaseTemplate') return decline('The clipboard holds no steps');
  return { ok: true, value: document.spec.actionChart };
}
