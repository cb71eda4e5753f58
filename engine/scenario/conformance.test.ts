import { describe, expect, it } from 'vitest';
import { isSubject, partsOf, runScenario, subjectOf } from './index.ts';
import { admitFolder } from './testing/folders.ts';

const examples = admitFolder('examples');

describe.each([
  ['conformance', admitFolder('engine/scenario/fixtures')],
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
    expect((stored.host ?? stored.batch)!.journal).toEqual((direct.host ?? direct.batch)!.journal);
    expect((stored.host ?? stored.batch)!.status).toEqual((direct.host ?? direct.batch)!.status);
  });
});

it('the examples have no warnings, and a scenario runs every phase and template among them', () => {
  const documents = examples.documents.map(({ document }) => document!);
  const scenarios = documents.filter((document) => document.kind === 'Scenario');
  const tested = new Set(scenarios.flatMap(({ spec }) => partsOf(subjectOf(spec, documents)!, documents)));
  expect(examples.problems).toEqual([]);
  expect(documents.filter((document) => isSubject(document) && !tested.has(document))).toEqual([]);
});
