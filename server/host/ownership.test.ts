import { expect, test } from 'vitest';
import { Rig, RIG_YAML } from '../testing/rig.ts';

const [TANK = ''] = RIG_YAML.split('---');

test('a unit has one owner, through a crash, until that phase ends', async () => {
  const rig = await Rig.open();
  const [first, second] = [await rig.create('fill', 'tank'), await rig.create('fill', 'tank')];
  const taken = { code: 'unit-taken', message: expect.stringContaining(first) };
  const starts = [rig.command(first, 'Start'), rig.command(second, 'Start')];
  await expect(starts[1]).rejects.toMatchObject(taken);
  await starts[0];
  await rig.crash(500);
  expect(await rig.journal(second, 'refusal')).toMatchObject([{ text: taken.message, actor: 'operator' }]);
  await expect(rig.command(second, 'Start')).rejects.toMatchObject(taken);

  await rig.pass(11_000);
  expect([await rig.state(first), rig.owner('tank')]).toEqual(['Complete', undefined]);
  expect((await rig.command(second, 'Start')).verdict.ok).toBe(true);
  expect(rig.sql('select * from unitOwners')).toEqual([{ unit: 'tank', runId: second }]);
});

test('a role that reaches into another unit takes both', async () => {
  const rig = await Rig.open();
  const id = await rig.start('fill', 'feeder');
  expect([rig.owner('feeder'), rig.owner('tank'), rig.tag('tank/xv.CMD')]).toEqual([id, id, true]);
});

test('a finished phase leaves memory, and its Reset needs the unit only if that runs a chart', async () => {
  const rig = await Rig.open();
  const withChart = await rig.start('fill', 'tank', { seconds: 0 });
  const withNone = await rig.start('weigh', 'tank');
  await rig.command(withNone, 'Stop');
  await rig.pass(100);
  expect([...rig.site.host.runs()]).toEqual([]);

  const holder = await rig.start('weigh', 'tank');
  await expect(rig.command(withChart, 'Reset')).rejects.toMatchObject({ code: 'unit-taken' });
  expect((await rig.command(withChart, 'Start')).verdict).toMatchObject({ code: 'state-refuses' });
  expect((await rig.command(withNone, 'Reset')).view.state).toBe('Idle');
  expect(rig.owner('tank')).toBe(holder);

  await rig.command(holder, 'Abort');
  await rig.command(withChart, 'Reset');
  await rig.pass(100);
  expect([await rig.state(withChart), rig.owner('tank')]).toEqual(['Idle', undefined]);
});

test('a new version of a unit keeps its tags, and waits for the phase in progress', async () => {
  const rig = await Rig.open();
  await rig.start('fill', 'tank');
  await rig.pass(2_000);
  await rig.save(TANK.replace('+ SCAN_SECONDS', '+ 10 * SCAN_SECONDS'));
  await rig.pass(9_000);
  expect(rig.tag('tank/lt.PV')).toBeCloseTo(10);
  await rig.start('fill', 'tank');
  await rig.pass(1_000);
  expect(rig.tag('tank/lt.PV')).toBeCloseTo(20);
});

test('no tag comes back from a crash behind what its phase has seen', async () => {
  const rig = await Rig.open();
  const id = await rig.start('fill', 'tank');
  await rig.pass(2_600);
  await rig.command(id, 'Resume');
  await rig.crash(0);
  expect(rig.tag('tank/lt.PV')).toBeCloseTo(2.6);
});

test('a version that takes a tag away waits for the phase that may need it', async () => {
  const rig = await Rig.open();
  const [running, idle] = [await rig.start('fill', 'tank'), await rig.create('fill', 'tank')];
  await rig.save(TANK.replaceAll('xv', 'yv'));
  await rig.pass(2_000);
  await rig.crash(0);
  await rig.pass(9_000);
  expect([await rig.state(running), rig.tag('tank/xv.CMD'), rig.tag('tank/yv.CMD')]).toEqual([
    'Complete',
    undefined,
    false,
  ]);
  expect(rig.tag('tank/lt.PV')).toBeCloseTo(10);
  await expect(rig.command(idle, 'Start')).rejects.toMatchObject({ code: 'unit-changed' });
});

test('a unit rejects a write from an epoch that has passed', async () => {
  const rig = await Rig.open();
  const run = await rig.start('fill', 'tank');
  await rig.crash(0);
  const shut = { kind: 'write', seq: 9, address: 'tank/xv.CMD', value: false } as const;
  expect(rig.site.plant.deliver(shut, { run, epoch: 1 }, 'tank')?.input).toMatchObject({
    failure: expect.stringContaining('epoch'),
  });
  expect(rig.tag('tank/xv.CMD')).toBe(true);
});
