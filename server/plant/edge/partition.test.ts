import { expect, test } from 'vitest';
import { HEARTBEAT_MS, IDLED, OPEN, openLine, SHUT } from '../../testing/line.ts';
import type { Rig } from '../../testing/rig.ts';
import { orderOf, SCOPE, Station } from '../../testing/station.ts';

async function charging(edit?: (text: string) => string, parameters = {}) {
  const line = await openLine(edit);
  const run = await line.rig.start('charge', 'mixer', parameters);
  await line.rig.pass(2_000);
  expect(line.north.controller.received).toEqual([OPEN]);
  return { ...line, run, received: line.north.controller.received };
}

async function alarmKinds(rig: Rig) {
  return (await rig.alarms()).map(({ kind }) => kind).toSorted();
}

test('a unit is armed before its first write, fed while the phase runs, and disarmed at rest', async () => {
  const { rig, north, run, received } = await charging();
  expect(north.asked.filter((name) => name !== 'beat' && name !== 'units')).toEqual(['arm', 'write']);
  expect(rig.site.plant.link('mixer')).toMatchObject({ edge: 'north', problem: null, armed: 'holdingChart' });
  await rig.pass(9_000);
  expect([await rig.state(run), received, north.guarded]).toEqual(['Complete', [OPEN, SHUT], []]);
  north.cut();
  await rig.pass(2 * HEARTBEAT_MS);
  expect([received, await rig.alarms()]).toEqual([[OPEN, SHUT], []]);
  await expect(rig.start('charge', 'mixer')).rejects.toMatchObject({ code: 'unit-unreachable' });
});

test.each([[['requests']], [['answers']], [[]]] as const)(
  'cut %j: the staged chart runs once, joins the record once, and Restart finishes the dwell',
  async (directions) => {
    const { rig, north, run, received } = await charging(undefined, { idleRpm: 2 });
    north.cut(...directions);
    await rig.pass(HEARTBEAT_MS + 500);
    expect(received).toEqual([OPEN, 'mixer/ag.SP 50', SHUT]);
    expect(rig.site.plant.read('mixer/xv.CMD')).toMatchObject({ good: false });
    await rig.pass(10_000);
    north.mend();
    await rig.pass(1_000);
    await rig.crash(0);
    await rig.pass(1_000);

    expect([await rig.state(run), await alarmKinds(rig), received.length]).toEqual(['Held', ['partition'], 3]);
    expect(await rig.journal(run, 'local-hold')).toMatchObject([{ runtime: 'north' }]);
    expect(await rig.messages(run)).toEqual(['idling']);
    // The valve was open for no less than what is credited.
    expect(await rig.elapsedSeconds(run)).toBeLessThanOrEqual(2 + HEARTBEAT_MS / 2_000);
    await rig.command(run, 'Restart');
    await rig.pass(9_000);
    expect([await rig.state(run), received.slice(3)]).toEqual(['Complete', [OPEN, SHUT]]);
    expect(await rig.verify()).toMatchObject({ faults: [] });
  },
);

test('a cut that is shorter than the time-out is unscanned time and nothing more', async () => {
  const { rig, north, run, received } = await charging();
  north.cut();
  await rig.pass(HEARTBEAT_MS - 500);
  north.mend();
  await rig.pass(11_000);
  expect([await rig.state(run), await rig.alarms(), received]).toEqual(['Complete', [], [OPEN, SHUT]]);
  expect(await rig.journal(run, 'apart-ended')).toMatchObject([{ linked: true }]);
});

test('a holding chart that cannot be staged is told of, and runs after the safe-state chart when the link is back', async () => {
  const { rig, north, run, received } = await charging((text) => text.replace("MESSAGE('idling');", 'WAIT(0.2); $&'));
  expect(rig.site.plant.link('mixer')?.armed).toBe('safeStateChart');
  expect(JSON.stringify(await rig.journal(run, 'notice'))).toMatch(/safe-state chart/);
  north.cut();
  await rig.pass(HEARTBEAT_MS + 500);
  expect(received).toEqual([OPEN, SHUT]);
  north.mend();
  await rig.pass(2_000);
  expect([await rig.state(run), received]).toEqual(['Held', [OPEN, SHUT, ...IDLED]]);
  expect(await rig.messages(run)).toEqual(['made safe', 'idling']);
});

test('the safe-state chart follows a staged chart that faults', async () => {
  const { rig, north, run, received } = await charging(undefined, { idleRpm: 0 });
  north.cut();
  await rig.pass(HEARTBEAT_MS + 500);
  north.mend();
  await rig.pass(2_000);
  expect([await rig.state(run), received]).toEqual(['Held', [OPEN, SHUT]]);
  expect(await alarmKinds(rig)).toEqual(['action-fault', 'partition']);
});

test.each([
  ['Extend', 'Held', 2],
  ['Hold', 'Held', 2],
  ['Count', 'Held', 72],
  ['Fail', 'Aborted', 2],
])('70 s apart under %s, with a crash on the way, is one gap and ends %s', async (verdict, state, seconds) => {
  const { rig, north, run, received } = await charging((text) => text.replace('Extend', verdict), { seconds: 200 });
  north.cut();
  await rig.pass(5_000);
  await rig.crash(63_000);
  await rig.pass(2_000);
  north.mend();
  await rig.pass(2_000);
  expect(await rig.state(run)).toBe(state);
  expect(await rig.gaps()).toMatchObject([{ verdict }]);
  expect(await alarmKinds(rig)).toEqual(['control-gap', 'partition']);
  expect(received.filter((write) => write !== SHUT)).toEqual([OPEN, IDLED[0]]);
  expect(await rig.elapsedSeconds(run)).toBeCloseTo(seconds, -0.5);
});

