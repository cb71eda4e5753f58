import { expect, it } from 'vitest';
import { admit } from '../admission/index.ts';
import { writeDocument } from '../edit/write-back.ts';
import { coverageOf, finish, firstSetting, replaying, runScenario, runScenarios, tagsOf } from './index.ts';

const tank = (name) => `apiVersion: phaseline/v1
kind: Unit
metadata: { name: ${name} }
spec:
  class: tank
  controlModules: [{ name: V, tags: { CMD: { type: BOOL, writable: true } } }]
  cmRoles: { valve: V }
  simulation: {}
`;

const PLANT = `
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: weigh }
spec:
  cmRoles: [valve]
  outputs: [{ name: mass, type: REAL }]
  actionChart:
    initialStep: ask
    steps:
      - { name: ask, actionST: "WRITE('valve.CMD', TRUE); tare := 2; mass := PROMPT_VALUE('Mass', 0, 9) - tare;" }
---
apiVersion: phaseline/v1
kind: UnitProcedureTemplate
metadata: { name: twice }
spec:
  chart:
    initialStep: here
    steps:
      - { name: here, subChart: { initialStep: one, steps: [{ name: one, templateRef: weigh }] } }
      - { name: there, unit: b, templateRef: { kind: PhaseTemplate, name: weigh } }
    transitions: [{ from: here, to: there }]
---
${tank('a')}---
${tank('b')}`;

const documents = admit([{ file: 'plant.yaml', text: PLANT }]).documents.map(({ document }) => document!);
const subject = documents[1];

function play(script, setting = { unit: 'a' }) {
  return runScenario({ spec: { recipe: 'twice', ...setting, script } }, documents);
}

it('checks the current phase, outputs by their path, and the tags of every unit', () => {
  const { failure } = play([
    { expect: { active: [], children: { here: 'Idle' } } },
    { command: 'Start' },
    { answer: 5 },
    { advance: '3s' },
    { expect: { active: ['ask'], elapsed: { ask: 3 }, variables: { tare: 2 }, outputs: { 'here/one.mass': 3 } } },
    { set: { 'b/V.CMD': false } },
    { expect: { tags: { 'valve.CMD': true, 'a/V.CMD': true, 'b/valve.CMD': false } } },
  ]);
  expect(failure).toBeNull();
});

it.each([
  [{ expect: { children: { here: 'Running' } } }, 'the state of here is "Idle", expected "Running"'],
  [{ expect: { children: { one: 'Idle' } } }, 'the state of one is absent, expected "Idle"'],
  [{ set: { 'c/V.CMD': true } }, 'it was refused: no unit of this run has the tag c/V.CMD'],
])('%j fails', (verb, message) => {
  expect(play([verb]).failure).toEqual({ verb: 0, message });
});

it('a scenario fails with the errors of a template below its subject', () => {
  const scenario = writeDocument({
    apiVersion: 'phaseline/v1',
    kind: 'Scenario',
    metadata: { name: 'starts' },
    spec: { recipe: 'twice', script: [{ command: 'Start' }] },
  });
  const text = `${PLANT.replace('tare := 2', 'tare := ;')}---\n${scenario}`;
  const [report] = runScenarios(admit([{ file: 'plant.yaml', text }]));
  expect(report.errors.map(({ code }) => code)).toContain('st-syntax');
});

it('what is done to a batch by hand becomes a scenario that passes', () => {
  const stage = { subject, documents, setting: { unit: 'a' } };
  const { recording } = finish(replaying(stage, [{ command: 'Start' }, { answer: 5 }])).value;
  const scenario = recording.toScenario('recorded');
  expect(tagsOf(recording).map(({ path }) => path)).toEqual(['valve.CMD', 'b/valve.CMD']);
  expect(scenario.spec.script.at(-1).expect).toMatchObject({
    children: { here: 'Complete', there: 'Running' },
    tags: { 'valve.CMD': true, 'b/valve.CMD': true },
  });
  expect(admit([{ file: '', text: writeDocument(scenario) }], documents).problems).toEqual([]);
  expect(runScenario(scenario, documents).failure).toBeNull();
});

it('without a model, the first setting has the tags of every phase below', () => {
  expect(firstSetting(subject, documents)).toEqual({ tags: { 'valve.CMD': false } });
});

it('coverage counts the steps that started, inline ones too', () => {
  const parts = coverageOf(subject, [play([{ command: 'Start' }]).batch]);
  expect(parts.map(({ title, path, reached }) => [title, path.join('.'), reached])).toEqual([
    ['here', 'steps.0', true],
    ['here/one', 'steps.0.subChart.steps.0', true],
    ['there', 'steps.1', false],
  ]);
});
