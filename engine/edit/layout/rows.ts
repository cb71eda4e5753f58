/** Puts every vertex in a row, below all that lead to it, and decides which edges cannot drop straight down. */
import type { Edge, Graph, Vertex } from './graph.ts';

/** From this many steps on, the exits that skip to one step share a lane and do not fan out side by side. */
const SKIPS_SHARING_A_LANE = 3;

export interface Rows {
  /** The main flow first, then what interlocks lead to, then what nothing leads to; each from its top down. */
  order: Vertex[];
  count: number;
}

/**
 * Where a loop has two ways in, the step that the document lists first counts as its top. An interlock is no part of
 * the flow, unless a convergence waits for what it leads to.
 */
function waysOn({ outs, interlocks }: Vertex): Iterator<Edge, undefined> {
  const listed = (edge: Edge) => edge.to.outs[0]?.to.index ?? 0;
  return [...outs.toSorted((a, b) => listed(a) - listed(b)), ...interlocks.filter(({ to }) => to.recovers)].values();
}

/** What the flow newly reaches from `root`, each before all it leads to, loops aside. */
function flowFrom(root: Vertex, seen: Set<Vertex>): Vertex[] {
  const finished: Vertex[] = [];
  const stack = [{ vertex: root, ways: waysOn(root) }];
  seen.add(root);
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const to = top.ways.next().value?.to;
    if (!to) {
      finished.push(top.vertex);
      stack.pop();
    } else if (!seen.has(to)) {
      seen.add(to);
      stack.push({ vertex: to, ways: waysOn(to) });
    }
  }
  return finished.reverse();
}

/** Steps line up in tiers; what lies between two tiers takes the levels in between. Interlocks never move the flow. */
function assignLevels({ vertices, initial }: Graph): Map<Vertex, number> {
  const tier = vertices.length + 1;
  const levels = new Map<Vertex, number>();
  const seen = new Set<Vertex>();
  const steps = vertices.filter((vertex) => vertex.step);
  const starts = [...(initial ? [initial] : []), ...steps.filter((step) => step.ins.length === 0), ...steps];
  for (const start of starts) {
    const roots = [start];
    for (const root of roots) {
      if (seen.has(root)) continue;
      const flow = flowFrom(root, seen);
      const members = new Set(flow);
      for (const vertex of flow) {
        let above = -1;
        for (const { from, interlock } of vertex.ins) {
          if (!interlock || vertex.recovers || !members.has(from)) above = Math.max(above, levels.get(from) ?? -1);
        }
        levels.set(vertex, vertex.step ? (Math.floor(above / tier) + 1) * tier : above + 1);
        for (const { to } of vertex.interlocks) roots.push(to);
      }
    }
  }
  return levels;
}

export function goesBack({ from, to }: Edge): boolean {
  return to.row <= from.row;
}

/** The way out that leads to the lowest end of the chart goes first, and so straight on. Loops go last. */
function orderExits(order: Vertex[], skips: (guard: Vertex) => boolean): void {
  const lowestEnd = new Map<Vertex, number>();
  const endOf = (edge: Edge) => (goesBack(edge) ? -1 : (lowestEnd.get(edge.to) ?? -1));
  const loops = (edge: Edge) => Number(edge.to.outs.some(goesBack));
  for (const vertex of order.toSorted((a, b) => b.row - a.row)) {
    const { outs } = vertex;
    lowestEnd.set(
      vertex,
      outs.reduce((row, edge) => Math.max(row, endOf(edge)), outs.length === 0 ? vertex.row : -1),
    );
    if (!vertex.step || outs.length < 2) continue;
    const main = outs.reduce((best, edge) =>
      (endOf(edge) - endOf(best) || loops(best) - loops(edge) || Number(skips(best.to)) - Number(skips(edge.to))) > 0
        ? edge
        : best,
    );
    outs.sort((a, b) => Number(b === main) - Number(a === main) || loops(a) - loops(b));
  }
}

function markDetours(order: Vertex[], skips: (guard: Vertex) => boolean): void {
  for (const vertex of order) {
    for (const edge of vertex.outs) edge.detour = goesBack(edge);
  }
  for (const step of order) {
    if (!step.step || step.ins.length < SKIPS_SHARING_A_LANE) continue;
    const origin = (edge: Edge) => edge.from.ins[0]?.from;
    const sideways = step.ins.filter(
      (edge) => edge.from.guard && skips(edge.from) && origin(edge)?.outs[0]?.to !== edge.from,
    );
    if (new Set(sideways.map(origin)).size < SKIPS_SHARING_A_LANE) continue;
    for (const edge of sideways) edge.detour = true;
  }
}

export function assignRows(graph: Graph): Rows {
  const levels = assignLevels(graph);
  const rowOfLevel = new Map([...new Set(levels.values())].sort((a, b) => a - b).map((level, row) => [level, row]));
  const order = [...levels.keys()];
  for (const [vertex, level] of levels) vertex.row = rowOfLevel.get(level) ?? 0;

  const stepRows = new Set(order.filter((vertex) => vertex.step).map((step) => step.row));
  const nextStepRow: number[] = [];
  for (let row = rowOfLevel.size - 1, next = Infinity; row >= 0; row--) {
    nextStepRow.push(next);
    if (stepRows.has(row)) next = row;
  }
  nextStepRow.reverse();
  const skips = (guard: Vertex) => guard.outs.some(({ to }) => to.row > (nextStepRow[guard.row] ?? Infinity));

  orderExits(order, skips);
  markDetours(order, skips);
  return { order, count: rowOfLevel.size };
}
