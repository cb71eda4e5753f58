/**
 * In IEC 61131-3 parallel branches end in one transition, below a double line. Here each branch has its own
 * transition into `convergeAt`, which starts when all have fired.
 */
import { dominance } from '../chart/structure-dominance.ts';
import { chartGraph, targets } from '../chart/structure-graph.ts';
import type { Chart, ChartStep } from '../documents/model.ts';
import { listOf } from '../documents/spelling.ts';
import { hasRole } from './marks.ts';
import type { Pou } from './pou.ts';
import type { Link } from './read-links.ts';
import { tag } from './markup.ts';
import type { XmlElement } from './xml.ts';

function waysOut(links: readonly Link[]): Map<ChartStep, number> {
  const counts = new Map<ChartStep, number>();
  for (const step of links.flatMap(({ from }) => from)) counts.set(step, (counts.get(step) ?? 0) + 1);
  return counts;
}

/** Takes out the steps that an export added for branches to wait in, unless someone has put them to use since. */
export function foldWaitingSteps(links: Link[], steps: Map<XmlElement, ChartStep>): Link[] {
  const ways = waysOut(links);
  const idle = new Set<ChartStep>();
  for (const [element, step] of steps) {
    const isBare = !step.actionST && !step.subChart && !step.importNotes;
    if (hasRole(element, 'arrived') && isBare && ways.get(step) === 1) idle.add(step);
  }
  const onward = new Map<ChartStep, ChartStep>();
  const kept = links.filter(({ element, from, to: [next, other], conditionST }) => {
    const isIntact = hasRole(element, 'join') && conditionST === undefined && from.every((step) => idle.has(step));
    if (!isIntact || !next || other) return true;
    for (const step of from) onward.set(step, next);
    return false;
  });
  for (const [element, step] of steps) if (onward.has(step)) steps.delete(element);
  const beyond = (step: ChartStep): ChartStep => {
    const passed = new Set([step]);
    for (const each of passed) passed.add(onward.get(each) ?? each);
    return [...passed].at(-1) ?? step;
  };
  return kept.map((link) => ({ ...link, to: link.to.map(beyond) }));
}

/** Afterwards each join leads to one step. Where it led to a choice or to new branches, `addStep` gives that step. */
export function separateJoins(links: Link[], addStep: () => ChartStep, pou: Pou): Link[] {
  const ways = waysOut(links);
  const groups = new Map<string, Link[]>();
  for (const link of links.filter(({ joins }) => joins)) {
    const key = pou.keep(JSON.stringify(link.from.map(({ name }) => name).sort()));
    if (!groups.get(key)?.push(link)) groups.set(key, [link]);
  }
  const added: Link[] = [];
  for (const group of groups.values()) {
    const [first] = group;
    if (!first) continue;
    const { from, to, conditionST = 'TRUE' } = first;
    const names = listOf(
      from.map(({ name }) => name),
      'and',
    );
    if (group.length > 1 || to.length > 1) {
      const step = addStep();
      pou.note(step, `This step was added for ${names} to meet in. Each of them is now left when its action ends.`);
      added.push({ ...first, element: tag('transition'), to: [step], conditionST: undefined, fork: undefined });
      for (const link of group) Object.assign(link, { from: [step], joins: false });
    } else if (to[0] && (conditionST.toUpperCase() !== 'TRUE' || from.some((step) => ways.get(step) !== 1))) {
      const here = 'Here each has that condition, and is left as soon as it holds. This step still waits for them all.';
      pou.note(to[0], `${names} were left together, by one transition. ${here}`);
    }
  }
  return [...links, ...added];
}

/** A divergence converges at the join that has a step of each of its branches above it. */
export function matchJoins(chart: Chart, joins: readonly Link[], pou: Pou): void {
  const graph = chartGraph(chart);
  const order = dominance(graph.initial ?? 0, (node) => targets(graph, node));
  const isIn = (head: number, { name }: ChartStep): boolean => order.dominates(head, graph.indexOf.get(name) ?? -1);
  const strays = new Map(joins.map((join) => [join, join.from]));
  const joinedSteps = joins.reduce((sum, { from }) => sum + from.length, 0);
  for (const [index, divergence] of (chart.divergences ?? []).entries()) {
    if (divergence.type !== 'Simultaneous') continue;
    const heads = graph.branchNodes[index] ?? [];
    pou.work(joinedSteps * heads.length);
    const join = joins.find(({ from }) => heads.every((head) => from.some((step) => isIn(head, step))));
    const start = chart.steps[graph.indexOf.get(divergence.from) ?? 0];
    if (join) {
      divergence.convergeAt = join.to[0]?.name;
      strays.set(
        join,
        (strays.get(join) ?? []).filter((step) => !heads.some((head) => isIn(head, step))),
      );
    } else if (start && divergence.convergeAt === undefined && !pou.ours)
      pou.note(start, 'The parallel branches after this step do not all meet in one place. Here they must.');
  }
  for (const [{ from, to }, left] of strays) {
    if (left.length === 0 || !to[0]) continue;
    const names = listOf(
      from.map(({ name }) => name),
      'and',
    );
    pou.note(
      to[0],
      `This step waited for all of ${names}, which are not the branches of one divergence. Here it does not.`,
    );
  }
}
