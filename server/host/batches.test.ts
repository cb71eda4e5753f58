import { expect, test } from 'vitest';
import { liveBatches, openPrompts } from '../records/live.ts';
import { RECIPES_YAML, Rig, RIG_YAML } from '../testing/rig.ts';

test('a batch runs its phases on their units, and each is seen as a phase', async () => {
  const rig = await Rig.withRecipes();
  const id = await rig.startBatch('fill-and-weigh', 'tank', { seconds: 2 });
  expect(await rig.phase(`${id}.fill`)).toMatchObject({
    id: `${id}.fill`,
    batch: id,
    lotId: 'L1',
    template: 'fill',
    unit: 'tank',
    unitVersion: 1,
    state: 'Running',
    tags: [{ address: 'tank/xv.CMD', value: true }],
    explanation: [{ step: 'dwell' }],
  });
  expect(await rig.phase(`${id}.weigh`)).toMatchObject({ state: 'Idle', unit: '' });

  await rig.pass(2_500);
  expect([rig.owner('tank'), rig.owner('bench')]).toEqual([undefined, id]);
  expect(openPrompts(rig.site.host)).toMatchObject([{ phase: `${id}.weigh`, lotId: 'L1', plantUnit: 'bench' }]);
  expect(liveBatches(rig.site.host)).toMatchObject([{ id, progress: { title: 'weigh', phasesDone: 1, phases: 2 } }]);
  expect((await rig.command(`${id}.fill`, 'Hold')).verdict.ok).toBe(false);

  await rig.answer(`${id}.weigh`, 4);
  await rig.pass(2_500);
  expect((await rig.batch(id)).status).toMatchObject({ state: 'Complete', outputs: { 'weigh.weight': 4 } });
  expect([liveBatches(rig.site.host), rig.sql('select * from unitOwners')]).toEqual([[], []]);
  expect(await rig.messages(`${id}.fill`)).toEqual(['opening', 'shut']);
  expect(await rig.messages(id)).toEqual(['opening', 'shut', 'asking', 'answered', 'settled']);
  expect((await rig.verify()).faults).toEqual([]);
});

test('a batch is no phase, a phase is no batch, and neither has every path', async () => {
  const rig = await Rig.withRecipes();
  const [batch, lone] = [await rig.createBatch('fill-twice', 'tank'), await rig.create('fill', 'tank')];
  const missing = { code: 'not-found' };
  for (const id of [batch, `${batch}.second`, `${batch}.none`, `${batch}.`, `${lone}.fill`]) {
    await expect(rig.phase(id)).rejects.toMatchObject(missing);
    await expect(rig.command(id, 'Start')).rejects.toMatchObject(missing);
  }
  await expect(rig.batch(lone)).rejects.toMatchObject(missing);
  await expect(rig.commandBatch(lone, 'Start')).rejects.toMatchObject(missing);
});

test('a batch stays on the versions that it was created with', async () => {
  const rig = await Rig.withRecipes();
  const old = await rig.createBatch('fill-twice', 'tank');
  await rig.save(RIG_YAML.replace("'opening'", "'pouring'"));
  const recent = await rig.createBatch('fill-twice', 'tank');
  await rig.crash(0);
  for (const id of [old, recent]) {
    await rig.commandBatch(id, 'Start');
    await rig.commandBatch(id, 'Stop');
    await rig.pass(200);
  }
  expect([await rig.messages(old), await rig.messages(recent)]).toEqual([['opening'], ['pouring']]);
  expect((await rig.batch(old)).pins).toContainEqual({ kind: 'PhaseTemplate', name: 'fill', version: 1 });
  expect((await rig.phase(`${recent}.second.fill`)).templateVersion).toBe(2);
});

test('a batch that does not fit is refused, with every cause', async () => {
  const rig = await Rig.withRecipes();
  const refusal = (cause: RegExp) => ({ code: 'mismatch', message: expect.stringMatching(cause) });
  const tooLong = { seconds: 301 };
  await expect(rig.createBatch('fill-and-weigh', 'tank', tooLong)).rejects.toMatchObject(refusal(/300/));
  await expect(rig.createBatch('fill-and-weigh', 'bench', tooLong)).rejects.toMatchObject(refusal(/inlet.*300/));
  await expect(rig.createBatch('fill-twice', null)).rejects.toMatchObject(refusal(/unit/));
  await expect(rig.createBatch('fill-twice', 'tnak')).rejects.toMatchObject(refusal(/Did you mean tank/));
  expect(rig.sql('select id from runs')).toEqual([]);
});

