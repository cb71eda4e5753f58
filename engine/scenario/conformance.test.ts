import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { admit } from '../admission/index.ts';
import { runScenario } from './index.ts';

function admitFolder(folder) {
  const root = join(import.meta.dirname, folder);
  const names = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.yaml'));
  return admit(names.map((file) => ({ file, text: readFileSync(join(root, file), 'utf8') })));
}

const examples = admitFolder('../../examples');

describe.each([
  ['conformance', admitFolder('fixtures')],
  ['examples', examples],
])('%s', (_, admission) => {
  const documents = admission.documents.map(({ document }) => document!);

  it('has no errors', () => {
    expect(admission.problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  });

  const scenarios = documents.filter((document) => document?.kind === 'Scenario');
  it.each(scenarios.map((scenario) => [scenario.metadata.name, scenario] as const))('%s', (_name, scenario) => {
    const direct = runScenario(scenario, documents);
    const stored = runScenario(scenario, documents, { throughJson: true });
    expect(direct.failure).toBeNull();
    expect(stored.failure).toBeNull();
    expect(stored.host!.journal).toEqual(direct.host!.journal);
    expect(stored.host!.status).toEqual(direct.host!.status);
  });
});

it('the examples have no warnings, and every phase among them has a scenario', () => {
  const documents = examples.documents.map(({ document }) => document!);
  const phases = documents.filter(({ kind }) => kind === 'PhaseTemplate').map(({ metadata }) => metadata.name);
  const tested = documents.flatMap((document) => (document.kind === 'Scenario' ? [document.spec.phase] : []));
  expect(examples.problems).toEqual([]);
  expect(new Set(tested)).toEqual(new Set(phases));
});
