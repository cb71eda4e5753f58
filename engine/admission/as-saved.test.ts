/** One plant, as people and their editors save it. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readDraft } from '../edit/draft.ts';
import { runScenarios } from '../scenario/index.ts';
import { admit } from './index.ts';
import { codes, phase, problems, wording } from './testing/documents.ts';

const CLEAN = readFileSync(new URL('fixtures/accented.yaml', import.meta.url), 'utf8');
const decomposed = (text: string): string => text.normalize('NFD');

function outcome(...texts: string[]) {
  const admission = admit(texts.map((text, index) => ({ file: `${index}.yaml`, text })));
  return {
    problems: admission.problems.map(({ message, hint }) => `${message} ${hint}`),
    failures: Array.from(runScenarios(admission), ({ failure }) => failure?.message),
    documents: admission.documents.map(({ document }) => document),
  };
}

const PASSES = { problems: [], failures: [undefined] };

test.each<[string, (text: string) => string]>([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['CR', (text) => text.replaceAll('\n', '\r')],
  ['a byte-order mark on each of the files that were joined', (text) => text.replace(/^apiVersion/gm, '\uFEFF$&')],
  ['accents decomposed where names are declared', (text) => text.replace(/- name: (?:quantité|démarrer)/g, decomposed)],
  [
    'enums in capitals',
    (text) => text.replace(/(?<=(?:kind|onControlGap|state|command): ).*/g, (v) => v.toUpperCase()),
  ],
  ['types in small letters', (text) => text.replace(/(?<=type: ).*/g, (type) => type.toLowerCase())],
  ['empty values', (text) => text.replace('  cmRoles: [', "  holdWhen:\n  timeoutSeconds: ''\n  functionsST: ~\n$&")],
])('with %s it is the same, in a file and in the editor', (_name, save) => {
  const [saved, [phase = '']] = [save(CLEAN), CLEAN.split('---\n')];
  expect(saved).not.toBe(CLEAN);
  expect(outcome(saved)).toEqual({ ...outcome(CLEAN), ...PASSES });
  expect(readDraft(save(phase))).toEqual(readDraft(phase));
});

test('with every number and boolean in quotes it runs the same', () => {
  expect(outcome(CLEAN.replace(/(?<=: )(?:[\d.]+|true)$/gm, '"$&"'))).toMatchObject(PASSES);
});

test('with every accent decomposed it runs the same, and keeps its names', () => {
  const { documents, ...result } = outcome(decomposed(CLEAN));
  expect(result).toEqual(PASSES);
  expect(documents[0]?.metadata.name).toBe(decomposed('préparer'));
});

test.each(['préparer', 'réacteur', 'entrée', 'DÉBIT', 'quantité', 'démarrer', 'Terminé'])(
  'where two files spell %s differently, the message says how',
  (word) => {
    const border = CLEAN.lastIndexOf('---\n');
    const found = outcome(CLEAN.slice(0, border), CLEAN.slice(border).replaceAll(word, decomposed));
    expect(found.problems[0] ?? found.failures[0]).toContain('accents as separate characters');
  },
);

test('the scenario in a JSON list that does not parse fails, and does not vanish', () => {
  const list = JSON.stringify(outcome(CLEAN).documents, null, 2);
  expect(outcome(list)).toMatchObject(PASSES);
  expect(outcome(`// Exported\n${list}`).failures).toEqual([expect.stringContaining('0.yaml:1:1')]);
});

test('what comes along from a web page is named', () => {
  expect(problems(`\`\`\`yaml\n${CLEAN}`)[0]?.message).toContain('code fence');
  expect(wording(CLEAN.replace('apiVersion: ', 'apiVersion:\u00A0'))).toContain('no-break space');
});

const acting = (code: string): string =>
  phase(
    `actionChart:\n  initialStep: a\n  steps:\n    - name: a\n      actionST: ${code.replaceAll('\n', '\n        ')}`,
  );

test.each(['>\nx := 1; // first\nx := 2;', '\nx := 1; // first\nx := 2;', '"x := 1; // first\nx := 2;"'])(
  'code that YAML folds into a comment is warned of: %j',
  (code) => expect(wording(acting(code))).toContain('takes in the line below'),
);

test.each([
  '|\nx := 1; // first\nx := 2;',
  '>\nx := 1; // first\n// of two\n\nx := 2; // last',
  ">\nMESSAGE('opc.tcp://plc'); (* a // b *)\nx := 2;",
  'x := 1; # the first',
])('and code that loses nothing is not: %j', (code) => expect(codes(acting(code))).toEqual([]));

test('a string that YAML cuts at a # is said to be', () => {
  expect(problems(acting("MESSAGE('Lot #A');")).map(({ message }) => message)).toContainEqual(
    expect.stringContaining(`YAML takes "#A');" for a comment`),
  );
});
