import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ERROR_CODES, WARNING_CODES } from '../documents/problem.ts';
import { admit } from './index.ts';

const read = (path: string): string => readFileSync(new URL(path, import.meta.url), 'utf8');
const { documents } = admit([{ file: 'conformance.yaml', text: read('fixtures/conformance.yaml') }]);
const cases = documents.map(({ name, problems }) => ({
  name,
  expected: name?.split('--')[0] ?? '',
  all: problems.map(({ code }): string => code),
  errors: problems.filter(({ severity }) => severity === 'error').map(({ code }) => code),
}));
const among = (codes: readonly string[]) => cases.filter(({ expected }) => codes.includes(expected));

test.each(among(['clean']))('$name has no problem', ({ all }) => {
  expect(all).toEqual([]);
});

test.each(among(ERROR_CODES))('$name has that one error', ({ expected, errors }) => {
  expect(errors).toEqual([expected]);
});

test.each(among(WARNING_CODES))('$name has that warning and no error', ({ expected, all, errors }) => {
  expect(all).toContain(expected);
  expect(errors).toEqual([]);
});

const QUIET = WARNING_CODES.map((code) => `quiet-${code}`);

test.each(among(QUIET))('$name has neither that warning nor an error', ({ expected, all, errors }) => {
  expect(all).not.toContain(expected.replace('quiet-', ''));
  expect(errors).toEqual([]);
});

test('every case is read, and is of one of those sorts', () => {
  expect(among(['clean', ...ERROR_CODES, ...WARNING_CODES, ...QUIET])).toHaveLength(
    read('fixtures/conformance.yaml').split('\n---\n').length,
  );
});

test('the manual has an entry for each problem code, and for no other', () => {
  const entries = [...read('../../docs/problems.md').matchAll(/^### `(.+)`$/gm)].map(([, code]) => code);
  expect(new Set(entries)).toEqual(new Set([...ERROR_CODES, ...WARNING_CODES]));
});

test('the examples on the pages about documents and recipes have no problem', () => {
  const pages = read('../../docs/documents.md') + read('../../docs/recipes.md');
  const blocks = [...pages.matchAll(/^```yaml\n(apiVersion.*?)^```/gms)];
  const admission = admit(blocks.map(([, text = ''], index) => ({ file: `example-${index}`, text })));
  expect(admission.documents.map(({ kind }) => kind)).toEqual(['PhaseTemplate', 'Unit', 'OperationTemplate', 'Recipe']);
  expect(admission.problems).toEqual([]);
});
