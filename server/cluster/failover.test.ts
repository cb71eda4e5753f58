import { expect, test } from 'vitest';
import { phaseTarget } from '../host/targets.ts';
import { verifyChains } from '../records/verify.ts';
import type { Commit } from '../store/run-writes.ts';
import { Nodes, type TestNode } from '../testing/nodes.ts';
import { runSql } from '../testing/places.ts';

const VALVE = 'tank/xv.CMD';
const LEVEL = 'tank/lt.PV';

async function dwelt(node: TestNode, id: string): Promise<number> {
  return Number((await node.status(id)).sfcStatus.activeSteps[0]?.elapsedSeconds);
}

function commitWith(text: string): TestNode['freezesAfter'] {
  return (name, [commit]) =>
    name === 'commit' &&
    (commit as Commit).runs.some(({ journal }) => journal.some(({ entry }) => entry.includes(text)));
}

test("a dead node's phase goes on elsewhere with its simulated unit, and is not credited with the time between", async () => {
  const nodes = await Nodes.open();
  const id = await nodes.start('fill', 'tank', { seconds: 4 });
  await nodes.pass(2_000);
  const [first, other] = [await nodes.ownerOf(id), await nodes.beside(id)];
  first.still = true;
  const [before, level] = [await dwelt(other, id), Number(other.tag(LEVEL))];
  expect(before).toBeGreaterThan(1.6);

  await nodes.pass(7_000);
  expect(await nodes.ownerOf(id), 'while its lease may last').toBe(first);
  expect([await dwelt(other, id), other.tag(VALVE)]).toEqual([before, true]);
  await nodes.pass(2_500);
  const second = await nodes.ownerOf(id);
  expect(nodes.awake).toContain(second);
  const [unscanned] = await nodes.journal(id, 'unscanned');
  expect(await dwelt(second, id)).toBeCloseTo(before + 9.5 - Number(unscanned?.seconds), 0);

  await nodes.pass(3_000);
  expect(await nodes.messages(id)).toEqual(['opening', 'shut']);
  expect(await nodes.journal(id, 'control-gap')).toEqual([]);
  for (const node of nodes.awake) {
    expect([(await node.status(id)).state, node.tag(VALVE)]).toEqual(['Complete', false]);
    expect(Number(node.tag(LEVEL)) - level).toBeCloseTo(4 - before, 0);
  }
  expect((await verifyChains(nodes.store.reads)).faults).toEqual([]);
});

test('a node that is frozen between a commit and its send neither sends nor commits when it thaws', async () => {
  const nodes = await Nodes.open(2);
  const id = await nodes.node(0).create('fill', 'tank', { seconds: 1 });
  const [frozen, other] = [await nodes.ownerOf(id), await nodes.beside(id)];
  frozen.freezesAfter = commitWith('opening');
  const started = frozen.command(id, 'Start');
  await nodes.pass(11_500);
  expect([(await other.status(id)).state, other.tag(VALVE)]).toEqual(['Complete', false]);
  const { journalSeq } = await other.site.host.view(phaseTarget(id));

  frozen.thaw();
  expect((await started).verdict.ok).toBe(true);
  expect(frozen.tag(VALVE)).toBe(false);
  expect(frozen.site.host.outage).toContain('could not renew its lease');
  const stamp = { id: 'late', wallMs: 0, monotonicMs: 0, commits: 1 };
  const node = { id: frozen.cluster.id, takes: ['tank'] };
  expect(await nodes.store.write('commit', { at: '', stamp, runs: [], abandoned: [], units: [], node })).toBeNull();

  await nodes.pass(1_500);
  expect([frozen.site.host.outage, frozen.tag(VALVE), other.cluster.members.length]).toEqual([null, false, 2]);
  expect(await nodes.journal(id, 'write')).toHaveLength(2);
  expect(await nodes.store.reads.selectFrom('runs').select('journalSeq').execute()).toEqual([{ journalSeq }]);
});

