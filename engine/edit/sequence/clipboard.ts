/** Copies of steps above the phase. They mean the same at any level, and in any document. */
import { sourcesFor } from '../../admission/index.ts';
import { childOf } from '../../documents/levels.ts';
import type { Chart, ChartStep, Composite, FieldPath } from '../../documents/model.ts';
import type { Verdict } from '../../verdict.ts';
import { removeEntry } from '../declarations.ts';
import { decline, setAt } from '../edit.ts';
import { standsForChildren } from '../structure/clipboard.ts';
import { allSteps } from '../structure/names.ts';
import { siteOf, type StructureEdit } from '../structure/site.ts';
import type { Desk } from './bindings.ts';
import { chained } from './chain.ts';
import { childNamer } from './names.ts';
import { isOutputOf, prefixOf, sameName, withReferences } from './references.ts';
import { chosenSteps, insert, pathsWithin, refTo } from './steps.ts';

/** Starts a reference to an output of a step that is in the copy too. */
const INSIDE = './';

export function copyChildren(document: Composite, paths: readonly FieldPath[]): Verdict<Chart> {
  const chosen = chosenSteps(document, paths);
  if (!chosen.ok) return chosen;
  const { site, steps } = chosen.value;
  const explicit = steps.map((step) => {
    const path = [...site.path, 'steps', site.chart.steps.indexOf(step)];
    return pathsWithin(step, []).reduce((next, inner) => {
      const named = setAt(next, [...inner, 'templateRef'], childOf(document, [...path, ...inner]) ?? undefined);
      return setAt(named, [...inner, 'phaseTemplateRef'], undefined);
    }, step);
  });
  const prefix = prefixOf(document, site.path);
  const marked = (from: string): string =>
    steps.some(({ name }) => isOutputOf(from, prefix + name)) ? INSIDE + from.slice(prefix.length) : from;
  return { ok: true, value: withReferences(chained(explicit), marked) };
}

function renamed(steps: readonly ChartStep[], names: ReadonlyMap<string, string>): ChartStep[] {
  return steps.map((step) => ({
    ...step,
    name: names.get(step.name) ?? step.name,
    ...(step.subChart && { subChart: chained(renamed(step.subChart.steps, names)) }),
  }));
}

/** Only the steps that the copy itself holds were renamed, and not those inside their templates. */
function followed(from: string, steps: readonly ChartStep[] | undefined, names: ReadonlyMap<string, string>): string {
  const step = steps?.find(({ name }) => isOutputOf(from, name));
  if (!step) return from;
  const end = step.name.length;
  return `${names.get(step.name)}${from[end]}${followed(from.slice(end + 1), step.subChart?.steps, names)}`;
}

/** A value that comes from something which is not there at its new place is left out, and the note says so. */
export function pasteChildren(desk: Desk, at: FieldPath, copied: Chart | null): Verdict<StructureEdit> {
  const site = siteOf(desk.document, at);
  if (!site || !copied || !standsForChildren(copied))
    return decline('The clipboard holds no steps that name a template');
  const fresh = childNamer(site.root);
  const names = new Map(allSteps(copied).map(({ name }) => [name, fresh(name)]));
  const prefix = prefixOf(desk.document, site.path);
  const { steps } = withReferences(copied, (from) =>
    from.startsWith(INSIDE) ? prefix + followed(from.slice(INSIDE.length), copied.steps, names) : from,
  );
  const lost = new Set<string>();
  const verdict = insert(desk, site, renamed(steps, names), 'after', (document, path) => {
    const child = childOf(document, path);
    const sources = sourcesFor(document, path, desk.known);
    let next = setAt(document, [...path, 'templateRef'], child ? refTo(document, path, child) : undefined);
    for (const [name, value] of Object.entries(siteOf(document, path)?.step?.parameters ?? {})) {
      if (typeof value !== 'object' || sources.some(({ from }) => sameName(from, value.from))) continue;
      lost.add(`${name} from ${value.from}`);
      next = removeEntry(next, [...path, 'parameters', name]);
    }
    return next;
  });
  if (!verdict.ok || lost.size === 0) return verdict;
  const note = [`Not to be had here: ${[...lost].join(', ')}`, verdict.value.note ?? []].flat().join('. ');
  return { ok: true, value: { ...verdict.value, note } };
}

/** Puts a copy after the last of the steps. */
export function duplicateChildren(desk: Desk, paths: readonly FieldPath[]): Verdict<StructureEdit> {
  const copied = copyChildren(desk.document, paths);
  const last = paths.toSorted((a, b) => Number(a.at(-1)) - Number(b.at(-1))).at(-1) ?? [];
  return copied.ok ? pasteChildren(desk, last, copied.value) : copied;
}
