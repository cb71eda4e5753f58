/** Whole charts and sub-charts. */
import type { Document, FieldPath } from '../../documents/model.ts';
import type { Verdict } from '../../verdict.ts';
import { chartFieldsOf, type ChartField } from '../chart-path.ts';
import { decline, getAt, setAt } from '../edit.ts';
import { withNotesKept } from './import-notes.ts';
import { NEW_STEP, stepNamer } from './names.ts';
import { reshape, type StructureEdit } from './site.ts';

export function createChart(document: Document, name: ChartField): Verdict<StructureEdit> {
  const path = ['spec', name];
  if (!chartFieldsOf(document).includes(name) || getAt(document, path))
    return decline('That chart cannot be created here');
  const chart = { initialStep: 'step_1', steps: [{ name: 'step_1' }] };
  return { ok: true, value: { document: setAt(document, path, chart), select: [...path, 'steps', 0] } };
}

export function removeChart(document: Document, name: ChartField): Verdict<StructureEdit> {
  if (name === 'actionChart') return decline('A phase needs its action chart');
  if (!getAt(document, ['spec', name])) return decline('There is no such chart');
  return { ok: true, value: { document: setAt(document, ['spec', name], undefined), select: null } };
}

/** Selects its one step, which opens it. */
export function addSubChart(document: Document, at: FieldPath): Verdict<StructureEdit> {
  return reshape(document, at, ({ root, chart, step, element }) => {
    if (!step || !element) return decline('Select a step first');
    if (step.subChart) return decline('This step has a sub-chart already');
    const name = stepNamer(root)(NEW_STEP);
    const path = [...element, 'subChart'];
    return { chart: setAt(chart, path, { initialStep: name, steps: [{ name }] }), select: [...path, 'steps', 0] };
  });
}

export function removeSubChart(document: Document, at: FieldPath): Verdict<StructureEdit> {
  return reshape(document, at, ({ chart, step, element }) =>
    step?.subChart && element
      ? { chart: withNotesKept(chart, setAt(chart, [...element, 'subChart'], undefined), step.name), select: element }
      : decline('Select a step that has a sub-chart first'),
  );
}
