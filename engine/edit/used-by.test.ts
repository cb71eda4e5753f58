import { expect, test } from 'vitest';
import type { DocumentKind } from '../documents/model.ts';
import { blankDocument } from './blank.ts';
import { setAt } from './edit.ts';
import { usedBy } from './used-by.ts';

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
