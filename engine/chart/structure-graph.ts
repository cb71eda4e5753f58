/** One chart, without its sub-charts, as a directed graph. Nothing here recurses, as a chart may be one long chain. */
import type { Chart, FieldPath } from '../documents/model.ts';

export interface Edge {
  from: number;
  to: number;
  interlock: boolean;
  /** The transition or branch, from the chart. */
  path: FieldPath;
}

/** Node i is step i. After the steps comes one node for each Simultaneous branch, between the bar and its first step. */
export interface ChartGraph {
  /** Of two steps with one name, the first. */
  indexOf: ReadonlyMap<string, number>;
  initial: number | undefined;
  outgoing: Edge[][];
  incoming: Edge[][];
  /** For each divergence, its branches' nodes; none for a Selective one. */
  branchNodes: number[][];
  /** Nodes whose way on is not known, because a name in the chart is not a step's. */
  looseEnds: ReadonlySet<number>;
}

export function chartGraph(chart: Chart): ChartGraph {
  const indexOf = new Map<string, number>();
  for (const [index, { name }] of chart.steps.entries()) if (!indexOf.has(name)) indexOf.set(name, index);
  const outgoing = chart.steps.map((): Edge[] => []);
  const incoming = chart.steps.map((): Edge[] => []);
  const looseEnds = new Set<number>();
  let lostSource = false;
  const connect = (from: number | undefined, to: number | undefined, path: FieldPath, interlock = false): void => {
    if (from === undefined) lostSource = true;
    else if (to === undefined) looseEnds.add(from);
    else {
      const edge = { from, to, interlock, path };
      outgoing[from]?.push(edge);
      incoming[to]?.push(edge);
    }
  };
  for (const [index, { from, to, interlock }] of (chart.transitions ?? []).entries()) {
    connect(indexOf.get(from), indexOf.get(to), ['transitions', index], interlock);
  }
  const branchNodes = (chart.divergences ?? []).map(({ type, from, branches }, index) =>
    branches.flatMap(({ to }, branch) => {
      const path = ['divergences', index, 'branches', branch];
      if (type === 'Selective') {
        connect(indexOf.get(from), indexOf.get(to), path);
        return [];
      }
      const node = outgoing.push([]) - 1;
      incoming.push([]);
      connect(indexOf.get(from), node, path);
      connect(node, indexOf.get(to), path);
      return [node];
    }),
  );
  if (lostSource) {
    for (const [node, edges] of outgoing.entries()) if (edges.every((edge) => edge.interlock)) looseEnds.add(node);
  }
  return { indexOf, initial: indexOf.get(chart.initialStep), outgoing, incoming, branchNodes, looseEnds };
}

/** The nodes that `next` leads to from `starts`, those included, nearest first. It adds to `seen`, and skips what is in it. */
export function spread(
  starts: Iterable<number>,
  next: (node: number) => number[],
  seen = new Set<number>(),
): Set<number> {
  const queue = [...starts].filter((node) => !seen.has(node));
  for (const node of queue) seen.add(node);
  for (const node of queue) {
    for (const target of next(node)) {
      if (!seen.has(target)) queue.push(target);
      seen.add(target);
    }
  }
  return seen;
}

export function targets(graph: ChartGraph, node: number, follows: (edge: Edge) => boolean = () => true): number[] {
  return (graph.outgoing[node] ?? []).filter(follows).map((edge) => edge.to);
}
