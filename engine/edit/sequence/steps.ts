/** The gestures above the phase. Each keeps the drawing a chain in the order that runs, and adds no error. */
import { checkDocument } from '../../admission/check-document.ts';
import { ownSteps } from '../../admission/element-tree.ts';
import { allowsSubChart, childKinds, rootChartOf, type ChildName } from '../../documents/levels.ts';
import type { ChartStep, Composite, FieldPath, TemplateRef } from '../../documents/model.ts';
import { quote } from '../../documents/spelling.ts';
import type { Verdict } from '../../verdict.ts';
import { decline, getAt, setAt } from '../edit.ts';
import { nounOf } from '../kinds.ts';
import { siteOf, type Site, type StructureEdit } from '../structure/site.ts';
import { childParameters, withNoneWanting, withoutLeftovers, type Desk } from './bindings.ts';
import { chained, isChain } from './chain.ts';
import { childNamer } from './names.ts';
import { sameName } from './references.ts';

export type Side = 'before' | 'after';

const GONE = decline('That is no longer in the chart');

/** The first error of a code that there are more of than before. A draft's own errors are not held against an edit. */
function newError({ document, known }: Desk, after: Composite): string | undefined {
  const errorsIn = (each: Composite) => checkDocument(each, known).filter(({ severity }) => severity === 'error');
  const found = errorsIn(after);
  const old = found.length > 0 ? errorsIn(document) : [];
  const count = (errors: typeof found, code: string): number => errors.filter((each) => each.code === code).length;
  const more = new Set(
    [...new Set(found.map(({ code }) => code))].filter((code) => count(found, code) > count(old, code)),
  );
  const messages = new Set(old.map(({ message }) => message));
  const suspects = found.filter(({ code }) => more.has(code));
  return (suspects.find(({ message }) => !messages.has(message)) ?? suspects[0])?.message;
}

function settle(desk: Desk, changed: Composite, select: FieldPath, notes: string[] = []): Verdict<StructureEdit> {
  const document = withoutLeftovers(desk, changed);
  const error = newError(desk, document);
  if (error) return decline(`That would cause an error: ${error}`);
  const had = new Set(desk.document.spec.parameters?.map(({ name }) => name));
  const passedUp = (document.spec.parameters ?? []).flatMap(({ name }) => (had.has(name) ? [] : quote(name)));
  const said =
    passedUp.length > 0
      ? [...notes, `Passed up to this ${nounOf(document.kind)}, for want of a default: ${passedUp.join(', ')}`]
      : notes;
  return { ok: true, value: { document, select, note: said.join('. ') || undefined } };
}

function redrawn({ chart }: Site): string[] {
  return isChain(chart) ? [] : ['The drawing is now the order that runs, without branches or conditions'];
}

function resequence(desk: Desk, site: Site, steps: ChartStep[], selected: number): Verdict<StructureEdit> {
  const document = setAt(desk.document, site.path, chained(steps, site.chart));
  return settle(desk, document, [...site.path, 'steps', selected], redrawn(site));
}

/** The paths of a step and of all the steps inside it. */
export function pathsWithin({ subChart }: ChartStep, path: FieldPath): FieldPath[] {
  return [
    path,
    ...(subChart?.steps ?? []).flatMap((step, index) => pathsWithin(step, [...path, 'subChart', 'steps', index])),
  ];
}

/** The path of the step of that name, in the chart or any of its sub-charts. */
export function stepNamed(document: Composite, name: string | null): FieldPath | null {
  return ownSteps(document).find(({ spec }) => spec.name === name)?.path ?? null;
}

/** Beside the selected step, on the selected link, or else at the end. `mend` sees each new step in its place. */
export function insert(
  desk: Desk,
  site: Site,
  added: ChartStep[],
  side: Side,
  mend: (document: Composite, stepPath: FieldPath) => Composite = (document) => document,
): Verdict<StructureEdit> {
  const { steps } = site.chart;
  const beside = site.step ? steps.indexOf(site.step) : steps.findIndex(({ name }) => name === site.way?.from);
  const index = beside < 0 ? steps.length : beside + Number(side === 'after' || !site.step);
  const placed = setAt(desk.document, site.path, chained(steps.toSpliced(index, 0, ...added), site.chart));
  const document = added
    .flatMap((step, offset) => pathsWithin(step, [...site.path, 'steps', index + offset]))
    .reduce((next, path) => withNoneWanting({ ...desk, document: mend(next, path) }, path), placed);
  return settle(desk, document, [...site.path, 'steps', index], redrawn(site));
}

