/** Three real nodes on their own PostgreSQL and Valkey. The tests share them, and each but the last leaves all three running. */
import { setTimeout as pause } from 'node:timers/promises';
import { expect, test } from '@playwright/test';
import pg from 'pg';
import { Client, RECIPES_YAML, RIG_YAML, signedBy } from './support/api-client.ts';
import { startCluster, type TestCluster } from './support/cluster.ts';
import { createDatabase, query, startPostgres, type TestPostgres } from './support/postgres.ts';
import { phaseline } from './support/server.ts';

const GAP_SECONDS = 25;
const POLL = { intervals: [100], timeout: 60_000 };

let postgres: TestPostgres;
let cluster: TestCluster;
let operators: Client[];

test.describe.configure({ mode: 'serial' });

test.beforeAll(async () => {
  postgres = await startPostgres();
  const env = { PHASELINE_ENGINE__CONTROL_GAP_SECONDS: String(GAP_SECONDS) };
  cluster = await startCluster({ databaseUrl: await createDatabase(postgres), env });
  const author = await Client.signIn(cluster.node(1).url, 'author');
  expect((await author.post('/documents', `${RIG_YAML}\n---\n${RECIPES_YAML}`)).status).toBe(201);
  const { headers } = await Client.signIn(cluster.node(0).url, 'operator');
  operators = cluster.nodes.map(({ url }) => new Client(url, headers));
});

test.afterAll(async () => {
  const verified = await phaseline(['verify'], { env: cluster.env });
  await cluster.close();
  await postgres.stop();
  expect(verified).toMatchObject({ code: 0, stdout: expect.stringContaining('intact') });
});

/** Counts round, so that `on(index + 1)` is always another node. */
const on = (index: number): Client => operators[index % operators.length] as Client;

async function ownerOf(run: string): Promise<number> {
  const owners = 'select url from runs join nodes on nodes.id = owner where runs.id = $1';
  const [row] = await query<{ url: string }>(cluster.databaseUrl, owners, [run]);
  return cluster.nodes.findIndex(({ url }) => url === row?.url);
}

async function allReady(): Promise<void> {
  const statuses = () => Promise.all(cluster.nodes.map(async ({ url }) => (await fetch(`${url}/readyz`)).status));
  await expect.poll(statuses, POLL).toEqual([200, 200, 200]);
}

async function dwelt(client: Client, id: string): Promise<number> {
  const [step] = (await client.status(id)).sfcStatus.activeSteps;
  return step.name === 'dwell' ? step.elapsedSeconds : 0;
}

async function valve(client: Client): Promise<boolean> {
  const { tags } = (await client.get('/units/tank')).body;
  return tags.find(({ address }: { address: string }) => address === 'tank/xv.CMD').value;
}

function answer(client: Client, id: string, value: number) {
  return client.post(`/prompts/${id}-prompt-1/answer`, { value, ...signedBy('operator') });
}

async function end(client: Client, id: string): Promise<void> {
  await client.command(id, 'Abort', signedBy('operator'));
  await client.reaches(id, 'Aborted');
}

test('two nodes never give one unit to two batches, nor accept two answers to one prompt', async () => {
  const create = (lot: number) => on(0).post('/batches', { recipe: 'bench-then-tank', lotId: `L${lot}` });
  const ids: string[] = (await Promise.all([0, 1, 2].map(create))).map(({ body }) => body.id);
  expect((await Promise.all(ids.map(ownerOf))).toSorted((a, b) => a - b)).toEqual([0, 1, 2]);
  await Promise.all(ids.map((id, index) => on(index).post(`/batches/${id}/commands`, { command: 'Start' })));

  for (let left = ids.length; left > 0; left--) {
    await expect.poll(() => on(left).items('/prompts'), POLL).toHaveLength(1);
    const [{ phase, batch }] = await on(left).items('/prompts');
    for (const client of operators) {
      const { owner, queue } = (await client.get('/units/bench')).body;
      expect([owner.id, queue.length]).toEqual([batch, left - 1]);
    }
    const statuses = (await Promise.all(operators.map((client, value) => answer(client, phase, value)))).map(
      ({ status }) => status,
    );
    expect(statuses.toSorted((a, b) => a - b)).toEqual([200, 409, 409]);
    expect(await on(left).journal(phase, 'answer')).toMatchObject([{ value: statuses.indexOf(200) }]);
    await on(left).post(`/batches/${batch}/commands`, { command: 'Abort', ...signedBy('operator') });
  }
});

test('an Idempotency-Key holds across nodes', async () => {
  const everywhere = (key: string, path: string, body: object) =>
    Promise.all(operators.map(async (client) => (await client.with({ 'idempotency-key': key }).post(path, body)).body));
  const [made, ...again] = await everywhere('make', '/phases', { template: 'weigh', unit: 'lab' });
  expect(again).toEqual([made, made]);
  const [started, ...repeated] = await everywhere('start', `/phases/${made.id}/commands`, { command: 'Start' });
  expect([started.state, repeated]).toEqual(['Running', [started, started]]);
  expect(await on(0).journal(made.id, 'refusal')).toEqual([]);
  await end(on(0), made.id);
});

