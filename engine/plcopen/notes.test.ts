import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { problems } from '../admission/testing/documents.ts';
import { remove, removeSubChart } from '../edit/structure/index.ts';
import { writeDocument } from '../edit/write-back.ts';
import { accepted } from '../testing/accepted.ts';
import { has, imported, phaseOf } from './testing/files.ts';

test('deleting a step resolves none of its notes', () => {
  const { text, notes } = imported(readFileSync(new URL('fixtures/kettle.xml', import.meta.url), 'utf8'));
  const { document } = accepted(remove(phaseOf(text), [['spec', 'actionChart', 'steps', 1]]));
  const standing = problems(writeDocument(document)).flatMap(({ code, message }) =>
    code === 'import-note' ? message : [],
  );
  expect(standing).toHaveLength(notes.length);
  expect(standing).toEqual(expect.arrayContaining(has('Of the step Fill, which is gone: Litres was an input')));
});

test('removing a sub-chart hands its notes to the step that had it', () => {
  const subChart = { initialStep: 'inner', steps: [{ name: 'inner', importNotes: ['It was stored'] }] };
  const actionChart = { initialStep: 'first', steps: [{ name: 'first' }, { name: 'outer', subChart }] };
  const phase = { apiVersion: 'phaseline/v1', kind: 'PhaseTemplate', metadata: { name: 'p' }, spec: { actionChart } };
  const { document } = accepted(removeSubChart(phase, ['spec', 'actionChart', 'steps', 1]));
  expect(document.spec.actionChart.steps).toEqual([
    { name: 'first' },
    { name: 'outer', importNotes: ['Of the step inner, which is gone: It was stored'] },
  ]);
});
