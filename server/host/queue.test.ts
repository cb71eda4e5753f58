import { expect, test, vi } from 'vitest';
import { unitViews } from '../records/live.ts';
import { Rig, RIG_YAML } from '../testing/rig.ts';

const [TANK = ''] = RIG_YAML.split('---');

test('owner and queue are the same after a crash, and batches are served in the order of asking', async () => {
  const rig = await Rig.withRecipes();
  const last = await rig.createBatch('fill-and-weigh', 'tank');
  const first = await rig.startBatch('fill-and-weigh', 'tank');
  const second = await rig.startBatch('fill-and-weigh', 'tank');
  expect((await rig.commandBatch(last, 'Start')).view).toMatchObject({
    state: 'Running',
    message: 'Waiting for a unit: tank is in use by lot L2 of fill-and-weigh',
    waits: [{ unit: 'tank', why: 'held', run: { id: first } }],
  });

  await rig.crash(500);
  const tank = unitViews(rig.site.host, rig.site.plant).find(({ name }) => name === 'tank');
  expect(tank).toMatchObject({ owner: { id: first, kind: 'batch' }, queue: [{ id: second }, { id: last }] });
  await rig.pass(11_000);
  expect([rig.owner('tank'), rig.queue('tank')]).toEqual([second, [last]]);
  await rig.pass(20_000);
  expect([rig.owner('bench'), rig.owner('lab'), rig.queue('lab')]).toEqual([first, second, [last]]);
});

test('a unit that was freed just before a crash goes to the batch that waited', async () => {
  const rig = await Rig.withRecipes();
  const lone = await rig.start('weigh', 'tank');
  const batch = await rig.startBatch('fill-and-weigh', 'tank');
  const crash = rig.crashAtCommit(0, true, 100);
  void rig.command(lone, 'Stop');
  expect(await crash).toBe(true);
  await rig.pass(200);
  expect([await rig.state(lone), rig.owner('tank'), rig.tag('tank/xv.CMD')]).toEqual(['Stopped', batch, true]);
});

test('a held batch lets others pass, and keeps its place', async () => {
  const rig = await Rig.withRecipes();
  const lone = await rig.start('weigh', 'tank');
  const [held, next, last] = [
    await rig.startBatch('fill-and-weigh', 'tank'),
    await rig.startBatch('fill-and-weigh', 'tank'),
    await rig.startBatch('fill-and-weigh', 'tank'),
  ];
  await rig.commandBatch(held, 'Hold');
  await rig.command(lone, 'Stop');
  await rig.crash(0);
  await rig.commandBatch(held, 'Restart');
  expect([rig.owner('tank'), rig.queue('tank')]).toEqual([next, [held, last]]);
});

test('a lone phase cannot take a unit that is promised to a waiting batch', async () => {
  const rig = await Rig.withRecipes();
  await rig.start('weigh', 'tank');
  const batch = await rig.startBatch('fill-and-weigh', 'feeder');
  const lone = await rig.create('weigh', 'feeder');
  const message = `Unit feeder is promised to lot L1 of fill-and-weigh (${batch})`;
  await expect(rig.command(lone, 'Start')).rejects.toMatchObject({ code: 'unit-taken', message });
});

test('two batches that cross each other do not deadlock', async () => {
  const rig = await Rig.withRecipes();
  const one = await rig.startBatch('tank-then-bench', null);
  const other = await rig.startBatch('bench-then-tank', null);
  await rig.crash(0);
  expect((await rig.batch(other)).waits).toMatchObject([{ unit: 'bench', why: 'deadlock', run: { id: one } }]);
  await rig.pass(11_000);
  await rig.answer(`${one}.b`, 1);
  await rig.pass(13_000);
  expect([(await rig.batch(one)).state, rig.owner('bench')]).toEqual(['Complete', other]);
});

test('a batch that the engine failed on is not crossed while it waits to be loaded again', async () => {
  const rig = await Rig.withRecipes();
  const one = await rig.startBatch('tank-then-bench', null);
  const other = await rig.startBatch('bench-then-tank', null);
  const [{ execution }] = rig.site.host.runs();
  vi.spyOn(execution, 'advance').mockImplementation(() => {
    throw new Error('a bug');
  });
  await rig.pass(200);
  expect(await rig.alarms()).toMatchObject([{ batch: one, kind: 'engine-stall' }]);
  expect([rig.owner('tank'), rig.owner('bench'), rig.queue('bench')]).toEqual([one, undefined, [other]]);

  await rig.commandBatch(one, 'Hold');
  await rig.pass(200);
  await rig.commandBatch(one, 'Restart');
  await rig.pass(11_000);
  expect(rig.owner('bench')).toBe(one);
});

test("a stopped batch's Reset needs the unit for its resetting chart", async () => {
  const rig = await Rig.withRecipes();
  const batch = await rig.startBatch('fill-and-weigh', 'tank');
  await rig.commandBatch(batch, 'Stop');
  const lone = await rig.start('weigh', 'tank');
  await expect(rig.commandBatch(batch, 'Reset')).rejects.toMatchObject({ code: 'unit-taken' });
  expect(await rig.journal(batch, 'refusal')).toHaveLength(1);
  await rig.command(lone, 'Stop');
  await rig.commandBatch(batch, 'Reset');
  await rig.pass(200);
  expect([(await rig.batch(batch)).state, rig.tag('tank/xv.CMD'), rig.owner('tank')]).toEqual([
    'Idle',
    false,
    undefined,
  ]);
});

test('a new version of a unit takes effect between two owners, and a batch that it no longer fits holds', async () => {
  const rig = await Rig.withRecipes();
  await rig.startBatch('fill-and-weigh', 'tank');
  const outdated = await rig.startBatch('fill-and-weigh', 'tank');
  await rig.save(TANK.replaceAll('xv', 'yv'));
  const fitting = await rig.startBatch('fill-and-weigh', 'tank');
  await rig.pass(11_000);
  expect(await rig.batch(outdated)).toMatchObject({ state: 'Held', message: expect.stringContaining('tank/xv.CMD') });
  expect([rig.owner('tank'), rig.tag('tank/yv.CMD')]).toEqual([fitting, true]);
});

test('a batch that cannot be loaded keeps its unit', async () => {
  const rig = await Rig.withRecipes();
  const broken = await rig.startBatch('fill-and-weigh', 'tank');
  const waiting = await rig.startBatch('fill-and-weigh', 'tank');
  rig.sql('update runs set run = ? where id = ?', '{"state":', broken);
  await rig.crash(0);
  await rig.pass(1_000);
  expect([rig.owner('tank'), rig.queue('tank')]).toEqual([broken, [waiting]]);
  expect(await rig.alarms()).toMatchObject([{ phase: broken, batch: broken, priority: 'high' }]);
});
