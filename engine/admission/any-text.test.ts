import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isComposite } from '../documents/levels.ts';
import { propertyRuns } from '../testing/property-runs.ts';
import { admit, planBatch, planPhase, planUnit } from './index.ts';
import { damaged, grammaticalYaml, junk, shapedDocuments } from './testing/arbitrary-text.ts';

const read = (path: string): string => readFileSync(new URL(path, import.meta.url), 'utf8');
const SAMPLES = [
  ...read('fixtures/conformance.yaml').split('---\n'),
  ...(read('../../docs/documents.md').match(/^apiVersion.*?(?=^```)/gms) ?? []),
  read('../../server/testing/rig.yaml') + '---\n' + read('../../server/testing/recipes.yaml'),
];

/** Gives the number of documents that were admitted. */
function expectProblemsOrPlans(text: string): number {
  const lines = text.split(/\r\n?|\n/);
  const { problems, documents } = admit([{ file: 'f', text }]);
  expect(problems.filter(({ line, column }) => column > (lines[line - 1]?.length ?? -1) + 1)).toEqual([]);
  const sound = documents.flatMap((each) => (each.admitted && each.document) || []);
  // A template that one names may be among those refused.
  const composites = sound.length === documents.length ? sound.filter(isComposite) : [];
  for (const document of composites) expect(planBatch(document, sound, null)).toMatchObject({ ok: true });
  for (const document of sound) {
    if (document.kind !== 'Unit' && document.kind !== 'PhaseTemplate') continue;
    const plan = document.kind === 'Unit' ? planUnit(document) : planPhase(document, null);
    expect(JSON.parse(JSON.stringify(plan))).toStrictEqual(plan);
    expect(plan).not.toMatchObject({ ok: false });
  }
  return sound.length;
}

test.each<[string, fc.Arbitrary<string>, number, boolean]>([
  [
    'raw text',
    fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.json(),
      fc.array(junk).map((parts) => parts.join('')),
    ),
    1_000,
    false,
  ],
  ['any YAML', grammaticalYaml, 1_000, false],
  ['anything that the schemas take', shapedDocuments, 400, true],
  ['a damaged document', damaged(SAMPLES), 1_200, true],
])('%s gives problems that lie in it, or documents that can be planned', (_, texts, runs, someAreAdmitted) => {
  let admitted = 0;
  fc.assert(
    fc.property(texts, (text) => void (admitted += expectProblemsOrPlans(text))),
    propertyRuns(runs),
  );
  expect(admitted > 0).toBe(someAreAdmitted);
});

test.each(['omap', 'pairs'])("YAML 1.1's !!%s is refused", (tag) => {
  const { problems } = admit([{ file: 'f', text: `%YAML 1.1\n---\n!!${tag} [a: 1]` }]);
  expect(problems).toMatchObject([{ code: 'yaml-syntax' }]);
});
