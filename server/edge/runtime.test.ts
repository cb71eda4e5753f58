import { pino } from 'pino';
import { describe, expect, test } from 'vitest';
import { EdgeStore, readLog } from './edge-store.ts';
import { logText } from './log-text.ts';
import { Bench, edgeUnit, HEARTBEAT_MS, orderFor, VALVE } from './testing/bench.ts';

const SHUT = `${VALVE}=false`;
const STAGED = orderFor('staged-fill', { idleRpm: 4 });
const FALLBACK = orderFor('fallback-fill');
const STAGED_WRITES = [SHUT, 'tank/ag.SP=25'];
const WHOLE_HOLD_MS = HEARTBEAT_MS + 2_000;

async function armed(order = STAGED, ...others: string[]): Promise<Bench> {
  const bench = await Bench.start(...others);
  expect(await bench.arm(order)).toEqual({});
  return bench;
}

async function chartsRun(bench: Bench): Promise<string[]> {
  return (await bench.look()).holds.flatMap(({ hold }) => hold.charts.map(({ chart, unit }) => `${chart} on ${unit}`));
}

describe('the time-out', () => {
  test('runs the staged chart once, with the parameters, when the last heartbeat is that old', async () => {
    const bench = await armed();
    await bench.pass(HEARTBEAT_MS - 1);
    await bench.ask('beat', [{ id: STAGED.id, epoch: 1 }]);
    bench.clock.wallMs += 3_600_000;
    await bench.pass(HEARTBEAT_MS - 1);
    expect(bench.landed).toEqual([]);
    await bench.pass(1);
    expect(bench.landed).toEqual([SHUT]);
    expect(await bench.look()).toMatchObject({ units: [{ term: null, armed: null }], holds: [] });
    await bench.pass(10_000);
    expect(bench.landed).toEqual(STAGED_WRITES);
    expect((await bench.look()).holds).toMatchObject([{ run: 'run', units: ['tank'], hold: { edge: 'line' } }]);
  });

  test.each([
    ['could not be staged', FALLBACK, ['safeStateChart on tank']],
    ['faults', orderFor('staged-fill', { idleRpm: 0 }), ['holdingChart on tank', 'safeStateChart on tank']],
  ])('runs the safe-state chart if the holding chart %s', async (_case, order, charts) => {
    const bench = await armed(order);
    await bench.pass(WHOLE_HOLD_MS);
    expect(await chartsRun(bench)).toEqual(charts);
    expect(bench.landed).toEqual(charts.map(() => SHUT));
  });

  test('is not put off by writes, empty beats or a former host', async () => {
    const bench = await armed();
    await bench.ask('beat', [{ id: STAGED.id, epoch: 2 }]);
    await bench.pass(HEARTBEAT_MS - 1);
    await bench.open(STAGED.id, bench.authority({ epoch: 2 }));
    await bench.ask('beat', [{ id: STAGED.id, epoch: 1 }]);
    await bench.pass(1);
    expect(bench.landed).toEqual([`${VALVE}=true`, SHUT]);
  });

  test('comes before a heartbeat that waited out a freeze', async () => {
    const bench = await armed();
    bench.clock.jump(HEARTBEAT_MS);
    await bench.ask('beat', [{ id: STAGED.id, epoch: 1 }]);
    expect(bench.landed).toEqual([SHUT]);
  });

  test('ends with a disarm, also across a restart', async () => {
    const bench = await armed();
    await bench.ask('disarm', { authority: bench.authority(), id: STAGED.id });
    await bench.pass(WHOLE_HOLD_MS);
    await bench.restart();
    await bench.pass(WHOLE_HOLD_MS);
    expect(bench.landed).toEqual([]);
  });

  test('runs on for the units that another order did not take', async () => {
    const bench = await armed({ ...FALLBACK, units: ['tank', 'feed'] }, 'feed');
    await bench.pass(2_000);
    await bench.arm(STAGED, bench.authority({ run: 'next' }));
    await bench.pass(2_000);
    expect(bench.landed).toEqual(['feed/xv.CMD=false']);
  });
});

describe('what was sent before a local hold', () => {
  test('is refused during it, after it, after it has joined the record, and after a restart', async () => {
    const bench = await armed();
    const before = bench.authority();
    await bench.pass(HEARTBEAT_MS);
    expect((await bench.open(STAGED.id, before)).refusal).toMatch(/into a local hold/);
    await bench.pass(2_000);
    await bench.ask('joined', (await bench.look()).holds[0]!.hold.id);
    await bench.restart();
    expect((await bench.arm(STAGED, before)).refusal).toMatch(/before the last local hold/);
    expect((await bench.open(null, before)).refusal).toMatch(/before the last local hold/);
    expect(bench.landed).toEqual(STAGED_WRITES);
    expect(await bench.open(null)).toEqual({});
  });

  test('does not leave the queue, and nor does a call to a shared skid', async () => {
    const bench = await armed(STAGED, 'skid');
    const resume = bench.stall();
    const call = { unit: 'skid', service: 'dose', args: [] };
    const sent = [bench.open(STAGED.id), bench.ask('call', { authority: bench.authority({}, ['tank', 'skid']), call })];
    await bench.pass(HEARTBEAT_MS);
    resume();
    expect(await Promise.all(sent)).toEqual([{ refusal: expect.any(String) }, { failure: expect.any(String) }]);
    expect(bench.landed).toEqual([SHUT]);
  });
});

