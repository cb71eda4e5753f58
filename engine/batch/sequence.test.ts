import { describe, expect, test } from 'vitest';
import { LIMITS } from '../limits.ts';
import { phaseAt } from './index.ts';
import { doing, Floor, inRow } from './testing/floor.ts';

const PHASES = {
  'PhaseTemplate/wait': doing("MESSAGE('waiting'); WAIT(10);"),
  'PhaseTemplate/nothing': doing(''),
  'PhaseTemplate/drive': doing("WRITE('v.CMD', TRUE); WAIT(10);", { cmRoles: ['v'] }),
  'PhaseTemplate/ask': doing("PROMPT('Ready?');"),
  'PhaseTemplate/assay': doing(
    "found := AWAIT_RESULT('assay', 0, 100, '%'); IF found > 0 THEN titre := found; END_IF;",
    {
      outputs: [{ name: 'titre', type: 'REAL' }],
    },
  ),
  'PhaseTemplate/dose': doing("MESSAGE(CONCAT('dosing ', amount));", {
    parameters: [{ name: 'amount', type: 'REAL', default: 1, maxValue: 50 }],
  }),
  'PhaseTemplate/guarded': doing('WAIT(1);', {
    cmRoles: ['v'],
    holdWhen: [{ conditionST: "READ('v.HH')", reason: 'High level' }],
  }),
};

function floorOf(phases, spec = {}) {
  const steps = phases.map((phase, index) => (typeof phase === 'string' ? { name: 'abc'[index], phase } : phase));
  return new Floor({ ...PHASES, 'Recipe/subject': { ...spec, procedure: inRow(...steps) } });
}

function started(phases, spec?) {
  const floor = floorOf(phases, spec);
  return { floor, batch: floor.start('subject') };
}

const result = (value, more = {}) => ({ kind: 'result', name: 'assay', value, unit: '%', provenance: 'lab', ...more });
const DOSING = ['assay', { name: 'b', phase: 'dose', parameters: { amount: { from: 'a.titre' } } }];

describe('parameters', () => {
  test("an earlier phase's output reaches a later one, and the batch's outputs", () => {
    const { batch } = started(DOSING);
    batch.ask(result(12.5));
    expect(batch.texts('message')).toEqual(['dosing 12.5']);
    expect(batch.status).toMatchObject({ state: 'Complete', outputs: { 'a.titre': 12.5 } });
  });

  test.each([
    [0, 'the output "titre" of "a", which was never assigned'],
    [60, '60 is above the maximum of 50'],
  ])('an output that does not fit holds the batch before the child starts, again after a Restart', (value, cause) => {
    const { batch } = started(DOSING);
    batch.ask(result(value));
    batch.command('Restart');
    expect(batch.status).toMatchObject({ state: 'Held', message: expect.stringContaining(cause) });
    expect(batch.states).toEqual({ a: 'Complete', b: 'Idle' });
    expect(batch.texts('message')).toEqual([]);
    expect(batch.command('Stop').status.state).toBe('Stopped');
    expect(batch.texts('alarm-cleared')).toHaveLength(batch.texts('alarm').length);
  });

  test('a value that will not fit further down refuses the batch at creation', () => {
    const step = { name: 'a', phase: 'dose', parameters: { amount: { from: 'size' } } };
    const floor = floorOf([step], { parameters: [{ name: 'size', type: 'REAL' }] });
    expect(floor.tryCreate('subject', { parameters: { size: 70 } })).toMatchObject({
      code: 'mismatch',
      details: ['In "a": Parameter "amount": 70 is above the maximum of 50.'],
    });
  });
});

