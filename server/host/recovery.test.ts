import { expect, test } from 'vitest';
import { Rig } from '../testing/rig.ts';

const VALVE = 'tank/xv.CMD';
const LEVEL = 'tank/lt.PV';

test('a crash takes its time out of the dwell, and repeats nothing', async () => {
  const rig = await Rig.open();
  const id = await rig.start('fill', 'tank');
  await rig.pass(4_000);
  await rig.crash(30_000);
  expect([await rig.state(id), await rig.elapsedSeconds(id), rig.owner('tank')]).toEqual(['Running', 4, id]);
  expect(await rig.journal(id, 'unscanned')).toMatchObject([{ seconds: 30 }]);
  expect(rig.tag(VALVE)).toBe(true);
  expect(rig.tag(LEVEL)).toBeCloseTo(4);

  await rig.pass(6_000);
  expect([await rig.state(id), await rig.messages(id), await rig.gaps()]).toEqual([
    'Complete',
    ['opening', 'shut'],
    [],
  ]);
});

test('a second crash, before the recovery is durable, does not erase the gap', async () => {
  const rig = await Rig.open();
  const id = await rig.start('fill', 'tank');
  await rig.pass(4_000);
  const recovery = rig.stallNextCommit();
  void rig.crash(90_000);
  await recovery.reached;
  await rig.passUnsettled(3_000);
  await rig.crash(1_000);
  await rig.crash(1_000);
  await rig.pass(100);
  expect(await rig.gaps()).toMatchObject([{ phase: id, seconds: 94, verdict: 'Hold', steps: ['dwell'] }]);
  expect(await rig.alarms()).toMatchObject([{ phase: id, kind: 'control-gap' }]);
  expect([await rig.state(id), await rig.elapsedSeconds(id), rig.tag(VALVE)]).toEqual(['Held', 4, false]);
});

test('a write that was not confirmed waits for the verdict', async () => {
  const rig = await Rig.open();
  const id = await rig.create('fill', 'tank');
  await new Promise((stored) => {
    rig.onNextCommit((commit) =>
      commit()
        .then(stored)
        .then(() => new Promise(() => {})),
    );
    void rig.command(id, 'Start');
  });
  await rig.crash(90_000);
  await rig.pass(1_000);
  expect([await rig.state(id), rig.tag(VALVE), rig.tag(LEVEL)]).toEqual(['Held', false, 0]);
  await rig.command(id, 'Restart');
  await rig.pass(100);
  expect([rig.tag(VALVE), await rig.messages(id)]).toEqual([true, ['opening']]);
});

test('a confirmed write is as durable as its confirmation', async () => {
  const rig = await Rig.open();
  const id = await rig.start('fill', 'tank');
  await rig.crash(500);
  expect(rig.tag(VALVE)).toBe(true);
  expect(await rig.journal(id, 'write')).toHaveLength(1);
});

test('the stamp does not pass a change that is not stored', async () => {
  const rig = await Rig.open();
  const id = await rig.start('fill', 'tank', { seconds: 2.5 });
  await rig.pass(2_000);
  rig.stallNextCommit();
  await rig.passUnsettled(20_000);
  expect(rig.site.host.outage).toContain('does not answer');
  await rig.crash(0);
  expect(await rig.elapsedSeconds(id)).toBe(2);
  expect(await rig.journal(id, 'unscanned')).toMatchObject([{ seconds: 20 }]);
});

test('a freeze is a gap too, and the model sits it out', async () => {
  const rig = await Rig.open();
  const id = await rig.start('fill', 'tank');
  await rig.pass(2_000);
  rig.clock.jump(61_000);
  await rig.pass(100);
  expect([await rig.state(id), await rig.gaps()]).toMatchObject(['Held', [{ seconds: 61 }]]);
  expect(rig.tag(LEVEL)).toBeCloseTo(2.1);
});

test('a clean shutdown loses no dwell, and its time down is unscanned', async () => {
  const rig = await Rig.open();
  const id = await rig.start('fill', 'tank');
  await rig.pass(1_700);
  await rig.shutDownFor(10_000);
  expect(await rig.elapsedSeconds(id)).toBe(1.7);
  expect(await rig.journal(id, 'unscanned')).toMatchObject([{ seconds: 10 }]);
});

test('time spent Idle or Held is no gap', async () => {
  const rig = await Rig.open();
  const [idle, held] = [await rig.create('weigh', 'bench'), await rig.start('fill', 'tank')];
  await rig.pass(1_000);
  await rig.command(held, 'Hold');
  await rig.pass(100_000);
  await rig.crash(600_000);
  await rig.pass(100_000);
  await rig.command(idle, 'Start');
  await rig.command(held, 'Restart');
  await rig.pass(1_000);
  await rig.crash(0);
  expect([await rig.state(idle), await rig.state(held), await rig.gaps()]).toEqual(['Running', 'Running', []]);
  expect(await rig.journal(held, 'unscanned')).toEqual([]);
  expect(await rig.elapsedSeconds(held)).toBe(2);
});

test('a service answers in its own time, and is not called again after a crash', async () => {
  const rig = await Rig.open();
  const first = await rig.start('flush', 'tank');
  await rig.pass(5_000);
  expect((await rig.status(first)).outputs).toEqual({ litres: 42 });

  const cut = await rig.start('flush', 'tank');
  await rig.crash(500);
  await rig.pass(10_000);
  expect([await rig.state(cut), await rig.alarms()]).toMatchObject(['Held', [{ kind: 'outcome-unknown' }]]);
  expect(await rig.journal(cut, 'call')).toHaveLength(1);
});