/** A bare name where that says the same. */
export function refTo(document: Composite, path: FieldPath, { kind, name }: ChildName): TemplateRef {
  return childKinds(document, path)[0] === kind ? name : { kind, name };
}

export function addChild(desk: Desk, at: FieldPath, child: ChildName, side: Side): Verdict<StructureEdit> {
  const site = siteOf(desk.document, at);
  if (!site) return GONE;
  const step = { name: childNamer(site.root)(child.name), templateRef: refTo(desk.document, site.path, child) };
  return insert(desk, site, [step], side);
}

/** A step with a sub-chart of its own, whose first step names `child`. */
export function addInline(desk: Desk, at: FieldPath, child: ChildName): Verdict<StructureEdit> {
  const site = siteOf(desk.document, at);
  if (!site) return GONE;
  if (!allowsSubChart(desk.document, site.path))
    return decline('These steps are phases, and there is no level below them');
  const fresh = childNamer(site.root);
  const first = { name: fresh(child.name), templateRef: refTo(desk.document, [...site.path, 'subChart'], child) };
  const [kind = child.kind] = childKinds(desk.document, site.path);
  return insert(desk, site, [{ name: fresh(nounOf(kind)), subChart: chained([first]) }], 'after');
}

/** The step keeps the values of those parameters that the other template has too, with the same type and unit. */
export function setChild(desk: Desk, stepPath: FieldPath, child: ChildName): Verdict<StructureEdit> {
  const step = siteOf(desk.document, stepPath)?.step;
  if (!step) return GONE;
  const { phaseTemplateRef: _old, subChart, parameters = {}, ...rest } = step;
  const named = setAt(desk.document, stepPath, { ...rest, templateRef: refTo(desk.document, stepPath, child) });
  const [before, after] = [desk.document, named].map((document) => childParameters({ ...desk, document }, stepPath));
  const carried = Object.entries(parameters).filter(([name]) => {
    const [old, next] = [before, after].map((list) => list?.find((each) => sameName(each.name, name)));
    return next && (!old || (old.type === next.type && old.unit === next.unit));
  });
  const bound = setAt(named, [...stepPath, 'parameters'], carried.length > 0 ? Object.fromEntries(carried) : undefined);
  const dropped = Object.keys(parameters).filter((name) => !carried.some(([kept]) => kept === name));
  const gone = [...(subChart ? ['the inline sub-chart'] : []), ...dropped.map((name) => `the value of ${quote(name)}`)];
  const notes = gone.length > 0 ? [`Removed: ${gone.join(', ')}`] : [];
  return settle(desk, withNoneWanting({ ...desk, document: bound }, stepPath), stepPath, notes);
}

/** The selected steps, in the order that they run, and the chart that they are in. */
export function chosenSteps(
  document: Composite,
  paths: readonly FieldPath[],
): Verdict<{ site: Site; steps: ChartStep[] }> {
  const site = paths[0] && siteOf(document, paths[0]);
  const chosen = new Set(paths.map((path) => getAt(document, path)));
  const steps = site?.chart.steps.filter((step) => chosen.has(step)) ?? [];
  return site && steps.length > 0 ? { ok: true, value: { site, steps } } : decline('Select a step first');
}

export function removeChildren(desk: Desk, paths: readonly FieldPath[]): Verdict<StructureEdit> {
  const chosen = chosenSteps(desk.document, paths);
  if (!chosen.ok) return chosen;
  const { site, steps } = chosen.value;
  const left = site.chart.steps.filter((step) => !steps.includes(step));
  if (left.length === 0) return decline('A chart needs a step. Add the next one first, or change its template');
  const first = site.chart.steps.findIndex((step) => step === steps[0]);
  return resequence(desk, site, left, Math.min(first, left.length - 1));
}

export function moveChild(desk: Desk, stepPath: FieldPath, way: 'earlier' | 'later'): Verdict<StructureEdit> {
  const site = siteOf(desk.document, stepPath);
  if (!site?.step) return decline('Select a step first');
  const { steps } = site.chart;
  const from = steps.indexOf(site.step);
  const to = way === 'earlier' ? from - 1 : from + 1;
  if (!(to in steps)) return decline(`It runs ${way === 'earlier' ? 'first' : 'last'} already`);
  return resequence(desk, site, steps.toSpliced(from, 1).toSpliced(to, 0, site.step), to);
}

/** A blank document, with `child` as its one step. */
export function startedWith({ document, known }: Desk, child: ChildName): Composite {
  const { path } = rootChartOf(document);
  const step = { name: childNamer(chained([]))(child.name), templateRef: refTo(document, path, child) };
  return withNoneWanting({ document: setAt(document, path, chained([step])), known }, [...path, 'steps', 0]);
}