describe('commands', () => {
  test('a phase without a pause point runs on, and the batch pauses before the next', () => {
    const { floor, batch } = started(['drive', 'wait']);
    batch.command('Pause');
    expect([batch.status.state, batch.states.a]).toEqual(['Pausing', 'Running']);
    floor.pass(30);
    expect(batch.status).toMatchObject({ state: 'Paused', message: 'Paused by operator', current: 'b' });
    expect(batch.states).toEqual({ a: 'Complete', b: 'Idle' });
    expect(batch.command('Resume').states.b).toBe('Running');
    expect(batch.status.message).toBe('');
  });

  test('a Hold takes the place of a Pause that is still to come', () => {
    const { floor, batch } = started(['drive', 'wait']);
    batch.command('Pause').command('Hold').command('Restart');
    floor.pass(21);
    expect(batch.status.state).toBe('Complete');
  });

  test('a refusal is recorded once, and one meant for a phase that is not running never reaches another', () => {
    const { batch } = started(['wait', 'wait']);
    expect(batch.ask({ kind: 'command', command: 'Resume' }).message).toContain('while the batch is Running');
    expect(batch.ask({ kind: 'command', command: 'Abort', path: 'b' }).message).toBe('The phase "b" is not running.');
    expect(batch.ask({ kind: 'command', command: 'Hold', veto: 'Not now' }).message).toBe('Not now');
    expect(batch.texts('refusal')).toHaveLength(3);
    expect(batch.status.state).toBe('Running');
  });

  test('Reset makes every element Idle, and the batch can run again', () => {
    const { floor, batch } = started(['wait', 'wait']);
    floor.pass(12);
    batch.command('Abort').command('Reset');
    expect([batch.status.state, batch.states]).toEqual(['Idle', { a: 'Idle', b: 'Idle' }]);
    batch.command('Start');
    floor.pass(21);
    expect(batch.status.state).toBe('Complete');
    expect(batch.journal.map(({ seq }) => seq)).toEqual(batch.journal.map((_, index) => index + 1));
  });

  test('outside Automatic mode each phase waits for Advance', () => {
    const { floor, batch } = started(['wait', 'wait']);
    batch.ask({ kind: 'mode', mode: 'SemiAutomatic' });
    floor.pass(30);
    expect(batch.status).toMatchObject({ state: 'Running', awaitsAdvance: true, refusals: { Advance: null } });
    expect(batch.states.b).toBe('Idle');
    expect(batch.command('Advance').status.mode).toBe('SemiAutomatic');
    expect(batch.states.b).toBe('Running');
  });

  test('a hold condition of the next phase holds the batch, and refuses Restart while it stands', () => {
    const { floor, batch } = started(['wait', 'guarded']);
    floor.tags.set('v.HH', true);
    floor.pass(11);
    expect([batch.status.state, batch.states.b]).toEqual(['Held', 'Idle']);
    expect(batch.ask({ kind: 'command', command: 'Restart' })).toMatchObject({ code: 'hold-condition' });
    floor.tags.set('v.HH', false);
    expect(batch.command('Restart').states.b).toBe('Running');
  });

  test("an answer to an earlier phase's prompt is never taken for the next one's", () => {
    const { batch } = started(['ask', 'ask']);
    expect(batch.ask({ kind: 'answer', prompt: 1 }).ok).toBe(true);
    expect(batch.ask({ kind: 'answer', prompt: 1 }).code).toBe('not-open');
    expect(batch.status.prompts.map(({ number }) => number)).toEqual([2]);
  });
});

