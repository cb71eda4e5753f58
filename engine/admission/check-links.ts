/** Every name in a chart is a step's, and every step can be reached. A broken link is not also an unreachable step. */
import { spread, targets } from '../chart/structure-graph.ts';
import type { FieldPath } from '../documents/model.ts';
import { didYouMean, quote } from '../documents/spelling.ts';
import type { Level, OutlineChart, OutlineStep } from './outline.ts';
import type { Review } from './review.ts';

interface Link {
  name: string;
  path: FieldPath;
  role: 'initialStep' | 'from' | 'to' | 'convergeAt';
  /** For a `from`, the steps that it leads to. */
  onward?: string[];
}

/** Gives the names that are not steps of this level. */
export function checkLinks(level: Level, chart: OutlineChart, review: Review): string[] {
  const { indexOf } = level.structure.graph;
  const broken = new Map<string, Link[]>();
  for (const link of linksOf(level)) {
    if (indexOf.has(link.name)) continue;
    const links = broken.get(link.name) ?? [];
    broken.set(link.name, links);
    links.push(link);
  }
  const islands = new Islands(level);
  for (const { onward = [] } of [...broken.values()].flat()) for (const name of onward) islands.reach(name);
  for (const { spec } of level.steps) if (review.damage.mentions(spec.name)) islands.reach(spec.name);
  const nameless = indexOf.has('');
  let unexplained = (level.chart.divergences ?? []).filter(({ branches }) => branches.length < 2).length;
  for (const [name, links] of broken) {
    const leadsIn = links.some(({ role }) => role === 'to' || role === 'initialStep');
    const stranded = leadsIn ? review.nearest(name, islands.names()) : undefined;
    const meant = stranded ?? review.nearest(name, indexOf.keys());
    if (stranded !== undefined) islands.reach(stranded);
    // A short name is near to any other, so that says nothing about which step was meant.
    else if (leadsIn && (meant === undefined || name.length < 4)) unexplained++;
    if (!nameless && !review.damage.mentions(name)) reportBroken(name, links, meant, chart, review);
  }
  if (indexOf.has(level.chart.initialStep)) reportIslands(level, islands, unexplained + Number(nameless), review);
  return [...broken.keys()];
}

function* linksOf({ chart, path }: Level): Generator<Link> {
  const link = (role: Link['role'], name: string, place: FieldPath, onward?: string[]): Link => ({
    name,
    role,
    onward,
    path: [...path, ...place, role],
  });
  yield link('initialStep', chart.initialStep, []);
  for (const [index, { from, to }] of (chart.transitions ?? []).entries()) {
    yield link('from', from, ['transitions', index], [to]);
    yield link('to', to, ['transitions', index]);
  }
  for (const [index, { from, branches, convergeAt }] of (chart.divergences ?? []).entries()) {
    yield link(
      'from',
      from,
      ['divergences', index],
      branches.map(({ to }) => to),
    );
    for (const [branch, { to }] of branches.entries()) yield link('to', to, ['divergences', index, 'branches', branch]);
    if (convergeAt !== undefined) yield link('convergeAt', convergeAt, ['divergences', index]);
  }
}

/** Once for each name: when a step's own name is misspelt, all that refer to it are broken by that one slip. */
function reportBroken(
  name: string,
  links: Link[],
  meant: string | undefined,
  chart: OutlineChart,
  review: Review,
): void {
  const [first] = links;
  if (!first) return;
  const isInitial = first.role === 'initialStep';
  const elsewhere = chart.scope.steps.has(name);
  const subject = isInitial ? `The initial step ${quote(name)}` : quote(name);
  const uses = links.length > 1 ? ` (it is named ${links.length} times)` : '';
  review.report({
    code: isInitial ? 'initial-step-missing' : 'unknown-step',
    message: `${subject} is ${elsewhere ? 'across a sub-chart border' : 'not a step of this chart'}${uses}`,
    hint: elsewhere
      ? 'A sub-chart is entered at its initialStep, and left by a transition from its enclosing step.'
      : (didYouMean(meant) ?? 'Add the step, or name one of those under steps.'),
    path: first.path,
  });
}

/** Once for each group of steps that hang together, at its head. The first few are put down to broken links. */
function reportIslands(level: Level, islands: Islands, excused: number, review: Review): void {
  const { incoming, indexOf } = level.structure.graph;
  const hasWayIn = ({ spec }: OutlineStep): boolean => (incoming[indexOf.get(spec.name) ?? 0] ?? []).length > 0;
  let excuses = excused;
  for (const { spec, path } of [...level.steps.filter((step) => !hasWayIn(step)), ...level.steps.filter(hasWayIn)]) {
    const others = islands.reach(spec.name) - 1;
    if (others < 0 || excuses-- > 0) continue;
    const after = others === 0 ? '' : `, nor to the ${others === 1 ? 'step' : `${others} steps`} after it`;
    review.report({
      code: 'unreachable-step',
      message: `No path leads from the initial step to ${quote(spec.name)}${after}`,
      hint: 'Add a transition to it, or remove it.',
      path: [...path, 'name'],
    });
  }
}

/** The steps that nothing is yet known to lead to. */
class Islands {
  readonly #level: Level;
  readonly #reached = new Set<number>();
  /** A Simultaneous divergence is meant to lead to its `convergeAt`; whether it does is a matter of its shape. */
  readonly #convergences = new Map<number, number[]>();

  constructor(level: Level) {
    this.#level = level;
    const { indexOf, branchNodes } = level.structure.graph;
    for (const [index, { convergeAt }] of (level.chart.divergences ?? []).entries()) {
      const [head] = branchNodes[index] ?? [];
      const join = convergeAt === undefined ? undefined : indexOf.get(convergeAt);
      if (head !== undefined && join !== undefined) this.#convergences.set(head, [join]);
    }
    this.reach(level.chart.initialStep);
  }

  *names(): Generator<string> {
    for (const [name, index] of this.#level.structure.graph.indexOf) if (!this.#reached.has(index)) yield name;
  }

  /** Takes a step as reached, with all that follow it. Gives how many steps that adds. */
  reach(name: string): number {
    const { graph } = this.#level.structure;
    const start = graph.indexOf.get(name);
    let added = 0;
    const next = (node: number): number[] => {
      if (node < this.#level.steps.length) added++;
      return [...targets(graph, node), ...(this.#convergences.get(node) ?? [])];
    };
    if (start !== undefined) spread([start], next, this.#reached);
    return added;
  }
}
