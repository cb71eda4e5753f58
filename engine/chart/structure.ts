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

export function analyseStructure(chart: Chart): ChartStructure {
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
