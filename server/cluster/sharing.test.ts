import { expect, test } from 'vitest';
import { batchTarget } from '../host/targets.ts';
import { liveBatches, openPrompts, unitViews } from '../records/live.ts';
import { rejectLot } from '../review/signing.ts';
import { Nodes, type TestNode } from '../testing/nodes.ts';
import { RIG_YAML, SIGNATURE } from '../testing/rig.ts';

function tankOn({ site }: TestNode) {
  return unitViews(site.host, site.plant).find(({ name }) => name === 'tank');
}

test.each([true, false])('every node shows every run, with the bell working: %s', async (works) => {
  const nodes = await Nodes.open();
  nodes.bell.works = works;
  await nodes.pass(1_000);
  const runs = [
    await nodes.start('fill', 'tank'),
    await nodes.start('weigh', 'bench'),
    await nodes.start('weigh', 'lab'),
  ];
  expect(new Set(await Promise.all(runs.map((id) => nodes.ownerOf(id)))).size).toBe(3);
  await nodes.pass(3_000);
  const [filling = '', ...asking] = runs;
  const truth = await nodes.ownerOf(filling);
  const elapsed = async (node: TestNode) =>
    Number((await node.status(filling)).sfcStatus.activeSteps[0]?.elapsedSeconds);
  for (const node of nodes.all) {
    expect(openPrompts(node.site.host).map(({ phase }) => phase)).toEqual(asking);
    expect(tankOn(node)?.owner).toMatchObject({ id: filling, state: 'Running' });
    expect((await elapsed(truth)) - (await elapsed(node))).toBeLessThan(0.4);
    expect(Number(truth.tag('tank/lt.PV')) - Number(node.tag('tank/lt.PV'))).toBeLessThan(0.7);
  }
});

test('of three phases that are started on one unit at once, on three nodes, one gets it', async () => {
  const nodes = await Nodes.open();
  const ids = await Promise.all(nodes.all.map(() => nodes.node(0).create('fill', 'tank')));
  const starts = await nodes.until(
    Promise.allSettled(ids.map(async (id) => (await nodes.ownerOf(id)).command(id, 'Start'))),
  );
  const outcomes = starts.map((start) => (start.status === 'fulfilled' ? start.value.view.state : start.reason.code));
  expect(outcomes.toSorted((one, other) => one.localeCompare(other))).toEqual(['Running', 'unit-taken', 'unit-taken']);
  expect(nodes.all.map(({ site }) => site.host.outage)).toEqual([null, null, null]);
});

test('of three answers to one prompt, through three nodes, one is accepted', async () => {
  const nodes = await Nodes.open();
  const id = await nodes.start('weigh', 'bench');
  const outcomes = await nodes.until(Promise.all(nodes.all.map((node, index) => node.answer(id, index))));
  const accepted = outcomes.flatMap(({ verdict }, value) => (verdict.ok ? { value } : []));
  expect(accepted).toHaveLength(1);
  expect(await nodes.journal(id, 'answer')).toMatchObject(accepted);
});

test('batches on three nodes get a unit in the order of asking, and each finds it as the last one left it', async () => {
  const nodes = await Nodes.open();
  const node = nodes.node(0);
  const ids: string[] = [];
  for (let count = 0; count < 3; count++) {
    ids.push(await node.createBatch('fill-twice', 'tank'));
    await nodes.until(node.commandBatch(ids[count] as string, 'Start'));
  }
  await nodes.pass(100);
  for (const each of nodes.all) {
    expect(tankOn(each)?.queue.map(({ id }) => id)).toEqual(ids.slice(1));
    expect(liveBatches(each.site.host)[2]?.message).toContain('tank is in use by');
    expect((await each.site.host.view(batchTarget(ids[1] as string))).waits).toMatchObject([{ run: { id: ids[0] } }]);
  }
  for (const id of ids) {
    expect(tankOn(node)?.owner?.id).toBe(id);
    const result = { kind: 'result', name: 'ph', value: 1, actor: 'lab', provenance: null } as const;
    await nodes.until(node.site.host.request(batchTarget(id), result));
    await nodes.pass(2_700);
  }
  for (const each of nodes.all) {
    expect(tankOn(each)).toMatchObject({ owner: null, queue: [] });
    expect(each.tag('tank/lt.PV')).toBeCloseTo(6, 0);
  }
});

test('two batches that cross each other on two nodes do not deadlock', async () => {
  const nodes = await Nodes.open(2);
  const node = nodes.node(0);
  const ids = [await node.createBatch('tank-then-bench', null), await node.createBatch('bench-then-tank', null)];
  await nodes.until(Promise.all(ids.map(async (id) => (await nodes.ownerOf(id)).commandBatch(id, 'Start'))));
  await nodes.pass(200);
  expect(await nodes.store.reads.selectFrom('unitOwners').selectAll().execute()).toHaveLength(1);
  expect(liveBatches(node.site.host).filter(({ message }) => message.includes('to avoid a deadlock'))).toHaveLength(1);
});

test("a unit's new version reaches every node, waits there for its run, and a node that missed the change of owner follows", async () => {
  const nodes = await Nodes.open();
  const versions = () => nodes.all.map(({ site }) => site.plant.unit('tank')?.version.version);
  const first = await nodes.start('fill', 'tank');
  await nodes.save(RIG_YAML.split('---')[0] as string, await nodes.beside(first));
  await nodes.pass(100);
  expect(versions()).toEqual([1, 1, 1]);

  const second = await nodes.node(0).create('fill', 'tank');
  const [one, two] = [await nodes.ownerOf(first), await nodes.ownerOf(second)];
  const asleep = nodes.all.find((node) => node !== one && node !== two) as TestNode;
  asleep.still = true;
  await nodes.until(one.command(first, 'Abort'));
  await nodes.pass(300);
  await nodes.until(two.command(second, 'Start'));
  asleep.thaw();
  await nodes.pass(300);
  expect(versions()).toEqual([2, 2, 2]);
});

test('a node without the engine role scans nothing, takes any request, and says when no node can', async () => {
  const nodes = await Nodes.open(1);
  const [engine, front] = [nodes.node(0), await nodes.add(['processor'])];
  const id = await front.createBatch('fill-twice', 'tank');
  await nodes.until(front.commandBatch(id, 'Start'));
  await nodes.until(front.commandBatch(id, 'Abort'));
  await nodes.pass(300);
  expect(await nodes.ownerOf(id)).toBe(engine);

  await nodes.until(rejectLot({ site: front.site, comment: 'Spoilt', sign: () => Promise.resolve(SIGNATURE) }, id));
  expect(await nodes.store.reads.selectFrom('reviewActs').select('kind').execute()).toEqual([{ kind: 'reject' }]);

  await nodes.until(engine.site.stop());
  await nodes.pass(100);
  await expect(front.commandBatch(id, 'Reset')).rejects.toThrow('No node with the engine role is running');
});
