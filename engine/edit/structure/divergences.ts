import { spread, targets } from '../../chart/structure-graph.ts';
import { analyseStructure } from '../../chart/structure.ts';
import type { Chart, ChartDivergence, Document, FieldPath } from '../../documents/model.ts';
import type { Verdict } from '../../verdict.ts';
import { decline, getAt, setAt } from '../edit.ts';
import { namer, NEW_STEP, stepNamer } from './names.ts';
import { reshape, type Site, type StructureEdit } from './site.ts';
import {
  compact,
  guardOf,
  handOver,
  isConditional,
  soleTransition,
  waysOf,
  withSteps,
  withTransitions,
  type Guard,
  type Way,
} from './ways.ts';

/** Two branches of a step each. They meet at the next step if that is this step's alone, and else at a new one. */
export function addDivergence(
  document: Document,
  at: FieldPath,
  type: ChartDivergence['type'],
): Verdict<StructureEdit> {
  return reshape(document, at, (site) => {
    const { root, chart, step, way } = site;
    const from = step?.name ?? way?.from;
    const sole = from === undefined ? undefined : soleTransition(chart, from);
    if (from === undefined || (way && sole?.path.join() !== way.path.join())) return decline('Select a step first');
    const name = stepNamer(root);
    const heads = [name(NEW_STEP), name(NEW_STEP)];
    const isOwn = (to: string) =>
      to !== chart.initialStep && waysOf(chart).filter((each) => each.to === to).length === 1;
    const next = sole && isOwn(sole.to) ? sole.to : undefined;
    const convergeAt = next ?? name(NEW_STEP);
    const added = (next === undefined ? [...heads, convergeAt] : heads).map((each) => ({ name: each }));
    const cleared = sole ? setAt(chart, sole.path, undefined) : handOver(chart, from, convergeAt);
    const grown = withTransitions(withSteps(cleared, added, 'after', from), [
      ...heads.map((head) => ({ from: head, to: convergeAt })),
      ...(sole && next === undefined ? [{ from: convergeAt, to: sole.to }] : []),
    ]);
    const together: ChartDivergence = compact({
      name: namer(chart.divergences)('split'),
      type: 'Simultaneous',
      from,
      description: sole?.description,
      ...guardOf(sole ?? {}),
      branches: heads.map((to) => ({ to })),
      convergeAt,
    });
    const path = ['divergences', chart.divergences?.length ?? 0];
    if (type === 'Simultaneous') return { chart: setAt(grown, path, together), select: path };
    const shared = isConditional(together) ? 'Both branches have the same condition' : 'Neither branch has a condition';
    const note = `${shared}, so the second never runs: tell them apart`;
    return { chart: setAt(grown, path, selective(together)), select: path, note };
  });
}

/** The one that is selected, or whose branch is, or that the selected step opens or else begins a branch of. */
function nearestDivergence({
  chart,
  step,
  divergence,
}: Site): { divergence: ChartDivergence; path: FieldPath } | undefined {
  const all = chart.divergences ?? [];
  const found =
    divergence ??
    all.find(({ from }) => from === step?.name) ??
    all.find(({ branches }) => branches.some(({ to }) => to === step?.name));
  return found && { divergence: found, path: ['divergences', all.indexOf(found)] };
}

/** Last, but before a final "otherwise", behind which it would never be tried. */
export function newBranchIndex({ branches }: ChartDivergence): number {
  const last = branches.at(-1);
  return last && !isConditional(last) && branches.some(isConditional) ? branches.length - 1 : branches.length;
}

export function addBranch(document: Document, at: FieldPath): Verdict<StructureEdit> {
  return reshape(document, at, (site) => {
    const found = nearestDivergence(site);
    if (!found) return decline('Select a divergence first');
    const { divergence, path } = found;
    const name = stepNamer(site.root)(NEW_STEP);
    const meeting = divergence.convergeAt ?? meetingPoint(site.chart, divergence);
    const branches = divergence.branches.toSpliced(newBranchIndex(divergence), 0, { to: name });
    const grown = withSteps(setAt(site.chart, [...path, 'branches'], branches), [{ name }], 'before', meeting);
    return {
      chart: meeting === undefined ? grown : withTransitions(grown, [{ from: name, to: meeting }]),
      select: name,
    };
  });
}