test("after kill -9 a node's phase goes on elsewhere at the same instruction, with no gap and no unscanned dwell", async () => {
  const asking = await on(0).start('weigh', 'bench');
  const dead = await ownerOf(asking);
  const other = on(dead + 1);
  let id: string;
  do id = (await other.post('/phases', { template: 'fill', unit: 'tank', parameters: { seconds: 4 } })).body.id;
  while ((await ownerOf(id)) !== dead);
  await other.command(id, 'Start');
  await expect.poll(() => dwelt(other, id), POLL).toBeGreaterThan(0);
  await cluster.node(dead).kill();
  const before = await dwelt(other, id);
  expect(await valve(other)).toBe(true);

  expect((await answer(other, asking, 4)).status, 'an answer that was given meanwhile').toBe(200);
  for (const run of [id, asking]) await other.reaches(run, 'Complete');
  expect(await other.messages(id)).toEqual(['opening', 'shut']);
  expect(await other.messages(asking)).toEqual(['asking', 'answered', 'settled']);
  expect(await other.items('/control-gaps')).toEqual([]);
  const unscanned = (await other.journal(id, 'unscanned')).at(-1);
  expect(unscanned.seconds).toBeLessThan(15);
  const shut = (await other.journal(id, 'message')).at(-1);
  expect((Date.parse(shut.at) - Date.parse(unscanned.at)) / 1_000).toBeGreaterThan(4 - before - 0.01);
  await cluster.restart(dead);
});

test('a node that is frozen between a commit and its send commits and sends nothing when it thaws', async () => {
  const { id } = (await on(0).post('/phases', { template: 'fill', unit: 'tank', parameters: { seconds: 1 } })).body;
  const frozen = await ownerOf(id);
  const [other, { pid }] = [on(frozen + 1), cluster.node(frozen)];

  // The commit with the write waits at its very end for this lock, and so is made while its node is frozen.
  const gate = new pg.Client(cluster.databaseUrl);
  await gate.connect();
  await gate.query(`select pg_advisory_lock(7);
    create function wait() returns trigger language plpgsql as 'begin perform pg_advisory_xact_lock(7); return null; end';
    create constraint trigger wait after insert on journal initially deferred for each row
      when (new."runId" = '${id}' and new.entry like '%opening%') execute function wait()`);
  const started = on(frozen).command(id, 'Start');
  await expect.poll(async () => (await gate.query('select from pg_locks where objid = 7')).rowCount, POLL).toBe(2);
  process.kill(pid, 'SIGSTOP');
  await gate.end();

  await expect.poll(async () => (await other.status(id)).state, POLL).toBe('Complete');
  const { journalSeq } = (await other.get(`/phases/${id}`)).body;
  process.kill(pid, 'SIGCONT');
  await started;
  await expect.poll(() => cluster.node(frozen).log(), POLL).toContain('The store works again');
  for (const client of operators) {
    expect([await valve(client), (await client.get(`/phases/${id}`)).body.journalSeq]).toEqual([false, journalSeq]);
  }
  expect(await other.journal(id, 'write')).toMatchObject([{ value: true }, { value: false }]);
});

test('without Valkey no batch stops, and every node still shows it live', async () => {
  const id = await on(0).start('weigh', 'bench');
  const owner = await ownerOf(id);
  await cluster.valkey.stop();
  const socket = on(owner + 1).connect();
  const states = new Set<string>();
  socket.on('update', (_topic, view) => states.add(view.state)).emit('watch', `phase:${id}`);
  await expect.poll(() => states.size).toBe(1);
  expect((await answer(on(owner + 2), id, 1)).status).toBe(200);
  await expect.poll(() => [...states]).toEqual(['Running', 'Complete']);
  socket.close();
  await cluster.valkey.start();
  await expect.poll(() => cluster.node(owner).log()).toMatch(/Valkey does not answer[^]*Valkey answers again/);
});

test('without PostgreSQL nothing acts; after 10 s all goes on, and after a longer time there is a control gap', async () => {
  const id = await on(0).start('fill', 'tank', { seconds: 300 });
  await expect.poll(() => dwelt(on(0), id)).toBeGreaterThan(0);
  const outage = async (seconds: number): Promise<void> => {
    await postgres.stop();
    const over = pause(seconds * 1_000);
    for (const client of operators) expect((await client.command(id, 'Stop')).status).toBe(503);
    await over;
    await postgres.start();
    await allReady();
  };

  await outage(10);
  expect([(await on(1).status(id)).state, await valve(on(2))]).toEqual(['Running', true]);
  const [{ seconds }] = (await on(0).journal(id, 'unscanned')).slice(-1);
  expect(seconds).toBeGreaterThanOrEqual(10);
  const [opened] = await on(0).journal(id, 'message');
  expect(await dwelt(on(0), id)).toBeLessThan((Date.now() - Date.parse(opened.at)) / 1_000 - seconds + 0.01);
  expect(await on(0).items('/control-gaps')).toEqual([]);

  await outage(GAP_SECONDS);
  await on(1).reaches(id, 'Held');
  expect(await on(2).items('/control-gaps')).toMatchObject([{ phase: id, verdict: 'Hold' }]);
  expect(await valve(on(0))).toBe(false);
  await end(on(0), id);
});

test('an admin sees the nodes, and one that is handing over is not ready', async () => {
  const id = await on(0).start('flush', 'tank');
  const owner = cluster.node(await ownerOf(id));
  const admin = await Client.signIn(owner.url, 'admin');
  const nodes = await admin.items('/nodes');
  expect(nodes).toHaveLength(3);
  expect(nodes.filter(({ self }) => self)).toMatchObject([{ url: owner.url, liveRuns: 1, leaving: false }]);
  const stopped = owner.stop();
  await expect.poll(async () => (await fetch(`${owner.url}/readyz`)).status, POLL).toBe(503);
  expect((await admin.status(id)).state, 'while it waits for the call').toBe('Running');
  expect(await stopped).toBe(0);
});
