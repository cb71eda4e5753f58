import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fill, Line, oneStep, SIGNATURE } from '../edge/testing/line.ts';

const dwell = (line) => line.phase.run.position.active[0].elapsedMs / 1_000;
const serverSteps = (line, chart) => line.entries('step').filter((entry) => entry.chart === chart && !entry.edge);
const NOT_ARMABLE = { holdingChart: oneStep("WAIT(1); WRITE('inlet.CMD', FALSE);") };

test('a blip freezes the phase, raises nothing and is no dwell', () => {
  const line = new Line(fill()).pass(3).cut();
  line.tags.set('tank/level.PV', 60);
  expect(line.pass(4).status).toMatchObject({ state: 'Running', apart: { cause: 'line does not answer' } });
  expect(line.status.message).toContain('line does not answer');
  expect(line.status.sfcStatus.activeSteps).toMatchObject([{ name: 'fill', elapsedSeconds: 3 }]);
  expect(line.command('Pause').ok).toBe(false);
  expect(line.mend().status).toMatchObject({ state: 'Complete', message: '' });
  expect([line.alarms, line.entries('unscanned')]).toMatchObject([[], [{ seconds: 4 }]]);
});

test.each([0, 1])('a local hold joins once and is not run again, and a Restart finishes (batch: %i)', (phases) => {
  const line = new Line(fill(), { phases }).pass(3);
  const hold = line.cut().localHold();
  line.pass(10).apply({ kind: 'local-hold', hold });
  expect(line.mend(hold).status.state).toBe('Held');
  expect([line.alarms, serverSteps(line, 'holdingChart')]).toEqual([['partition'], []]);
  expect(line.entries('alarm')).toMatchObject([
    { text: 'The phase was cut off from the equipment. Reported at the time: "line does not answer"' },
  ]);
  expect(line.entries('message')).toMatchObject([{ text: 'Shut', edge: { name: 'line', at: hold.startedAt } }]);
  line.command('Restart');
  expect(line.inlet).toBe(true);
  line.tags.set('tank/level.PV', 60);
  expect([line.pass(1).status.state, line.alarms]).toEqual(['Complete', ['partition']]);
});

test.each([
  ['Fail', 'Aborted', 3, false],
  ['Hold', 'Held', 3, true],
  ['Extend', 'Held', 3, false],
  ['Count', 'Held', 93, false],
])('outages and the time apart are one gap, which under %s leaves it %s', (onControlGap, state, seconds, signature) => {
  const line = new Line(fill({}, { onControlGap })).pass(3);
  const hold = line.cut().localHold();
  line.outage(30).pass(10).outage(30).pass(20).mend(hold);
  expect(line.status).toMatchObject({ state, controlGap: { seconds: 90 }, restartNeeds: { signature } });
  expect([dwell(line), line.alarms]).toEqual([seconds, ['partition', 'control-gap']]);
  expect(serverSteps(line, 'holdingChart')).toEqual([]);
});

test("after the fallback the phase's own holding chart runs, from Paused too", () => {
  const line = new Line(fill(NOT_ARMABLE));
  line.command('Pause');
  expect(line.partition(90).status).toMatchObject({ state: 'Holding', controlGap: null });
  expect([line.pass(1).status.state, serverSteps(line, 'holdingChart').length]).toEqual(['Held', 1]);
});

test('a Hold meanwhile stops a Count clock, and does not run the chart twice', () => {
  const line = new Line(fill({}, { onControlGap: 'Count' }));
  const hold = line.cut().localHold();
  line.pass(40).command('Hold');
  expect(line.pass(40).mend(hold).status).toMatchObject({ state: 'Held', controlGap: { seconds: 80 } });
  expect([dwell(line), line.entries('message').length]).toEqual([40, 1]);
});

test('what the holding chart assigned comes along, even a value that the variable had when it was staged', () => {
  const spec = { outputs: [{ name: 'stage', type: 'INT' }], holdingChart: oneStep('stage := 1;') };
  const line = new Line(fill(spec, { actionST: 'stage := 1; WAIT(1); stage := 2;' }));
  const hold = line.cut().localHold();
  expect(line.mend().pass(2).status.outputs).toEqual({ stage: 2 });
  expect(line.cut().mend(hold).status.outputs).toEqual({ stage: 1 });
});

test.each([
  [0, 'Stopped'],
  [9, 'Aborted'],
])('a stopping chart that had written %i ends %s after a local hold that wrote 0', (value, state) => {
  const line = new Line(fill({ stoppingChart: oneStep(`WRITE('inlet.SP', ${value}); WAIT(2);`) }));
  line.command('Stop');
  expect(line.partition(10).pass(2).status.state).toBe(state);
});

