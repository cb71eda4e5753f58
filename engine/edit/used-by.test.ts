import { expect, test } from 'vitest';
import { admitted, document, phase, scenario, unit } from '../admission/testing/documents.ts';
import type { DocumentKind } from '../documents/model.ts';
import { blankDocument } from './blank.ts';
import { setAt } from './edit.ts';
import { neededBy, usedBy } from './used-by.ts';

const usesOf = usedBy([
  setAt(blankDocument('PhaseTemplate', 'dose'), ['spec', 'cmRoles'], ['inlet', 'pump']),
  setAt(blankDocument('PhaseTemplate', 'odd'), ['spec', 'cmRoles'], ['constructor']),
  setAt(blankDocument('Unit', 'tank'), ['spec', 'cmRoles'], { inlet: 'skid/valve', pump: 'skid/pump', own: 'tank/x' }),
  setAt(blankDocument('Unit', 'skid'), ['spec', 'cmRoles'], { pump: 'pump' }),
  setAt(blankDocument('Scenario', 'dose', 'dose'), ['spec', 'unit'], 'tank'),
]);
const uses = (kind: DocumentKind, name: string) =>
  usesOf(kind, name).map((use) => `${use.kind} ${use.name} ${use.how}`);

test('a phase is used by its scenarios, and by units that have all its roles', () => {
  expect(uses('PhaseTemplate', 'dose')).toEqual(['Unit tank fits', 'Scenario dose tests']);
  expect(uses('PhaseTemplate', 'odd')).toEqual([]);
  expect(uses('Scenario', 'dose')).toEqual([]);
});

test('a unit is used by phases that fit, scenarios on it, and other units that reach into it', () => {
  expect(uses('Unit', 'tank')).toEqual(['PhaseTemplate dose fits', 'Scenario dose tests']);
  expect(uses('Unit', 'skid')).toEqual(['Unit tank reaches']);
});

test('a template is used by the documents whose steps name it, and a recipe needs all that is below it', () => {
  const library = admitted(
    document(
      'Recipe',
      'r',
      'procedure: { initialStep: a, steps: [{ name: a, unit: u, subChart: { initialStep: b, steps: [{ name: b, templateRef: o }] } }] }',
    ),
    document(
      'OperationTemplate',
      'o',
      'chart: { initialStep: a, steps: [{ name: a, templateRef: p }, { name: b, templateRef: p }], transitions: [{ from: a, to: b }] }',
    ),
    ...['p', 'o'].map((name) => phase('actionChart: { initialStep: a, steps: [{ name: a }] }', name)),
    unit('class: tank\nsimulation: {}'),
    scenario('recipe: o\nscript: [{ command: Start }]'),
  );
  expect(usedBy(library)('OperationTemplate', 'o')).toContainEqual({ how: 'tests', kind: 'Scenario', name: 's' });
  const runBy = (kind: DocumentKind, name: string) =>
    usedBy(library)(kind, name).flatMap((use) => (use.how === 'runs' ? use.name : []));
  expect([
    runBy('PhaseTemplate', 'p'),
    runBy('PhaseTemplate', 'o'),
    runBy('OperationTemplate', 'o'),
    runBy('Unit', 'u'),
  ]).toEqual([['o'], [], ['r'], ['r']]);
  const needed = library.slice(0, 1).flatMap((recipe) => neededBy(recipe, library));
  expect(needed.map(({ kind, metadata }) => `${kind} ${metadata.name}`)).toEqual([
    'Unit u',
    'OperationTemplate o',
    'PhaseTemplate p',
  ]);
});
