/** Copying and pasting. A copy travels as the YAML of a phase, or of a recipe, that has only that chart. */
import { analyseStructure } from '../../chart/structure.ts';
import { API_VERSION, type Chart, type Document, type FieldPath } from '../../documents/model.ts';
import { quote } from '../../documents/spelling.ts';
import type { Verdict } from '../../verdict.ts';
import { readDraft } from '../draft.ts';
import { decline } from '../edit.ts';
import { writeDocument } from '../write-back.ts';
import { fragmentOf, ledTo, looseEnds, safeStepsOf } from './fragment.ts';
import { endsOf, merged, spliced } from './insert.ts';
import { allSteps, NEW_STEP, stepNamer } from './names.ts';
import { isLinkable, reshape, siteOf, type Site, type StructureEdit } from './site.ts';
import { withStepsRenamed } from './step-references.ts';
import { isBare, redirect, soleTransition, withLinks, withoutSteps, withSteps } from './ways.ts';

/** Whether a copy was made above the phase. */
export function standsForChildren(copied: Chart): boolean {
  return allSteps(copied).some(({ templateRef, phaseTemplateRef }) => (templateRef ?? phaseTemplateRef) !== undefined);
}

export function copy(document: Document, paths: readonly FieldPath[]): Verdict<Chart> {
  const sites = paths.flatMap((path) => siteOf(document, path) ?? []);
  const chart = sites[0]?.chart;
  const chosen = new Set(
    sites.flatMap((site) => (site.step && isLinkable(site.chart, site.step) ? site.step.name : [])),
  );
  if (!chart || chosen.size === 0) return decline('Select a step first');
  const fragment = fragmentOf(chart, chosen);
  const isWhole =
    fragment.divergences?.every(({ type, convergeAt }) => type === 'Selective' || convergeAt !== undefined) ?? true;
  if (isWhole && analyseStructure(fragment).faults.length === 0) return { ok: true, value: fragment };
  return decline('Select the whole of each Simultaneous branch, or leave out the step above the bar');
}

/** The exits lead to a new step, `landing`, which stays only where no one transition leads on from it. */
function grafted(site: Site, fragment: Chart, landing: string): Chart {
  const exits = fragment.transitions?.filter(({ to }) => to === landing) ?? [];
  const inner = withLinks(
    fragment,
    fragment.transitions?.filter(({ to }) => to !== landing),
    fragment.divergences,
  );
  const onlyLeadOn =
    exits.every((exit) => isBare(exit) && soleTransition(fragment, exit.from)) &&
    endsOf(inner).every((end) => exits.some(({ from }) => from === end));
  if (exits.length === 0 || onlyLeadOn) return spliced(site, inner);
  const opened = spliced(site, { initialStep: landing, steps: [{ name: landing }] });
  const chart = merged(redirect(opened, landing, fragment.initialStep), fragment, 'before', landing);
  const next = soleTransition(chart, landing);
  return next ? withoutSteps(redirect(chart, landing, next.to), [landing]) : chart;
}

/** Where `insertStep` would put a step. Names that are taken change, and `.T` and `.X` in the copy follow. */
export function paste(document: Document, at: FieldPath, copied: Chart): Verdict<StructureEdit> {
  return reshape(document, at, (site) => {
    if (standsForChildren(copied))
      return decline('What was copied names templates, which the steps of this chart cannot');
    if (endsOf(copied).length === 0) return decline('What was copied has no initial step');
    const { exits, ties } = looseEnds(copied);
    const here = new Set(site.chart.steps.map(({ name }) => name));
    const missing = [...new Set(ties.map(({ to }) => to))].filter((name) => !here.has(name));
    const standIns = missing.map((name) => ({ name }));
    const whole = withSteps(copied, standIns, 'after');
    const fresh = stepNamer(site.root);
    const names = new Map(allSteps(whole).map(({ name }) => [name, fresh(name)]));
    const landing = fresh(NEW_STEP);
    const renamed = withStepsRenamed(whole, names);
    const renamedExits = renamed.transitions?.filter((_, index) =>
      exits.some((each) => each === copied.transitions?.[index]),
    );
    const fragment = ledTo(renamed, renamedExits ?? [], landing);
    const chart = grafted(site, fragment, landing);
    // Safe steps are listed last, as a new one is.
    const safe = safeStepsOf(fragment);
    const steps = chart.steps.toSorted((a, b) => Number(safe.has(a.name)) - Number(safe.has(b.name)));
    const empty = new Intl.ListFormat('en').format(missing.map((name) => quote(names.get(name) ?? name)));
    const note = empty ? `An interlock led to a step that is not here. Fill in ${empty}, added empty` : undefined;
    return { chart: { ...chart, steps }, select: fragment.initialStep, note };
  });
}

/** Puts a copy after the last of the steps. */
export function duplicate(document: Document, paths: readonly FieldPath[]): Verdict<StructureEdit> {
  const copied = copy(document, paths);
  if (!copied.ok) return copied;
  const last = looseEnds(copied.value).exits.at(-1)?.from ?? endsOf(copied.value).at(-1);
  const at = paths.find((path) => siteOf(document, path)?.step?.name === last) ?? paths.at(-1) ?? [];
  return paste(document, at, copied.value);
}

export function writeCopied(copied: Chart): string {
  const envelope = { apiVersion: API_VERSION, metadata: { name: 'copied-steps' } } as const;
  return writeDocument(
    standsForChildren(copied)
      ? { ...envelope, kind: 'Recipe', spec: { procedure: copied } }
      : { ...envelope, kind: 'PhaseTemplate', spec: { actionChart: copied } },
  );
}

export function readCopied(text: string): Verdict<Chart> {
  const { document } = readDraft(text, [], { comments: true });
  if (document?.kind === 'Recipe') return { ok: true, value: document.spec.procedure };
  if (document?.kind !== 'PhaseTemplate') return decline('The clipboard holds no steps');
  return { ok: true, value: document.spec.actionChart };
}
