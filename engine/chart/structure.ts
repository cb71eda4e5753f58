/** What a chart's graph implies. It takes any chart, admitted or not, and looks at one level: not into sub-charts. */
import type { Chart } from '../documents/model.ts';
import { type BranchFault, type BranchMembership, findBranches } from './structure-branches.ts';
import { type ChartGraph, chartGraph, spread, targets } from './structure-graph.ts';

export interface StepStructure {
  reachable: boolean;
  /** It can be reached, but every path to it takes an interlock. */
  onlyByInterlock: boolean;
  /** The Simultaneous branches that it is in, outermost first. */
  branches: BranchMembership[];
}

export interface ChartStructure {
  graph: ChartGraph;
  /** In the order of `chart.steps`. */
  steps: StepStructure[];
  faults: BranchFault[];
}

function sameItems<Item>(
  one: readonly Item[] = [],
  other: readonly Item[] = [],
  same: (a: Item, b: Item) => boolean,
): boolean {
  return one === other || (one.length === other.length && one.every((item, index) => same(item, other[index] ?? item)));
}

function sameGraph(one: Chart, other: Chart): boolean {
  return (
    one.initialStep === other.initialStep &&
    sameItems(one.steps, other.steps, (a, b) => a.name === b.name) &&
    sameItems(
      one.transitions,
      other.transitions,
      (a, b) => a.from === b.from && a.to === b.to && a.interlock === b.interlock,
    ) &&
    sameItems(
      one.divergences,
      other.divergences,
      (a, b) =>
        a.from === b.from &&
        a.type === b.type &&
        a.convergeAt === b.convergeAt &&
        sameItems(a.branches, b.branches, (x, y) => x.to === y.to),
    )
  );
}

/** An editor asks about the same few graphs at every key. Charts are never changed in place. */
const recent: { chart: Chart; structure: ChartStructure }[] = [];
const REMEMBERED = 12;

export function analyseStructure(chart: Chart): ChartStructure {
  const index = recent.findIndex((each) => sameGraph(each.chart, chart));
  const [known] = index < 0 ? [] : recent.splice(index, 1);
  const structure = known?.structure ?? analyse(chart);
  recent.unshift({ chart, structure });
  recent.splice(REMEMBERED);
  return structure;
}

function analyse(chart: Chart): ChartStructure {
  const graph = chartGraph(chart);
  const starts = graph.initial === undefined ? [] : [graph.initial];
  const reachable = spread(starts, (node) => targets(graph, node));
  const inFlow = spread(starts, (node) => targets(graph, node, (edge) => !edge.interlock));
  const { memberships, faults } = findBranches(chart, graph);
  const steps = chart.steps.map((_, index) => ({
    reachable: reachable.has(index),
    onlyByInterlock: reachable.has(index) && !inFlow.has(index),
    branches: memberships[index] ?? [],
  }));
  return { graph, steps, faults };
}
