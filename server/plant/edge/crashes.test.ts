import { expect, test } from 'vitest';
import { HEARTBEAT_MS, IDLED, OPEN, openLine, SHUT } from '../../testing/line.ts';

test('a batch is armed for each phase with its parameters, and leaves the unit behind it unarmed', async () => {
  const { rig, north, south } = await openLine();
  const batch = await rig.startBatch('charge-both', null);
  await rig.pass(1_900);
  north.cut();
  await rig.pass(HEARTBEAT_MS + 500);
  expect(north.controller.received.slice(2)).toEqual([OPEN, 'mixer/ag.SP 25', IDLED[1]]);
  north.mend();
  await rig.pass(1_000);
  expect(await rig.journal(batch, 'local-hold')).toMatchObject([{ path: 'b' }]);
  await rig.commandBatch(batch, 'Restart');
  while (south.guarded.length === 0) await rig.pass(100);
  await rig.pass(200);
  expect(north.guarded).toEqual([]);
  north.cut();
  await rig.pass(2 * HEARTBEAT_MS);
  expect((await rig.batch(batch)).status.state).toBe('Complete');
  expect(await rig.journal(batch, 'local-hold')).toHaveLength(1);
  expect(south.controller.received).toEqual(['store/xv.CMD true', 'store/xv.CMD false']);
});

test('what a dead server had yet to disarm does not hold a batch that has moved on', async () => {
  const { rig, north } = await openLine();
  north.cutsAt = (name) => name === 'disarm';
  const batch = await rig.startBatch('charge-both', null);
  while (north.cutsAt) await rig.pass(100);
  await rig.crash(0);
  north.mendLater();
  await rig.pass(2 * HEARTBEAT_MS);
  expect([(await rig.batch(batch)).status.state, await rig.alarms()]).toEqual(['Complete', []]);
  expect(north.controller.received).toEqual([OPEN, SHUT, OPEN, SHUT]);
});

test.each([true, false])(
  'a server that dies at any commit of a batch (stored: %s) leaves no valve open',
  async (stored) => {
    const { rig, north, south } = await openLine((text) => text.replaceAll('seconds: 1', 'seconds: 0'));
    const valves = () => [north.controller.tags.get('mixer/xv.CMD'), south.controller.tags.get('store/xv.CMD')];
    let spared = 0;
    for (; ; spared++) {
      const batch = await rig.startBatch('charge-both', null);
      const state = async () => (await rig.batch(batch)).status.state;
      if (!(await rig.crashAtCommit(spared, stored, 2_000, HEARTBEAT_MS + 500))) break;
      expect(valves(), `after commit ${spared}`).not.toContain(true);
      await rig.pass(2_000);
      if ((await state()) === 'Held') await rig.commandBatch(batch, 'Restart');
      await rig.pass(2_000);
      expect([await state(), north.guarded, south.guarded], `after commit ${spared}`).toEqual(['Complete', [], []]);
      expect(valves()).toEqual([false, false]);
      expect((await rig.journal(batch, 'local-hold')).length).toBeLessThanOrEqual(1);
    }
    expect(spared).toBeGreaterThan(4);
  },
);

test.each([true, false])('a server that dies as a hold joins the record (stored: %s) has it once', async (stored) => {
  const { rig, north } = await openLine();
  for (let spared = 0; spared < 2; spared++) {
    const run = await rig.start('charge', 'mixer');
    await rig.pass(1_000);
    north.controller.received.length = 0;
    await rig.crash(HEARTBEAT_MS + 500);
    expect(await rig.crashAtCommit(spared, stored, 2_000)).toBe(true);
    await rig.pass(HEARTBEAT_MS + 1_000);
    expect([await rig.state(run), await rig.messages(run)]).toEqual(['Held', ['idling']]);
    expect(north.controller.received).toEqual(IDLED);
    await rig.command(run, 'Restart');
    await rig.pass(10_000);
  }
});
