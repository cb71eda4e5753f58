/** Above the phase `steps` is the order that runs, and the drawing is one chain that follows it. */
import type { Chart, ChartStep, ChartTransition } from '../../documents/model.ts';
import { setAt } from '../edit.ts';
import { waysOf } from '../structure/ways.ts';

function isPlain({ interlock, conditionST = '' }: ChartTransition): boolean {
  return !interlock && /^\s*(?:true)?\s*$/i.test(conditionST);
}

/** A transition that already links two neighbours stays, with its description and comments. */
export function chained(steps: ChartStep[], old?: Chart): Chart {
  const plain = new Map(old?.transitions?.filter(isPlain).map((each) => [each.from, each]));
  const transitions = steps.flatMap(({ name: to }, index) => {
    const from = steps[index - 1]?.name;
    if (from === undefined) return [];
    const kept = plain.get(from);
    return kept?.to === to ? kept : { from, to };
  });
  const chart = { initialStep: steps[0]?.name ?? '', steps };
  return setAt(chart, ['transitions'], transitions.length > 0 ? transitions : undefined);
}

export function isChain(chart: Chart): boolean {
  const { initialStep, transitions = [] } = chained(chart.steps, chart);
  const drawn = new Set(chart.transitions);
  const isSame = drawn.size === transitions.length && transitions.every((each) => drawn.has(each));
  return isSame && initialStep === chart.initialStep && !chart.divergences?.length;
}

/** Each step after all that lead to it, loops aside, and one branch after another. Any that nothing leads to come last. */
export function drawnOrder(chart: Chart): ChartStep[] {
  const next = new Map<string, string[]>();
  for (const { from, to } of waysOf(chart)) if (!next.get(from)?.push(to)) next.set(from, [to]);
  const seen = new Set([chart.initialStep]);
  const trail = [chart.initialStep];
  const left: string[] = [];
  for (let name = trail.at(-1); name !== undefined; name = trail.at(-1)) {
    const to = next.get(name)?.pop();
    if (to === undefined) left.push(...trail.splice(-1));
    else if (!seen.has(to)) trail.push(to);
    if (to !== undefined) seen.add(to);
  }
  const ranks = new Map(left.toReversed().map((name, rank) => [name, rank]));
  const rankOf = ({ name }: ChartStep): number => ranks.get(name) ?? ranks.size;
  return chart.steps.toSorted((a, b) => rankOf(a) - rankOf(b));
}