test('a write from before the partition never lands, whether it arrives during the hold or after it has joined', async () => {
  for (const joinFirst of [false, true]) {
    const { rig, north } = await openLine();
    north.cutsAt = (name) => name === 'write';
    const run = await rig.start('charge', 'mixer');
    await rig.pass(7_000);
    const replay = north.mendLater();
    if (joinFirst) await rig.pass(1_000);
    replay();
    await rig.pass(1_000);
    expect(north.asked).toContain('write');
    expect([await rig.state(run), north.controller.received]).toEqual(['Held', IDLED]);
    await rig.command(run, 'Restart');
    await rig.pass(11_000);
    expect([await rig.state(run), north.controller.received]).toEqual(['Complete', [...IDLED, OPEN, SHUT]]);
  }
});

test('a store that stalls ends the heartbeat, though the link is up', async () => {
  const { rig, run, received } = await charging();
  const { release } = rig.stallNextCommit();
  await rig.passUnsettled(HEARTBEAT_MS + 2_000);
  expect(received).toEqual([OPEN, ...IDLED]);
  release();
  await rig.pass(1_000);
  expect([await rig.state(run), await alarmKinds(rig), received.length]).toEqual(['Held', ['partition'], 3]);
});

test('a write whose commit lands after the local hold is not sent', async () => {
  const { rig, north, south } = await openLine();
  const run = await rig.create('transfer', 'mixer');
  rig.onNextCommit((commit) => commit());
  const { reached, release } = rig.stallNextCommit();
  await Promise.all([rig.command(run, 'Start'), reached]);
  await rig.passUnsettled(HEARTBEAT_MS + 2_000);
  release();
  await rig.pass(2_000);
  // Neither runtime can stage a chart that needs both, so the server's holding chart follows their safe-state charts.
  expect([await rig.state(run), north.controller.received]).toEqual(['Held', [OPEN, SHUT, SHUT]]);
  expect(south.controller.received).toEqual(['store/xv.CMD false', 'store/xv.CMD false']);
});

test('a store that keeps failing ends the heartbeat, and a hold is not given up before it is stored', async () => {
  const { rig, run, received } = await charging();
  for (let count = 0; count < 8; count++) rig.onNextCommit(() => Promise.reject(new Error('disk full')));
  await rig.pass(HEARTBEAT_MS + 1_500);
  expect(received).toEqual([OPEN, ...IDLED]);
  await rig.pass(8_000);
  expect([await rig.state(run), await rig.messages(run), received.length]).toEqual(['Held', ['idling'], 3]);
});

test('a restart of either side within the time-out leaves the phase running and the unit armed', async () => {
  const { rig, north, run, received } = await charging();
  await rig.crash(1_000);
  await rig.pass(HEARTBEAT_MS + 500);
  await north.restart();
  await rig.pass(HEARTBEAT_MS + 500);
  expect([await rig.state(run), await rig.alarms(), received]).toEqual(['Running', [], [OPEN]]);
  north.cut();
  await north.restart();
  await rig.pass(HEARTBEAT_MS + 500);
  expect(received).toEqual([OPEN, ...IDLED]);
});

test('Abort ends a phase that is cut off, and the log still joins its record and frees the unit', async () => {
  const { rig, north, run, received } = await charging();
  north.cut();
  await rig.pass(6_000);
  await rig.command(run, 'Abort');
  await rig.pass(2_000);
  await rig.crash(0);
  north.mend();
  await rig.pass(3_000);
  expect([await rig.state(run), await rig.messages(run)]).toEqual(['Aborted', expect.arrayContaining(['idling'])]);
  expect(received.slice(0, 3)).toEqual([OPEN, ...IDLED]);
  expect([rig.site.plant.link('mixer')?.problem, north.guarded]).toEqual([null, []]);
});

test('a phase that loses one of its two runtimes is made safe by both, once', async () => {
  const { rig, north, south } = await openLine();
  const run = await rig.start('transfer', 'mixer');
  await rig.pass(1_000);
  expect(JSON.stringify(await rig.journal(run, 'notice'))).toMatch(/safe-state chart/);
  south.cut();
  await rig.pass(2 * HEARTBEAT_MS);
  expect(north.controller.received).toEqual([OPEN, SHUT]);
  expect(south.controller.received).toEqual(['store/xv.CMD true', 'store/xv.CMD false']);
  await rig.pass(3 * HEARTBEAT_MS);
  south.mend();
  await rig.pass(2_000);
  expect([await rig.state(run), await alarmKinds(rig)]).toEqual(['Held', ['partition']]);
  expect(await rig.journal(run, 'local-hold')).toHaveLength(2);
});

test('an order waits for its edge runtime, and an MES cannot resume past a local hold by pausing first', async () => {
  const { rig, north } = await openLine((text) =>
    text.replaceAll('  class:', `  scope: ${SCOPE}\n$&`).replace('seconds: 1 }', 'seconds: 10 }'),
  );
  const station = new Station(rig);
  await station.configure({ kind: 'workmaster', id: 'charge-both', value: { id: 'charge-both' } });
  north.cut();
  await rig.pass(2_000);
  await expect(station.run(orderOf('J1', 'charge-both'))).rejects.toThrow('the edge runtime north does not answer');
  north.mend();
  await rig.pass(2_000);
  expect(await station.state('J1')).toBe('Running');

  north.cut();
  await rig.pass(2 * HEARTBEAT_MS);
  await station.send('Pause', 'J1');
  north.mend();
  await rig.pass(1_000);
  expect([await station.state('J1'), await station.send('Resume', 'J1')]).toEqual(['Held', 'InvalidStatus']);
});