test('a node that cannot renew stops before another may take over, even with nothing to commit', async () => {
  const nodes = await Nodes.open(2);
  const [cut, other] = nodes.all as [TestNode, TestNode];
  cut.cutOff = true;
  await nodes.pass(6_000);
  expect([cut.site.host.outage, other.cluster.members.length]).toEqual([expect.any(String), 2]);
  await nodes.pass(3_200);
  expect(other.cluster.members).toMatchObject([{ id: other.cluster.id }]);
});

test('an outage of the store expels nobody, and a long one is a control gap', async () => {
  const nodes = await Nodes.open(2);
  const id = await nodes.start('fill', 'tank', { seconds: 100 });
  const owner = await nodes.ownerOf(id);
  const outage = async (ms: number): Promise<void> => {
    for (const node of nodes.all) node.cutOff = true;
    await nodes.pass(ms);
    for (const node of nodes.all) node.cutOff = false;
    await nodes.pass(1_500);
  };
  await outage(10_000);
  expect([await nodes.ownerOf(id), (await owner.status(id)).state]).toEqual([owner, 'Running']);
  expect(await dwelt(owner, id)).toBeLessThan(2);
  await outage(61_000);
  expect([(await owner.status(id)).state, owner.tag(VALVE)]).toEqual(['Held', false]);
  expect(await nodes.journal(id, 'control-gap')).toHaveLength(1);
});

test('a stopping node hands its runs over, each when its call has been answered, also to a clock that is behind', async () => {
  const nodes = await Nodes.open(1);
  const [calling, asking] = [await nodes.start('flush', 'tank'), await nodes.start('weigh', 'bench')];
  const [first, second] = [nodes.node(0), await nodes.add(undefined, -500)];
  await nodes.pass(1_000);
  const stopped = first.site.stop();
  await nodes.pass(1_000);
  expect([await nodes.ownerOf(calling), await nodes.ownerOf(asking)]).toEqual([first, second]);
  await nodes.until(stopped);
  await nodes.pass(1_000);
  expect(await second.status(calling)).toMatchObject({ state: 'Complete', outputs: { litres: 42 } });
  expect(await second.status(asking)).toMatchObject({ state: 'Running', prompts: [{ number: 1 }] });
  for (const type of ['unscanned', 'control-gap']) expect(await nodes.journal(asking, type)).toEqual([]);
  expect(second.cluster.members).toHaveLength(1);
});

test.each([
  ['before its commit', (name: string) => name === 'takeLetters'],
  ['after its commit', commitWith('"type":"answer"')],
])('a request whose owner dies %s is carried out once, and answered', async (_when, freezesAfter) => {
  const nodes = await Nodes.open(2);
  const id = await nodes.start('weigh', 'bench');
  (await nodes.ownerOf(id)).freezesAfter = freezesAfter;
  const { verdict } = await nodes.until((await nodes.beside(id)).answer(id, 4));
  expect([verdict.ok, nodes.awake.length]).toEqual([true, 1]);
  await nodes.pass(12_000);
  expect(await nodes.journal(id, 'answer')).toMatchObject([{ value: 4 }]);
  expect(await nodes.journal(id, 'refusal')).toEqual([]);
  expect(await nodes.messages(id)).toEqual(['asking', 'answered', 'settled']);
});

test('a node that dies with the floor holds up a start only until it is expelled', async () => {
  const nodes = await Nodes.open(2);
  const ids = [await nodes.node(0).create('fill', 'tank'), await nodes.node(0).create('weigh', 'bench')] as const;
  const [dying, other] = [await nodes.ownerOf(ids[0]), await nodes.ownerOf(ids[1])];
  dying.freezesAfter = (name) => name === 'takeTurn';
  void dying.command(ids[0], 'Start');
  await nodes.pass(100);
  expect((await nodes.until(other.command(ids[1], 'Start'))).view.state).toBe('Running');
  expect([other.cluster.members.length, (await other.status(ids[0])).state]).toEqual([1, 'Idle']);
});

test('a node stops acting, and says why, once a later release has changed the tables', async () => {
  const nodes = await Nodes.open(1);
  runSql(nodes.place, 'insert into "schemaVersions" values (999)');
  await nodes.pass(8_000);
  expect(nodes.node(0).site.host.outage).toContain('written by a newer release');
});
