import { describe, expect, test } from 'vitest';
import { fill, Line, oneStep, SIGNATURE } from '../edge/testing/line.ts';

const serverSteps = (line, chart) => line.entries('step').filter((entry) => entry.chart === chart && !entry.edge);
const sentSince = (line, count, kind) => line.sent.slice(count).filter((effect) => effect.kind === kind);

/** Each chart lasts a while, so that the link can be cut in it. */
const LASTING = {
  holdingChart: {
    initialStep: 'shut',
    steps: [
      { name: 'shut', actionST: "WRITE('inlet.CMD', FALSE);" },
      { name: 'done', actionST: "MESSAGE('Shut');" },
    ],
    transitions: [{ from: 'shut', to: 'done', conditionST: 'shut.T >= T#2s' }],
  },
  restartingChart: oneStep("WRITE('inlet.CMD', TRUE); WAIT(2);"),
  stoppingChart: oneStep('WAIT(2);'),
  abortingChart: oneStep('WAIT(2);'),
  resettingChart: oneStep('WAIT(2);'),
};

/** Gives each command in turn, where a number is the seconds that pass. */
function play(line, script) {
  for (const each of script) {
    if (typeof each === 'number') line.pass(each);
    else line.command(each, { signature: SIGNATURE });
  }
  return line;
}

