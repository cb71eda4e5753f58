import type { Chart } from '../../documents/model.ts';
import { setAt } from '../edit.ts';
import { allSteps } from './names.ts';
import type { Reshaped } from './site.ts';

export function inheritedNote(goneStep: string, note: string): string {
  return `Of the step ${goneStep}, which is gone: ${note}`;
}

/** Only the author resolves a note, and it may be about more than its step. So the heir gets it, or else the first step. */
export function withNotesKept(before: Chart, chart: Chart, heirName: Reshaped['select']): Chart {
  const left = new Set(allSteps(chart).flatMap(({ importNotes = [] }) => importNotes));
  const orphans = allSteps(before).flatMap(({ name, importNotes = [] }) =>
    importNotes.flatMap((note) => (left.has(note) ? [] : inheritedNote(name, note))),
  );
  if (orphans.length === 0) return chart;
  const heir = Math.max(
    0,
    chart.steps.findIndex(({ name }) => name === heirName),
  );
  return setAt(chart, ['steps', heir, 'importNotes'], [...(chart.steps[heir]?.importNotes ?? []), ...orphans]);
}
