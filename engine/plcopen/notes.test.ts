import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { problems } from '../admission/testing/documents.ts';
import { remove } from '../edit/structure/index.ts';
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
