/**
 * A Simultaneous branch's steps are those reached only through its first step and able to reach `convergeAt`, on paths
 * that pass neither the divergence's `from` nor `convergeAt`. Only an interlock may lead anywhere else.
 */
import type { Chart, FieldPath } from '../documents/model.ts';
import { LIMITS } from '../limits.ts';
import { type Dominance, dominance } from './structure-dominance.ts';
import { type ChartGraph, type Edge, spread, targets } from './structure-graph.ts';

/** Indexes into `chart.divergences`, and into that divergence's branches. */
export type BranchMembership = [divergence: number, branch: number];

export interface BranchFault {
  kind: 'never-arrives' | 'none-arrives' | 'leaves' | 'overlaps' | 'enters' | 'too-deep';
  divergence: number;
  /** The step that the offending transition or branch leads to, or `convergeAt` when no branch arrives. */
  step: number;
  /** From the chart. */
  path: FieldPath;
}

interface Fork {
  divergence: number;
  from: number;
  convergeAt: number;
  heads: number[];
}

interface Branch {
  head: number;
  /** All that only this branch leads to, whether or not it goes on to `convergeAt`. */
  region: Set<number>;
  members: Set<number>;
}

export function findBranches(
  chart: Chart,
  graph: ChartGraph,
): { memberships: BranchMembership[][]; faults: BranchFault[] } {
  const memberships = chart.steps.map((): BranchMembership[] => []);
  const faults: BranchFault[] = [];
  if (graph.initial === undefined || graph.branchNodes.every((heads) => heads.length === 0))
    return { memberships, faults };
  const order = dominance(graph.initial, (node) => targets(graph, node));
  const finder = new BranchFinder(graph, order);
  // Innermost first: a fault in a nested divergence is not also one of those round it.
  const forks = forksOf(chart, graph).filter(({ from }) => order.rank(from) !== undefined);
  forks.sort((a, b) => (order.rank(b.from) ?? 0) - (order.rank(a.from) ?? 0));
  const faulty = new Set<number>();
  // Each fork costs as much as all that is inside it.
  const depths = new Map<number, number>();
  for (const fork of forks) {
    const branches = fork.heads.map((head) => finder.branch(fork, head));
    let depth = 1;
    for (const { region } of branches) for (const node of region) depth = Math.max(depth, (depths.get(node) ?? 0) + 1);
    depths.set(fork.from, depth);
    if (depth > LIMITS.divergenceDepth) {
      const { divergence, from: step } = fork;
      faults.push({ kind: 'too-deep', divergence, step, path: ['divergences', divergence, 'from'] });
      break;
    }
    for (const [index, { members }] of branches.entries()) {
      const membership: BranchMembership = [fork.divergence, index];
      for (const node of members) memberships[node]?.push(membership);
    }
    if (branches.some(({ region }) => [...region].some((node) => faulty.has(node)))) continue;
    for (const fault of finder.faults(fork, branches)) {
      faults.push(fault);
      faulty.add(fork.from);
    }
  }
  for (const list of memberships) list.reverse();
  return { memberships, faults };
}

function forksOf(chart: Chart, { indexOf, branchNodes }: ChartGraph): Fork[] {
  return (chart.divergences ?? []).flatMap((divergence, index) => {
    const from = indexOf.get(divergence.from);
    const convergeAt = divergence.convergeAt === undefined ? undefined : indexOf.get(divergence.convergeAt);
    const heads = branchNodes[index] ?? [];
    return from === undefined || convergeAt === undefined || heads.length === 0
      ? []
      : [{ divergence: index, from, convergeAt, heads }];
  });
}

class BranchFinder {
  readonly #graph: ChartGraph;
  readonly #order: Dominance;

  constructor(graph: ChartGraph, order: Dominance) {
    this.#graph = graph;
    this.#order = order;
  }

  branch({ convergeAt }: Fork, head: number): Branch {
    const graph = this.#graph;
    const region = spread([head], (node) =>
      targets(graph, node, ({ to }) => to !== convergeAt && this.#order.dominates(head, to)),
    );
    const arriving = [...region].filter(
      (node) => graph.looseEnds.has(node) || targets(graph, node).includes(convergeAt),
    );
    const members = spread(arriving, (node) =>
      this.#into(node)
        .map((edge) => edge.from)
        .filter((from) => region.has(from)),
    );
    return { head, region, members };
  }

  faults(fork: Fork, branches: Branch[]): BranchFault[] {
    const { divergence, convergeAt } = fork;
    const strays = branches.map((branch) => this.#strayEdges(fork, branch));
    // One edge across a border spoils the branches on both sides of it, so only the first is reported.
    for (const [index, { head, region }] of branches.entries()) {
      const crossing = strays[index]?.find((edge) => !region.has(edge.to));
      if (crossing) return [this.#crossing(fork, head, crossing)];
    }
    // The step that should have led there may be one that cannot be reached, which is reported as that.
    if (this.#into(convergeAt).some((edge) => this.#order.rank(edge.from) === undefined)) return [];
    if (branches.every(({ members }) => members.size === 0)) {
      return [{ kind: 'none-arrives', divergence, step: convergeAt, path: ['divergences', divergence, 'convergeAt'] }];
    }
    return branches.flatMap(({ head, members }, index) =>
      (strays[index] ?? [])
        .filter((edge) => edge.from === head || members.has(edge.from))
        .map((edge) => this.#fault(edge.from === head ? 'never-arrives' : 'leaves', fork, edge)),
    );
  }

  /** Ordinary edges that a running branch can take, and that lead neither to a member nor to `convergeAt`. */
  #strayEdges({ convergeAt }: Fork, { head, region, members }: Branch): Edge[] {
    const running = spread([head, ...members], (node) =>
      targets(this.#graph, node, (edge) => !edge.interlock && region.has(edge.to)),
    );
    return [...running]
      .flatMap((node) => this.#graph.outgoing[node] ?? [])
      .filter((edge) => !edge.interlock && edge.to !== convergeAt && !members.has(edge.to));
  }

  /** `edge` leads to a step that is not this branch's alone. Either it is at fault, or the other way into that step is. */
  #crossing(fork: Fork, head: number, edge: Edge): BranchFault {
    const { from, convergeAt, heads } = fork;
    const onward = spread([edge.to], (node) =>
      node === from || node === convergeAt ? [] : targets(this.#graph, node),
    );
    const other = this.#into(edge.to).find(
      (way) =>
        this.#order.rank(way.from) !== undefined &&
        !this.#order.dominates(head, way.from) &&
        !this.#order.dominates(edge.to, way.from),
    );
    if (!other || !onward.has(convergeAt)) return this.#fault('leaves', fork, edge);
    if (!heads.some((sibling) => this.#order.dominates(sibling, other.from))) return this.#fault('enters', fork, other);
    // Of two ways in, a step's only way on is the less likely mistake.
    const choices = (way: Edge): number => this.#graph.outgoing[way.from]?.length ?? 0;
    return this.#fault('overlaps', fork, heads.includes(other.from) || choices(edge) > choices(other) ? edge : other);
  }

  #fault(kind: BranchFault['kind'], { divergence }: Fork, edge: Edge): BranchFault {
    return { kind, divergence, step: edge.to, path: [...edge.path, 'to'] };
  }

  #into(node: number): Edge[] {
    return this.#graph.incoming[node] ?? [];
  }
}