/** The nearest step that every branch leads to. */
export function meetingPoint(chart: Chart, { from, branches }: ChartDivergence): string | undefined {
  const { graph } = analyseStructure(chart);
  const top = graph.indexOf.get(from);
  const [first = [], ...others] = branches.map(({ to }) =>
    spread([graph.indexOf.get(to) ?? -1], (node) =>
      node === top ? [] : targets(graph, node, (edge) => !edge.interlock),
    ),
  );
  const common = [...first].find((node) => node !== top && others.every((reached) => reached.has(node)));
  return chart.steps[common ?? -1]?.name;
}

function selective(divergence: ChartDivergence): ChartDivergence {
  const branches = divergence.branches.map((branch) => ({ to: branch.to, ...guardOf(divergence), ...guardOf(branch) }));
  return compact({ ...divergence, type: 'Selective', conditionST: undefined, priority: undefined, branches });
}

function conditionsOf(guards: readonly Guard[]): string[] {
  return [...new Set(guards.filter(isConditional).map(({ conditionST = '' }) => conditionST.trim()))];
}

/** A line comment would swallow the closing bracket. */
function bracketed(condition: string): string {
  const bare = condition.replace(/;(?=\s*(?:\/\/[^\n']*)?$)/, '');
  return bare.includes('//') ? `(${bare}\n)` : `(${bare})`;
}

/** No condition is lost: the bar's goes to every branch, and the branches' are joined by OR above the bar. */
export function flipDivergence(document: Document, at: FieldPath): Verdict<StructureEdit> {
  return reshape(document, at, (site) => {
    const found = nearestDivergence(site);
    if (!found) return decline('Select a divergence first');
    const { divergence, path } = found;
    if (divergence.type === 'Simultaneous') {
      const note = isConditional(divergence)
        ? 'Every branch now has the condition of the bar: tell them apart'
        : undefined;
      return { chart: setAt(site.chart, path, selective(divergence)), select: path, note };
    }
    const convergeAt = divergence.convergeAt ?? meetingPoint(site.chart, divergence);
    if (convergeAt === undefined)
      return decline('Simultaneous branches must meet again. Connect them to one step first');
    const conditions = conditionsOf([divergence, ...divergence.branches]);
    const priorities = divergence.branches.map(({ priority = 0 }) => priority);
    const earliest = priorities.length > 0 ? Math.min(...priorities) : 0;
    const flipped = compact({
      ...divergence,
      type: 'Simultaneous',
      conditionST: conditions.length > 1 ? conditions.map(bracketed).join(' OR ') : conditions[0],
      priority: earliest === 0 ? undefined : earliest,
      branches: divergence.branches.map(({ to }) => ({ to })),
      convergeAt,
    });
    const note = conditions.length > 0 ? `All branches now start together when ${flipped.conditionST}` : undefined;
    return { chart: setAt(site.chart, path, flipped), select: path, note };
  });
}

/** Swaps a branch, or one of a step's several transitions, with its neighbour in the order in which they are tried. */
export function moveBranch(document: Document, at: FieldPath, side: 'earlier' | 'later'): Verdict<StructureEdit> {
  return reshape(document, at, ({ chart, step, way: selected }) => {
    const ways = waysOf(chart);
    const way = selected ?? ways.find(({ kind, to }) => kind !== 'transition' && to === step?.name);
    if (!way) return decline('Select a branch first');
    const list = ({ path, from, interlock }: Way): string => [path.slice(0, -1), from, Boolean(interlock)].join();
    const siblings = ways
      .filter((each) => list(each) === list(way))
      .sort((a, b) => (a.priority ?? 0) - (b.priority ?? 0));
    const other =
      siblings[siblings.findIndex(({ path }) => path.join() === way.path.join()) + (side === 'earlier' ? -1 : 1)];
    if (!other) return decline(`There is no ${side} branch`);
    const placed = (each: Chart, moved: Way, { path, priority }: Way): Chart => {
      const put = setAt(each, path, getAt(chart, moved.path));
      return setAt(put, [...path, 'priority'], priority);
    };
    return { chart: placed(placed(chart, way, other), other, way), select: step?.name ?? other.path };
  });
}
