/** A step's name wherever a chart uses it: in its links, and before `.T` and `.X` in its ST. */
import type { Chart } from '../../documents/model.ts';
import { tokenize } from '../../st/syntax/lexer.ts';
import type { Token } from '../../st/syntax/token.ts';
import { compact, type Guard } from './ways.ts';

function references(text: string): Token[] {
  return tokenize(text).filter(
    ({ kind }, index, tokens) =>
      kind === 'name' &&
      tokens[index - 1]?.kind !== '.' &&
      tokens[index + 1]?.kind === '.' &&
      /^[TX]$/i.test(String(tokens[index + 2]?.value)),
  );
}

/** In lower case, as ST ignores it. */
export function stepsTimedIn(text: string): string[] {
  return references(text).map(({ value }) => String(value).toLowerCase());
}

/** All at once, in sub-charts too, so that one's new name may be another's old one. */
export function withStepsRenamed(whole: Chart, names: ReadonlyMap<string, string>): Chart {
  const changed = new Map(
    [...names].filter(([old, name]) => old !== name).map(([old, name]) => [old.toLowerCase(), name]),
  );
  const named = (name: string): string => names.get(name) ?? name;
  const st = (text: string | undefined): string | undefined =>
    text &&
    references(text).reduceRight((each, { start, end, value }) => {
      const name = changed.get(String(value).toLowerCase());
      return name === undefined ? each : each.slice(0, start) + name + each.slice(end);
    }, text);
  const way = <Link extends Guard & { to: string }>(link: Link): Link =>
    compact({ ...link, to: named(link.to), conditionST: st(link.conditionST) });
  const renamed = ({ initialStep, steps, transitions, divergences }: Chart): Chart =>
    compact({
      initialStep: named(initialStep),
      steps: steps.map((step) =>
        compact({
          ...step,
          name: named(step.name),
          actionST: st(step.actionST),
          subChart: step.subChart && renamed(step.subChart),
        }),
      ),
      transitions: transitions?.map((each) => ({ ...way(each), from: named(each.from) })),
      divergences: divergences?.map((each) =>
        compact({
          ...each,
          from: named(each.from),
          conditionST: st(each.conditionST),
          branches: each.branches.map(way),
          convergeAt: each.convergeAt && named(each.convergeAt),
        }),
      ),
    });
  return renamed(whole);
}