describe('time', () => {
  test('a budget counts neither a hold nor an outage', () => {
    const { floor, batch } = started(['wait', 'wait'], { timeoutSeconds: 21 });
    floor.pass(5);
    floor.outage(30);
    batch.command('Hold');
    floor.pass(60);
    batch.command('Restart');
    floor.pass(15);
    expect(batch.status).toMatchObject({ state: 'Complete', budget: { seconds: 21, spentSeconds: 20 } });
  });

  test('a budget that ends with a phase holds before the next starts', () => {
    const { floor, batch } = started(['wait', 'wait'], { timeoutSeconds: 10 });
    floor.pass(11);
    expect([batch.status.message, batch.states.b]).toEqual(['the batch has used its budget of 10s', 'Idle']);
    batch.command('Restart');
    floor.pass(10);
    expect(batch.status.state).toBe('Complete');
  });

  test("a phase's control gap is the batch's, and its Restart must be signed", () => {
    const { floor, batch } = started(['wait', 'wait']);
    floor.outage(90);
    expect(batch.ask({ kind: 'command', command: 'Restart', signature: undefined }).code).toBe('signature-required');
    batch.command('Restart');
    floor.pass(11);
    expect(batch.status).toMatchObject({ current: 'b', controlGap: { verdict: 'Hold', seconds: 90 } });
    expect(phaseAt(batch.plan, batch.run, 'a').status(floor.world.tags).sfcStatus.completedSteps).toEqual(['work']);
  });

  test('phases that end at once follow each other in one scan, up to a limit', () => {
    const count = LIMITS.phasesPerScan + 5;
    const { floor, batch } = started(Array.from({ length: count }, (_, n) => ({ name: `p${n}`, phase: 'nothing' })));
    expect(batch.status.phasesDone).toBe(LIMITS.phasesPerScan);
    floor.pass(0.5);
    expect(batch.status).toMatchObject({ state: 'Complete', phasesDone: count });
  });

  function leavingAWriteInFlight(command?) {
    const hasty = {
      cmRoles: ['v'],
      actionChart: {
        initialStep: 'open',
        steps: [
          { name: 'open', waitForAction: false, actionST: "WRITE('v.CMD', TRUE);" },
          { name: 'end', actionST: 'WAIT(1);' },
        ],
        transitions: [{ from: 'open', to: 'end', conditionST: "READ('v.OPEN')" }],
      },
    };
    const procedure = inRow({ name: 'a', phase: 'hasty' }, { name: 'b', phase: 'wait' });
    const floor = new Floor({ ...PHASES, 'PhaseTemplate/hasty': hasty, 'Recipe/subject': { procedure } });
    floor.slow = true;
    const batch = floor.start('subject');
    batch.command('Hold').ask({ kind: 'move', to: 'end', reason: 'Test' });
    batch.command('Restart');
    if (command) batch.command(command);
    floor.pass(2);
    return batch;
  }

  test("the host's hold is not lost while a Pause waits for a write in flight", () => {
    const batch = leavingAWriteInFlight('Pause');
    expect([batch.status.state, batch.states.a]).toEqual(['Pausing', 'Complete']);
    batch.apply({ kind: 'hold', cause: 'Outputs dropped', alarm: 'posture-lost' });
    batch.confirm();
    expect([batch.status.state, batch.states.b]).toEqual(['Held', 'Idle']);
  });

  test('the next phase waits for a write that the last one left in flight', () => {
    const batch = leavingAWriteInFlight();
    expect(batch.states.b).toBe('Idle');
    batch.confirm();
    expect(batch.states).toEqual({ a: 'Complete', b: 'Running' });
  });
});

describe('results that come early', () => {
  test('the latest is kept through an outage, and delivered with its provenance', () => {
    const { floor, batch } = started(['wait', 'assay']);
    batch.ask(result(1));
    batch.ask(result(2));
    floor.outage(5);
    floor.pass(11);
    expect(batch.status).toMatchObject({ state: 'Complete', outputs: { 'b.titre': 2 }, keptResults: [] });
    expect(batch.journal.find(({ type }) => type === 'result')).toMatchObject({ path: 'b', provenance: 'lab' });
  });

  test('one out of bounds is refused once it is awaited, and the request stays open', () => {
    const { floor, batch } = started(['wait', 'assay']);
    batch.ask(result(500));
    floor.pass(11);
    expect(batch.texts('refusal')).toEqual([expect.stringContaining('outside the bounds')]);
    expect(batch.status.awaitedResults).toMatchObject([{ name: 'assay' }]);
  });

  test('one that no phase will await, or that names a phase, is refused', () => {
    const { batch } = started(['wait', 'assay']);
    expect(batch.ask(result(1, { name: 'asay' })).code).toBe('not-open');
    expect(batch.ask(result(1, { path: 'b' })).code).toBe('not-open');
    expect(batch.command('Abort').ask(result(1)).code).toBe('not-open');
  });
});
