import fc from 'fast-check';
import { expect, it } from 'vitest';
import { admit } from '../admission/index.ts';
import { structuredCharts } from '../edit/testing/charts.ts';
import { writeDocument } from '../edit/write-back.ts';
import { stageOf } from '../phase/testing/drive.ts';
import { phaseOf, stepTraits, verbs } from '../phase/testing/generated.ts';
import { finish, replaying, runScenario } from './index.ts';

const SOAK = `
cmRoles: [valve]
outputs: [{ name: third, type: REAL }]
actionChart:
  initialStep: ask
  steps:
    - { name: ask, actionST: "PROMPT('Ready?'); WRITE('valve.CMD', TRUE); third := 0.1 + 0.2;" }
    - { name: soak, actionST: "MESSAGE('Soaking');" }
    - { name: done }
  transitions:
    - { from: ask, to: soak }
    - { from: soak, to: done, conditionST: soak.T >= 90 }
`;

const VALVE = `
class: tank
controlModules: [{ name: V, tags: { CMD: { type: BOOL, writable: true } } }]
cmRoles: { valve: V }
simulation: {}
`;

const MODELLED = `
class: tank
controlModules:
  - name: T
    tags: { A: { type: BOOL }, B: { type: BOOL }, HH: { type: BOOL }, OUT: { type: BOOL, writable: true } }
cmRoles: { t: T }
simulation:
  modelST: |
    VAR s : REAL; END_VAR
    s := s + SCAN_SECONDS; IF s > 2 THEN s := 0; WRITE('T.A', NOT READ('T.A')); END_IF;
`;

function replay({ phase, units, setting }, script = []) {
  const replayed = finish(replaying({ subject: phase, documents: units, setting }, script));
  if (!replayed.ok) throw new Error(replayed.message);
  return replayed.value;
}

function soaking(setting = {}) {
  return replay(stageOf(SOAK, setting), [{ command: 'Start' }, { answer: true }]).recording;
}

it('merges the time between two deeds, records a refusal as expected, and ends on a check', () => {
  const recording = soaking();
  finish(recording.scanning(1));
  finish(recording.scanning(14));
  expect(recording.request({ command: 'Restart' }).ok).toBe(false);
  recording.cutPower(660_000);
  expect(recording.toScenario('cut').spec).toEqual({
    phase: 'subject',
    script: [
      { command: 'Start' },
      { answer: true },
      { advance: '1s500ms' },
      { command: 'Restart', refused: true },
      { outage: '11m' },
      {
        expect: {
          state: 'Held',
          active: ['soak'],
          tags: { 'valve.CMD': true },
          outputs: { third: 0.3 },
          messages: ['Soaking'],
          alarms: ['control-gap'],
          controlGap: { verdict: 'Hold', seconds: 660 },
        },
      },
    ],
  });
});

it('makes one check of a moment, however often it is asked', () => {
  const recording = soaking();
  recording.addCheck();
  recording.addCheck();
  expect(recording.toScenario('once').spec.script).toHaveLength(3);
});

it.each([0, '250ms'])('does not lengthen a written advance of %s', (advance) => {
  const { recording } = replay(stageOf(SOAK), [{ advance }]);
  finish(recording.scanning(1));
  expect(recording.script).toEqual([{ advance }, { advance: '100ms' }]);
});

it('goes on to the very scan of the next change, and says when there is none', () => {
  const recording = soaking();
  expect(finish(recording.untilChange(100))).toBe(false);
  expect(finish(recording.untilChange(36_000))).toBe(true);
  expect(recording.script.at(-1)).toEqual({ advance: '1m30s' });
  expect(recording.host.run.state).toBe('Complete');
});

it('leaves out a value that the tag cannot hold', () => {
  const recording = soaking({ unit: 'tank', units: { tank: VALVE } });
  const before = structuredClone(recording.host.run);
  expect(recording.setTag('valve.CMD', 7)).toMatchObject({ ok: false, message: expect.stringContaining('BOOL') });
  expect(recording.script).toHaveLength(2);
  expect(recording.host.run).toEqual(before);
});

it.each([{ expect: { state: 'Held' } }, { command: 'Resume' }])('a replay stops just before %j', (verb) => {
  const stage = stageOf(SOAK);
  const { recording, failure } = replay(stage, [{ command: 'Start' }, verb, { answer: true }]);
  expect(failure?.verb).toBe(1);
  expect(recording.script).toEqual([{ command: 'Start' }]);
  expect(recording.host.journal).toEqual(replay(stage, recording.script).recording.host.journal);
});

const deeds = fc.oneof(
  { weight: 3, arbitrary: verbs },
  fc.record({ scans: fc.integer({ min: 1, max: 80 }), leftOffAfter: fc.integer({ min: 1, max: 40 }) }),
  fc.constantFrom({ untilChange: 200 }, { check: true }),
);

function doByHand(recording, deed) {
  if ('scans' in deed) {
    const work = recording.scanning(deed.scans);
    for (let slice = 0; slice < deed.leftOffAfter; slice++) work.next();
  } else if ('advance' in deed) finish(recording.scanning(deed.advance * 10));
  else if ('untilChange' in deed) finish(recording.untilChange(deed.untilChange));
  else if ('check' in deed) recording.addCheck();
  else if ('outage' in deed) recording.cutPower(deed.outage * 1_000);
  else if ('set' in deed) for (const [path, value] of Object.entries(deed.set)) recording.setTag(path, value);
  else if ('reachable' in deed) for (const path of deed.reachable) recording.setReachable(path, true);
  else if ('unreachable' in deed) for (const path of deed.unreachable) recording.setReachable(path, false);
  else recording.request(deed);
}

it('whatever is done by hand, the scenario that is written gives exactly the same run', () => {
  const plants = fc.constantFrom({ writeDelay: 0 }, { writeDelay: 0.4 }, { unit: 'tank', units: { tank: MODELLED } });
  const traitLists = fc.array(stepTraits, { minLength: 1, maxLength: 5 });
  const deedLists = fc.array(deeds, { minLength: 15, maxLength: 40 });
  fc.assert(
    fc.property(structuredCharts, traitLists, plants, deedLists, (chart, traits, plant, done) => {
      const stage = stageOf(phaseOf(chart, traits, ["READ('t.A')", 'TRUE', "READ('t.B')"]), {
        tags: { 't.A': true, 't.B': false, 't.HH': false },
        services: { 'skid/flush': { after: 2 } },
        ...plant,
      });
      const { recording } = replay(stage, [{ command: 'Start' }]);
      for (const deed of done) doByHand(recording, deed);

      const known = [stage.phase, ...stage.units];
      const text = writeDocument(recording.toScenario('recorded'));
      const { problems, documents } = admit([{ file: 'recorded.yaml', text }], known);
      expect(problems).toEqual([]);
      const { failure, host } = runScenario(documents[0].document, known);
      expect(failure).toBeNull();
      expect(host.journal).toEqual(recording.host.journal);
      expect(host.run).toEqual(recording.host.run);
      expect(recording.script.some((verb, at, all) => 'advance' in verb && 'advance' in (all[at + 1] ?? {}))).toBe(
        false,
      );
    }),
    { seed: 20_260_102, numRuns: 100 },
  );
});
