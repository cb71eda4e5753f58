import { expect, test } from 'vitest';
import { admit } from '../admission/index.ts';
import { blankDocument, duplicateText } from './blank.ts';
import { writeDocument } from './write-back.ts';

test.each(['fresh', '007', 'true'])('new documents named %s are admitted as they are', (name) => {
  const blanks = (['PhaseTemplate', 'Unit', 'Scenario'] as const).map((kind) => blankDocument(kind, name));
  const { documents } = admit(blanks.map((blank) => ({ file: '', text: writeDocument(blank) })));
  expect(documents).toMatchObject(blanks.map((document) => ({ document, admitted: true })));
});

test('a duplicate differs in its name alone', () => {
  const text = (name: string) =>
    `# The old tank\napiVersion: phaseline/v1\nkind: Unit\nmetadata: { name: ${name} } # tank\nspec:\n  class: tank\n`;
  expect(duplicateText(text('tank'), 'vat')).toBe(text('vat'));
});