describe('a write', () => {
  test('needs its order, its run and the newest epoch', async () => {
    const bench = await armed();
    expect((await bench.open('another order')).refusal).toMatch(/not armed/);
    expect((await bench.open(null, bench.authority({ run: 'rival' }))).refusal).toMatch(/another run/);
    await bench.arm(STAGED, bench.authority({ epoch: 2 }));
    await bench.restart();
    expect((await bench.open(STAGED.id)).refusal).toMatch(/another host/);
    expect(await bench.ask('disarm', { authority: bench.authority(), id: STAGED.id })).toHaveProperty('refusal');
    expect(bench.landed).toEqual([]);
  });

  test('in the queue outlasts a change of order, but not its connection', async () => {
    const bench = await armed();
    let resume = bench.stall();
    const first = bench.open(STAGED.id);
    await bench.arm(FALLBACK);
    resume();
    expect(await first).toEqual({});
    resume = bench.stall();
    const second = bench.open(FALLBACK.id);
    bench.conversation.end();
    resume();
    expect((await second).refusal).toMatch(/link to the server has ended/);
  });
});

describe('a restart with no server', () => {
  test('leaves it armed, and the time-out runs from the start', async () => {
    const bench = await armed();
    await bench.pass(2_000);
    await bench.restart();
    await bench.pass(HEARTBEAT_MS - 1);
    expect(bench.landed).toEqual([]);
    await bench.pass(2_000);
    expect(bench.landed).toEqual(STAGED_WRITES);
  });

  test('continues a hold that it cut, and never runs one twice', async () => {
    const bench = await armed();
    await bench.pass(HEARTBEAT_MS + 500);
    await bench.restart();
    await bench.pass(WHOLE_HOLD_MS);
    await bench.restart();
    await bench.pass(WHOLE_HOLD_MS);
    expect(bench.landed).toEqual(STAGED_WRITES);
    expect(await chartsRun(bench)).toEqual(['holdingChart on tank']);
  });

  test('sends again a write of the hold that was not confirmed', async () => {
    const bench = await armed();
    bench.stall();
    await bench.pass(HEARTBEAT_MS);
    await bench.restart();
    await bench.pass(2_000);
    expect(bench.landed).toEqual(STAGED_WRITES);
  });
});

test('with a full disk it arms nothing new, still makes the plant safe, and stores that when it can', async () => {
  const bench = await armed();
  const makeRoom = bench.fillDisk();
  expect((await bench.arm(FALLBACK)).refusal).toMatch(/the disk is full/);
  await bench.pass(WHOLE_HOLD_MS);
  expect(bench.landed).toEqual(STAGED_WRITES);
  expect(readLog(bench.folder)).toEqual([]);
  makeRoom();
  await bench.pass(100);
  expect(readLog(bench.folder)).toMatchObject([{ joined: false }]);
  await bench.restart();
  await bench.pass(WHOLE_HOLD_MS);
  expect(bench.landed).toEqual(STAGED_WRITES);
});

test('each connection is told readings and holds once, and the log keeps a hold that has joined', async () => {
  const bench = await armed();
  await bench.pass(WHOLE_HOLD_MS);
  const { readings, holds } = await bench.look();
  expect(readings.map(([address]) => address)).toEqual([VALVE, 'tank/ag.SP']);
  expect(await bench.look()).toMatchObject({ readings: [], holds: [] });
  bench.connect();
  expect(await bench.look()).toMatchObject({ readings: { length: 4 }, holds });
  await bench.ask('joined', holds[0]!.hold.id);
  bench.connect();
  expect((await bench.look()).holds).toEqual([]);
  expect(logText(readLog(bench.folder))).toMatch(/Local hold of tank[^]*inlet shut[^]*is in the record$/);
});

test('an armed unit keeps its version, and its place, until it is free', async () => {
  const bench = await armed({ ...FALLBACK, units: ['tank', 'feed'] }, 'feed');
  await bench.ask('units', [edgeUnit('tank', 2)]);
  expect(bench.state.units).toMatchObject([{ version: 1 }, { name: 'feed' }]);
  await bench.ask('disarm', { authority: bench.authority(), id: FALLBACK.id });
  expect(bench.state.units).toMatchObject([{ name: 'tank', version: 2 }]);
});

test('a data folder serves one process', async () => {
  const { folder } = await Bench.start();
  expect(() => new EdgeStore(folder, pino({ level: 'silent' }))).toThrow(/already in use/);
});