test('a class leaves out a unit with a connection', async () => {
  const rig = await Rig.withRecipes();
  await rig.save(RECIPES_YAML.replace('simulation: {}', "connection: { endpoint: 'opc.tcp://127.0.0.1:1' }"));
  const id = await rig.createBatch('fill-and-weigh', 'tank');
  expect((await rig.phase(`${id}.weigh`)).unit).toBe('bench');
});

test('a result that comes early is kept through a crash, and its value reaches a later phase', async () => {
  const rig = await Rig.withRecipes();
  const id = await rig.createBatch('fill-twice', 'tank');
  expect((await rig.deliver(id, 3)).view.status.keptResults).toMatchObject([{ name: 'ph', value: 3 }]);
  await rig.crash(1_000);
  await rig.commandBatch(id, 'Start');
  await rig.pass(1_500);
  expect(await rig.status(`${id}.second.fill`)).toMatchObject({ state: 'Running', parameters: { seconds: 3 } });
});

test("a control gap and its alarm name the batch's phase", async () => {
  const rig = await Rig.withRecipes();
  const id = await rig.startBatch('fill-and-weigh', 'tank');
  await rig.pass(3_000);
  await rig.crash(120_000);
  await rig.pass(200);
  const place = { phase: `${id}.fill`, batch: id, lotId: 'L1', path: 'fill', template: 'fill', plantUnit: 'tank' };
  expect(await rig.gaps()).toMatchObject([{ ...place, seconds: 120, verdict: 'Hold' }]);
  expect(await rig.alarms()).toMatchObject([{ ...place, kind: 'control-gap' }]);
  expect([(await rig.batch(id)).state, rig.tag('tank/xv.CMD'), rig.owner('tank')]).toEqual(['Held', false, id]);
});

test('nothing of a batch is shown before its commit, and no clock goes back meanwhile', async () => {
  const rig = await Rig.withRecipes();
  const id = await rig.startBatch('fill-and-weigh', 'tank');
  await rig.pass(3_000);
  expect(await rig.elapsedSeconds(`${id}.fill`)).toBe(3);
  const commit = rig.stallNextCommit();
  const abort = rig.commandBatch(id, 'Abort');
  await commit.reached;
  expect([(await rig.batch(id)).state, rig.owner('tank')]).toEqual(['Running', id]);
  expect(await rig.elapsedSeconds(`${id}.fill`)).toBe(3);
  commit.release();
  await abort;
  expect([(await rig.batch(id)).state, rig.owner('tank')]).toEqual(['Aborted', undefined]);
});

test.each(['before', 'after'])('a crash just %s any commit neither skips a phase nor repeats one', async (moment) => {
  const rig = await Rig.withRecipes();
  let spared = 0;
  for (let crashed = true; crashed; spared++) {
    const id = await rig.createBatch('fill-twice', 'tank');
    await rig.deliver(id, 0);
    await rig.commandBatch(id, 'Start');
    crashed = await rig.crashAtCommit(spared, moment === 'after', 1_500);
    await rig.pass(2_500);
    const started = (await rig.journal(id, 'element')).filter((entry) => 'state' in entry && entry.state === 'Running');
    expect(started.map(({ path }) => path)).toEqual(['first', 'second', 'second/assay', 'second/fill']);
    expect(await rig.messages(id)).toEqual(['opening', 'shut', 'opening', 'shut']);
    expect([(await rig.batch(id)).state, rig.tag('tank/xv.CMD')]).toEqual(['Complete', false]);
  }
  expect(spared).toBeGreaterThan(4);
  expect((await rig.verify()).faults).toEqual([]);
});

test.each([
  ["update runs set lotId = 'L9'", 'its creation'],
  ["update runs set pins = '[]'", 'its creation'],
  ["update runs set kind = 'phase'", 'its creation'],
  ["update journal set path = null where entry like '%opening%'", 'filed under another element'],
])('verify finds in a batch: %s', async (tampering, fault) => {
  const rig = await Rig.withRecipes();
  await rig.startBatch('fill-twice', 'tank');
  rig.sql(tampering);
  expect((await rig.verify()).faults.join('\n')).toContain(fault);
});

test('one refusal names both the unit and the parameter that do not fit', async () => {
  const rig = await Rig.withRecipes();
  await expect(rig.createBatch('fill-and-weigh', 'bench', { litres: 1 })).rejects.toThrow(
    'no role "inlet". There is no parameter "litres"',
  );
});