test.each([0, 1])('Abort needs no link, even when Aborting, and a late hold still joins (batch: %i)', (phases) => {
  const line = new Line(fill({ abortingChart: oneStep('WAIT(2);') }), { phases });
  line.command('Abort');
  const hold = line.cut().localHold();
  expect(line.pass(100).status.state).toBe('Aborting');
  expect(line.command('Abort').ok).toBe(true);
  expect(line.pass(2).status).toMatchObject({ state: 'Aborted', controlGap: { seconds: 100 } });
  expect([line.mend(hold).status.state, line.entries('local-hold').length]).toEqual(['Aborted', 1]);
  expect(line.entries('alarm-cleared')).toHaveLength(line.alarms.length);
});

test('an Abort whose runtime never returns ends Aborted, and says that the unit was not made safe', () => {
  const line = new Line(fill({ abortingChart: oneStep("WRITE('inlet.CMD', FALSE);") })).cut().pass(10);
  line.command('Abort');
  expect(line.pass(239).status.state).toBe('Aborting');
  expect([line.pass(1).status.state, line.alarms]).toEqual(['Aborted', ['partition', 'action-fault', 'action-fault']]);
  expect(line.status.message).toContain('safeStateChart failed');
});

test('a hold that was armed for an earlier phase holds the present one through its own chart', () => {
  const line = new Line(fill({}, { actionST: "WRITE('inlet.CMD', TRUE); WAIT(2);" }), { phases: 2 });
  const hold = line.cut().localHold();
  line.tags.set('tank/inlet.CMD', true).set('tank/level.PV', 60);
  expect(line.mend().pass(2).status.current).toBe('p1');
  expect(line.cut().mend(hold).status.state).toBe('Held');
  expect([line.alarms, serverSteps(line, 'holdingChart').length]).toEqual([['partition'], 1]);
});

test('a hold between two phases holds the batch', () => {
  const line = new Line(fill(), { phases: 2 });
  const hold = line.cut().localHold();
  line.tags.set('tank/inlet.CMD', true);
  line.mend().apply({ kind: 'mode', mode: 'SemiAutomatic', actor: 'operator' });
  line.tags.set('tank/level.PV', 60);
  line.pass(1).command('Advance');
  expect(line.status.awaitsAdvance).toBe(true);
  expect([line.mend(hold).mend(hold).status.state, line.alarms]).toEqual(['Held', ['partition']]);
});

test('a call whose reply is lost needs a decision', () => {
  const line = new Line(fill({}, { actionST: "CALL_SERVICE('tank', 'flush');" }));
  line.apply({ kind: 'call-done', seq: line.sent[0].seq, unknown: true, failure: 'the link broke' });
  expect([line.status.state, line.alarms]).toEqual(['Held', ['outcome-unknown']]);
  expect(line.command('Restart')).toMatchObject({ code: 'resolution-required' });
});

test('whatever happens apart, nothing is sent, and none of it is dwell or budget', () => {
  const seconds = fc.integer({ min: 1, max: 70 });
  const event = fc.tuple(fc.constantFrom('pass', 'outage', 'Hold', 'Pause', 'Resume', 'Restart'), seconds);
  const round = fc.record({ linked: seconds, events: fc.array(event, { maxLength: 5 }), trips: fc.boolean() });
  fc.assert(
    fc.property(fc.array(round, { minLength: 1, maxLength: 3 }), fc.nat(1), (rounds, phases) => {
      const line = new Line(fill({}, { onControlGap: 'Extend' }), { phases });
      let linkedSeconds = 0;
      for (const { linked, events, trips } of rounds) {
        linkedSeconds += linked;
        line.pass(linked).cut();
        const [hold, sent] = [trips && line.localHold(), line.sent.length];
        for (const [what, length] of events) {
          if (what === 'pass' || what === 'outage') line[what](length);
          else line.command(what);
        }
        expect(line.sent).toHaveLength(sent);
        line.mend(hold);
        const held = trips || events.some(([what]) => what === 'Hold');
        expect([line.status.state, line.inlet]).toEqual(held ? ['Held', false] : ['Running', true]);
        line.command('Restart', { signature: SIGNATURE });
        const { state, spentMs } = line.phase.run;
        expect([state, dwell(line), spentMs / 1_000]).toEqual(['Running', linkedSeconds, linkedSeconds]);
      }
    }),
    { numRuns: 40 },
  );
});
