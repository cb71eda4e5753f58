/** The `{ from }` values of a document above the phase, and the renaming that they follow. */
import { checkDocument } from '../../admission/check-document.ts';
import { rootChartOf, stepsAlong } from '../../documents/levels.ts';
import type { Chart, Composite, FieldPath } from '../../documents/model.ts';
import { quote } from '../../documents/spelling.ts';
import { whyNotIdentifier } from '../../st/service/rename.ts';
import type { Verdict } from '../../verdict.ts';
import { startsWith } from '../chart-path.ts';
import { decline, getAt, setAt, type Edit } from '../edit.ts';
import { linksOf } from '../rename.ts';
import { allSteps } from '../structure/names.ts';
import { siteOf } from '../structure/site.ts';

export interface Reference {
  /** Of the parameter's value, from the chart. */
  path: FieldPath;
  from: string;
}

export function referencesIn({ steps }: Chart, within: FieldPath = []): Reference[] {
  return steps.flatMap(({ parameters = {}, subChart }, index) => [
    ...Object.entries(parameters).flatMap(([name, value]) =>
      typeof value === 'object' ? { path: [...within, 'steps', index, 'parameters', name], from: value.from } : [],
    ),
    ...(subChart ? referencesIn(subChart, [...within, 'steps', index, 'subChart']) : []),
  ]);
}

export function withReferences(chart: Chart, change: (from: string) => string): Chart {
  return referencesIn(chart).reduce((next, { path, from }) => setAt(next, [...path, 'from'], change(from)), chart);
}

function rereferenced(document: Composite, change: (from: string) => string): Composite {
  const { chart, path } = rootChartOf(document);
  return setAt(document, path, withReferences(chart, change));
}

/** Whether `from` is an output of the element at this step path, or of one below it. */
export function isOutputOf(from: string, stepPath: string): boolean {
  return from.startsWith(`${stepPath}/`) || from.startsWith(`${stepPath}.`);
}

/** What a reference to an output of a step in the chart at `chartPath` starts with. */
export function prefixOf(document: Composite, chartPath: FieldPath): string {
  return stepsAlong(document, chartPath)
    .map(({ name }) => `${name}/`)
    .join('');
}

export function renameChild(document: Composite, stepPath: FieldPath, name: string): Verdict<Edit> {
  const site = siteOf(document, stepPath);
  if (!site?.step) return decline('There is no such step');
  const { step, chart, path, root } = site;
  const isTaken = allSteps(root).some((other) => other !== step && other.name === name);
  if (isTaken) return decline(`There is already a step named ${quote(name)}`);
  const named = setAt(document, [...stepPath, 'name'], name);
  const flaw = checkDocument(named, []).find(
    (each) => each.code === 'invalid-step-name' && startsWith(each.path, [...stepPath, 'name']),
  );
  if (flaw) return decline(flaw.message);
  // Of two steps with one name, the links and references belong to the first.
  if (chart.steps.find((each) => each.name === step.name) !== step) return { ok: true, value: { document: named } };
  const links = linksOf({ chart, path }).filter((link) => getAt(document, link) === step.name);
  const linked = links.reduce((next, link) => setAt(next, link, name), named);
  const prefix = prefixOf(document, path);
  const old = prefix + step.name;
  const follow = (from: string): string => (isOutputOf(from, old) ? prefix + name + from.slice(old.length) : from);
  return { ok: true, value: { document: rereferenced(linked, follow) } };
}

export function sameName(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

export function renameParameter(document: Composite, index: number, name: string): Verdict<Edit> {
  const { parameters = [] } = document.spec;
  const old = parameters[index]?.name;
  if (old === undefined) return decline('There is no such parameter');
  const isTaken = parameters.some((other, at) => at !== index && sameName(other.name, name));
  const why = isTaken ? `There is already a parameter named ${quote(name)}` : whyNotIdentifier(name);
  if (why) return decline(why);
  const named = setAt(document, ['spec', 'parameters', index, 'name'], name);
  const isFirst = parameters.findIndex((each) => sameName(each.name, old)) === index;
  return {
    ok: true,
    value: { document: rereferenced(named, (from) => (isFirst && sameName(from, old) ? name : from)) },
  };
}