describe.each([
  ['a lone phase', 0],
  ['a batch', 1],
])('%s', (_, phases) => {
  test.each([
    ['Running', [], 'Held'],
    ['Paused', ['Pause'], 'Held'],
    ['Holding', ['Hold'], 'Held'],
    ['Held', ['Hold', 2], 'Held'],
    ['Restarting', ['Hold', 2, 'Restart'], 'Held'],
    ['Stopping', ['Stop'], 'Stopped'],
    ['Stopped', ['Stop', 2], 'Stopped'],
    ['Aborting', ['Abort'], 'Aborted'],
    ['Aborted', ['Abort', 2], 'Aborted'],
    ['Resetting', ['Stop', 2, 'Reset'], 'Idle'],
    ['Idle', ['Stop', 2, 'Reset', 2], 'Idle'],
  ])('that is %s joins a local hold once, across crashes', (state, script, end) => {
    const line = new Line(fill(LASTING), { phases }).cut();
    // What the runtime had when the link went is what was armed for Running, as the change never reached it.
    line.isApart = false;
    expect(play(line, script).status.state).toBe(state);
    line.isApart = true;
    const [hold, sent, steps] = [line.localHold(), line.sent.length, serverSteps(line, 'holdingChart').length];
    line.pass(10).outage(5).apply({ kind: 'local-hold', hold });
    line.outage(5).mend(hold).pass(3).outage(1).mend(hold);
    expect([line.status.state, line.alarms, line.inlet]).toEqual([end, ['partition'], false]);
    expect([line.entries('local-hold').length, serverSteps(line, 'holdingChart').length]).toEqual([1, steps]);
    expect(sentSince(line, sent, 'write')).toEqual([]);
  });

  test.each([
    ['Fail', 60, 'Held', 0],
    ['Fail', 61, 'Aborted', 0],
    ['Hold', 61, 'Held', 0],
    ['Extend', 61, 'Held', 0],
    ['Count', 30, 'Held', 30],
    ['Count', 61, 'Held', 61],
  ])('in a %s step is, after %i s apart, %s', (onControlGap, seconds, state, dwell) => {
    const line = new Line(fill({}, { onControlGap }), { phases }).partition(seconds);
    expect([line.status.state, line.phase.run.position.active[0].elapsedMs]).toEqual([state, dwell * 1_000]);
    expect(line.alarms).toEqual(seconds > 60 ? ['partition', 'control-gap'] : ['partition']);
    expect([line.inlet, serverSteps(line, 'holdingChart')]).toEqual([false, []]);
  });

  test('that is Pausing is Held, and its Restart runs on', () => {
    const phase = fill({}, { pausePoint: false });
    // A batch takes a Pause even if its phase has no pause point at all.
    phase.actionChart.steps[1].pausePoint = phases === 0;
    const line = play(new Line(phase, { phases }), ['Pause']);
    expect(line.status.state).toBe('Pausing');
    expect(line.partition(10).status.state).toBe('Held');
    expect(play(line, ['Restart']).status.state).toBe('Running');
  });

  test('refuses Pause while apart', () => {
    const line = new Line(fill(), { phases }).cut().pass(1);
    expect(line.command('Pause').message).toBe('Pause is refused. Cut off from the equipment: line does not answer');
    expect(line.mend().status.state).toBe('Running');
  });

  test('sends a write that was under way again only after the Restart, whatever its late answer says', () => {
    const step = { actionST: "WAIT(1); WRITE('inlet.SP', 5);" };
    const line = Object.assign(new Line(fill({}, step), { phases }), { slow: true }).pass(1);
    const [{ seq }] = line.sent;
    line.slow = false;
    line.partition(10).apply({ kind: 'write-done', seq });
    expect([line.pass(5).status.state, line.sent.length, line.tags.get('tank/inlet.SP')]).toEqual(['Held', 1, 0]);
    expect([play(line, ['Restart']).status.state, line.tags.get('tank/inlet.SP')]).toEqual(['Running', 5]);
  });

  test.each([
    ['the link', (line) => line.apply({ kind: 'call-done', seq: line.sent[0].seq, unknown: true })],
    ['the server', (line) => line.outage(5)],
  ])('repeats a call that was lost with %s only when told to', (_what, lose) => {
    const line = new Line(fill({}, { actionST: "CALL_SERVICE('tank', 'flush');" }), { phases });
    const hold = line.cut().localHold();
    lose(line);
    line.pass(10).mend(hold).outage(1);
    expect(line.command('Restart')).toMatchObject({ code: 'resolution-required' });
    expect([line.sent.length, line.entries('message').length]).toEqual([1, 1]);
    line.command('Restart', { resolve: 'Retry' });
    expect(sentSince(line, 0, 'call')).toHaveLength(2);
  });

  test('is Held with the fault of a staged chart that failed, and runs neither chart again', () => {
    const line = new Line(fill({ holdingChart: oneStep("WRITE('inlet.SP', 1 / READ('level.PV'));") }), { phases });
    expect([line.partition(10).status.state, line.alarms]).toEqual(['Held', ['partition', 'action-fault']]);
    expect([line.inlet, line.sent.length]).toEqual([false, 1]);
  });

  test('reads back after an outage in which the runtime did not trip', () => {
    const line = new Line(fill(), { phases }).cut().outage(3);
    line.tags.set('tank/inlet.CMD', false);
    expect([line.mend().status.state, line.alarms]).toEqual(['Held', ['posture-lost']]);
  });
});

test("an earlier phase's hold does not let the holding chart overtake a write in flight", () => {
  const step = { actionST: "WAIT(1); WRITE('inlet.CMD', TRUE);" };
  const line = new Line(fill({}, step), { phases: 2 });
  const hold = line.cut().localHold();
  line.tags.set('tank/level.PV', 60);
  expect(line.mend().pass(1).status.current).toBe('p1');
  line.slow = true;
  const open = line.pass(1).sent.at(-1);
  line.apply({ kind: 'local-hold', hold });
  expect([line.status.state, line.sent.at(-1)]).toEqual(['Holding', open]);
  line.slow = false;
  line.apply(line.write(open));
  expect([line.status.state, line.inlet]).toEqual(['Held', false]);
});

test('a read-back that is answered while apart is disregarded, as the runtime may have written since', () => {
  const line = Object.assign(new Line(fill()), { slow: true, session: 'second' }).pass(1);
  const { seq } = line.sent.at(-1);
  const hold = line.cut().localHold();
  line.apply({ kind: 'read-done', seq, readings: [line.read('tank/inlet.CMD')] });
  expect(line.mend(hold).alarms).toEqual(['partition']);
});
