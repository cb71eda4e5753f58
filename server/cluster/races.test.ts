import { expect, test } from 'vitest';
import { phaseTarget } from '../host/targets.ts';
import { rejectLot } from '../review/signing.ts';
import { Nodes, type TestNode } from '../testing/nodes.ts';
import { SIGNATURE } from '../testing/rig.ts';

const PATIENT = { timeout: 20_000 };

function reject({ site }: TestNode, batch: string): Promise<void> {
  return rejectLot({ site, comment: 'Spoilt', sign: () => Promise.resolve(SIGNATURE) }, batch);
}

async function abortedBatch(nodes: Nodes): Promise<string> {
  const id = await nodes.node(0).createBatch('fill-twice', 'tank');
  for (const command of ['Start', 'Abort'] as const) await nodes.until(nodes.node(0).commandBatch(id, command));
  await nodes.pass(300);
  return id;
}

test('a batch whose turn for a unit came while its node was dead gets the unit on its next node', async () => {
  const nodes = await Nodes.open(1);
  await nodes.start('fill', 'tank', { seconds: 2 });
  // It simulates no unit, so its death gives the other no further cause to take the floor.
  const [other, dying] = [nodes.node(0), await nodes.add()];
  let id: string;
  do id = await dying.createBatch('fill-twice', 'tank');
  while ((await nodes.ownerOf(id)) !== dying);
  await nodes.until(dying.commandBatch(id, 'Start'));
  await nodes.pass(100);
  dying.still = true;
  await nodes.pass(10_000);
  expect(await nodes.ownerOf(id)).toBe(other);
  expect(other.site.host.ownership.ownerOf('tank')?.id).toBe(id);
});

test('a request that is sent again under its key, while the first still waits at the owner, is carried out once', async () => {
  const nodes = await Nodes.open(2);
  const id = await nodes.node(0).create('weigh', 'bench');
  const [dying, owner] = [await nodes.beside(id), await nodes.ownerOf(id)];
  const stub = { key: 'operator once', fingerprint: 'start', expiresAt: '2027' };
  const start = ({ site }: TestNode, fingerprint = stub.fingerprint) =>
    site.host.request(
      phaseTarget(id),
      { kind: 'command', command: 'Start', actor: 'operator' },
      { ...stub, fingerprint },
    );
  // It dies with the floor, which the first request then waits for.
  await dying.cluster.turns.tryToTake('floor');
  dying.freezesAfter = (name) => name === 'postLetter';
  void start(dying);
  await expect.poll(() => dying.still, PATIENT).toBe(true);
  await nodes.pass(1_200);
  expect(await nodes.store.reads.selectFrom('letters').select('taker').execute()).toEqual([
    { taker: owner.cluster.id },
  ]);

  expect((await nodes.until(start(owner))).verdict.ok).toBe(true);
  expect(await nodes.journal(id, 'refusal')).toEqual([]);
  await expect(start(owner, 'another')).rejects.toMatchObject({ code: 'key-reused' });
});

test('an act of review whose owner dies just after storing it is answered as done', async () => {
  const nodes = await Nodes.open(2);
  const id = await abortedBatch(nodes);
  (await nodes.ownerOf(id)).freezesAfter = (name) => name === 'keepReviewAct';
  await nodes.until(reject(await nodes.beside(id), id));
  expect(await nodes.store.reads.selectFrom('reviewActs').select('kind').execute()).toEqual([{ kind: 'reject' }]);
  expect(nodes.awake).toHaveLength(1);
});

test('an act of review that its node stores only after losing the run cannot slip under a command elsewhere', async () => {
  const nodes = await Nodes.open(2);
  const id = await abortedBatch(nodes);
  const [late, other] = [await nodes.ownerOf(id), await nodes.beside(id)];
  late.still = true;
  void reject(late, id);
  await nodes.pass(10_000);
  other.freezesAfter = (name) => name === 'claimFor';
  const reset = other.commandBatch(id, 'Reset');
  await expect.poll(() => other.still, PATIENT).toBe(true);
  late.freezesAfter = (name) => name === 'keepReviewAct';
  late.thaw();
  await expect.poll(() => late.still, PATIENT).toBe(true);
  other.thaw();
  expect((await reset).verdict.ok).toBe(true);
  expect(await nodes.store.reads.selectFrom('reviewActs').select('kind').execute()).toEqual([]);
});

test('a node that has handed over passes no request on, as it would not hear the answer', async () => {
  const nodes = await Nodes.open(2);
  const id = await nodes.start('weigh', 'bench');
  const stopping = await nodes.beside(id);
  await nodes.until(stopping.site.host.handOver());
  await expect(nodes.until(stopping.answer(id, 4))).rejects.toThrow('This node is stopping. Nothing was done');
});
