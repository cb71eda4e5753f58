/** A cut takes out exactly what its copy holds, or is refused. */
import type { Chart, Document, FieldPath } from '../../documents/model.ts';
import { quote } from '../../documents/spelling.ts';
import type { Refusal, Verdict } from '../../verdict.ts';
import { decline, setAt } from '../edit.ts';
import { copy } from './clipboard.ts';
import { safeStepsOf } from './fragment.ts';
import { isLinkable, settle, siteOf, type Reshaped, type StructureEdit } from './site.ts';
import { isBare, soleTransition, waysOf, waysOut, withoutSteps } from './ways.ts';

export interface Cut {
  copied: Chart;
  edit: StructureEdit;
}

/** It selects the place where a paste puts the steps back. */
function lifted(chart: Chart, copied: Chart): Reshaped | Refusal {
  const names = new Set(copied.steps.map(({ name }) => name));
  const twin = chart.steps.find((step) => names.has(step.name) && !isLinkable(chart, step));
  if (twin) return decline(`Two steps are named ${quote(twin.name)}. Rename one first`);
  const ways = waysOf(chart);

  const entries = ways.filter(({ from, to }) => !names.has(from) && names.has(to));
  const trip = entries.find(({ interlock }) => interlock);
  if (trip)
    return decline(`A cut would lose the interlock from ${quote(trip.from)}. Redirect it first, or copy instead`);
  const isFirst = names.has(chart.initialStep);
  const [entry] = entries;
  const extra = entries[isFirst ? 0 : 1];
  if (extra)
    return decline(
      `A cut keeps one way in, and would lose the one from ${quote(extra.from)} to ${quote(extra.to)}. Copy instead`,
    );

  const safe = safeStepsOf(copied);
  const leaving = ways.filter(({ from, to, interlock }) => names.has(from) && !names.has(to) && !interlock);
  const next = leaving.find(({ from }) => !safe.has(from))?.to;
  const rival = leaving.find(({ kind, from, to }) => kind !== 'transition' || (!safe.has(from) && to !== next));
  if (rival)
    return decline(
      `A cut keeps one way out, and would lose the one from ${quote(rival.from)} to ${quote(rival.to)}. Copy instead`,
    );
  // The empty step that stands in for a convergence is the copy's own.
  const taken = new Set(copied.steps.flatMap((step) => (chart.steps.includes(step) ? step.name : [])));
  const split = chart.divergences?.find(({ from, convergeAt = from }) => taken.has(from) !== taken.has(convergeAt));
  if (split) return decline(`A cut would split ${quote(split.name)}. Select it from the step above to where it meets`);

  const without = (each: Chart): Chart => withoutSteps(each, [...names]);
  if (!entry) {
    const initialStep = isFirst ? next : chart.initialStep;
    if (initialStep === undefined) return decline('A chart needs at least one step');
    return { chart: without({ ...chart, initialStep }), select: initialStep };
  }
  const isSole = soleTransition(chart, entry.from) !== undefined;
  if (next === undefined) {
    if (isSole && isBare(entry)) return { chart: without(chart), select: entry.from };
    return decline(`A cut would lose the way into ${quote(entry.to)}. Add a step after these first, or copy instead`);
  }
  const healed = without(setAt(chart, [...entry.path, 'to'], next));
  const place = waysOut(chart, entry.from).findIndex(({ to }) => to === entry.to);
  return { chart: healed, select: isSole ? entry.from : (waysOut(healed, entry.from)[place]?.path ?? null) };
}

export function cut(document: Document, paths: readonly FieldPath[]): Verdict<Cut> {
  const copied = copy(document, paths);
  if (!copied.ok) return copied;
  const site = siteOf(document, paths[0] ?? []);
  if (!site) return decline('That is no longer in the chart');
  const result = lifted(site.chart, copied.value);
  if ('ok' in result) return result;
  const edit = settle(site, { ...result, note: `Cut ${listed(copied.value)}` });
  return edit.ok ? { ok: true, value: { copied: copied.value, edit: edit.value } } : edit;
}

function listed({ steps }: Chart): string {
  return steps.length > 3
    ? `${steps.length} steps`
    : new Intl.ListFormat('en').format(steps.map(({ name }) => quote(name)));
}
