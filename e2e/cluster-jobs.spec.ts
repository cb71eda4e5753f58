/** Job Control on several nodes, as an MES sees it on the broker. */
import { expect, test } from '@playwright/test';
import { Valkey } from 'iovalkey';
import { connectAsync } from 'mqtt';
import { Client } from './support/api-client.ts';
import { startBroker, type TestBroker } from './support/brokers.ts';
import { startCluster, type TestCluster } from './support/cluster.ts';
import { brokerClient, httpClient, untilServed, type BrokerClient, type Json } from './support/job-clients.ts';
import { SOAK, soakOrder, vat } from './support/job-plant.ts';
import { mcp } from './support/mcp-client.ts';
import { scrape } from './support/metrics.ts';
import { query } from './support/postgres.ts';
import { phaseline } from './support/server.ts';

const SCOPE = 'works.vats';
const TOPICS = 'phaseline/jobs/works/vats';
const SUCCESS = 1;
const [STORED, ALLOWED, RUNNING, ENDED] = [1, 2, 3, 5];
const SOON = { intervals: [50], timeout: 30_000 };

interface Heard {
  topic: string;
  /** The address of the node that sent it, which its `dataschema` gives away. */
  from: string | undefined;
  causationid: unknown;
  data: Json;
}

/** All that passes the broker from now on. */
async function overhear({ url }: TestBroker) {
  const client = await connectAsync(url, { protocolVersion: 5, properties: { receiveMaximum: 65_535 } });
  const heard: Heard[] = [];
  client.on('message', (topic, payload, { properties }) => {
    const { dataschema, causationid } = properties?.userProperties ?? {};
    const from = URL.parse(String(dataschema))?.origin;
    heard.push({ topic, from, causationid, data: JSON.parse(String(payload) || '{}') });
  });
  await client.subscribeAsync('#', { qos: 1 });
  return {
    below: (parent: string) => heard.filter(({ topic }) => topic.startsWith(parent)),
    close: () => client.endAsync(true),
  };
}

/** Gives an admin's token. */
async function addVats(cluster: TestCluster): Promise<string> {
  const { url, data } = cluster.node(0);
  const made = await phaseline(['token', 'create', 'mes', '--role', 'admin', '--data', data], { env: cluster.env });
  const token = made.stdout.trim();
  const documents = [SOAK, ...['a', 'b', 'c'].map((name) => vat(SCOPE, name))].join('---');
  expect((await new Client(url, { authorization: `Bearer ${token}` }).post('/documents', documents)).status).toBe(201);
  await httpClient({ url }, token, SCOPE).configure('workmaster', { ID: 'soaked' });
  return token;
}

function statesOf({ events }: BrokerClient, id: string): unknown[] {
  const own = events.filter(({ data }) => (data.JobOrder as Json).JobOrderID === id);
  return own.map(({ data }) => (data.JobState as Json[])[0]?.StateNumber);
}

test.describe('three nodes with all roles', () => {
  test.describe.configure({ mode: 'serial' });
  let broker: TestBroker;
  let ear: Awaited<ReturnType<typeof overhear>>;
  let cluster: TestCluster;
  let mes: BrokerClient;
  let headers: Client['headers'];
  const ordered: string[] = [];

  const api = (index: number): Client => new Client(cluster.node(index).url, headers);
  const leaseAt = async (index: number) => (await api(index).get('/jobs/publisher')).body.lease;
  /** The nodes that have written state topics, one entry for each unbroken spell. */
  const spells = (): unknown[] =>
    ear
      .below(`${TOPICS}/data/`)
      .map(({ from }) => from)
      .filter((from, place, all) => from !== all[place - 1]);

  /** Waits until orders that are sent from now on have run, and their results are published. */
  async function untilOrdersRun(): Promise<void> {
    const next = `${TOPICS}/data/result/order-${ordered.length + 1}`;
    await expect.poll(() => ear.below(next).length, SOON).toBeGreaterThan(0);
  }

  /** No call is sent twice, and a Start does not wait for the reply to its Store. Calls also flow between orders. */
  async function underTraffic(work: () => Promise<void>): Promise<void> {
    const done = new AbortController();
    const order = async (): Promise<void> => {
      while (!done.signal.aborted) {
        const id = `order-${ordered.length}`;
        ordered.push(id);
        const calls = [mes.send('Store', soakOrder(id, 0.3)), mes.command('Start', id)];
        expect(await Promise.all(calls)).toEqual([SUCCESS, SUCCESS]);
        await expect.poll(async () => (await mes.byId(id)).state[0], SOON).toBe(ENDED);
      }
    };
    await Promise.all([order(), order(), order(), order(), work().finally(() => done.abort())]);
  }

  async function expectEachOrderRanOnce(): Promise<void> {
    const indexes = (): Json[] => ear.below(`${TOPICS}/data/state-index`).map(({ data }) => data);
    await expect
      .poll(() => indexes().at(-1)?.Jobs, SOON)
      .toMatchObject(ordered.map((JobOrderID) => ({ JobOrderID, HasResult: true })));
    await expect
      .poll(() => ordered.map((id) => statesOf(mes, id)), SOON)
      .toEqual(ordered.map(() => [STORED, ALLOWED, RUNNING, ENDED]));
    const batches = await query<Json>(cluster.databaseUrl, `select "jobOrderId", state from runs where kind = 'batch'`);
    expect(batches.map(({ jobOrderId }) => String(jobOrderId)).sort()).toEqual([...ordered].sort());
    expect(batches.filter(({ state }) => state !== 'Complete')).toEqual([]);
    const replies = ear.below('replies/').map(({ causationid }) => causationid);
    expect(new Set(replies).size).toBe(replies.length);
    const sequences = indexes().map(({ Sequence }) => Number(Sequence));
    expect(sequences).toEqual([...new Set(sequences)].sort((a, b) => a - b));
  }

  test.beforeAll(async () => {
    broker = await startBroker('mqtt');
    [ear, mes] = await Promise.all([overhear(broker), brokerClient(broker, SCOPE)]);
    cluster = await startCluster({
      demo: false,
      env: { ...broker.env, PHASELINE_JOB_PUBLISHER__LEASE_TTL: '00:00:09' },
    });
    headers = { authorization: `Bearer ${await addVats(cluster)}` };
  });

  test.afterAll(async () => {
    await Promise.all([cluster.close(), mes.close(), ear.close()]);
    await broker.stop();
  });

  test('one metadata event is sent at the start', async () => {
    await underTraffic(untilOrdersRun);
    const topics = ear.below('phaseline/jobs/').map(({ topic }) => topic);
    expect(topics.filter((topic) => topic.endsWith('/metadata'))).toEqual([
      'phaseline/jobs/metadata',
      `${TOPICS}/metadata`,
    ]);
  });

  test('a rolling restart loses no order and applies none twice, with one publisher and a growing sequence', async () => {
    await underTraffic(async () => {
      for (const [index, node] of [...cluster.nodes].entries()) {
        const before = spells();
        expect(await node.stop()).toBe(0);
        await cluster.restart(index);
        await untilOrdersRun();
        const successors = spells().slice(before.length);
        if (before.at(-1) === node.url) expect(successors).toEqual([expect.not.stringMatching(node.url)]);
        else expect(successors).toEqual([]);
      }
    });
    expect(spells().length).toBeGreaterThan(1);
    await expectEachOrderRanOnce();
  });

  test('orders run and one node publishes while Valkey is away, and when it comes back empty', async () => {
    await underTraffic(async () => {
      const [before, { epoch }] = [spells(), await leaseAt(0)];
      await cluster.valkey.stop();
      await untilOrdersRun();
      expect(spells()).toEqual(before);

      const index = cluster.nodes.findIndex(({ url }) => url === before.at(-1));
      expect(await cluster.node(index).stop()).toBe(0);
      await untilOrdersRun();
      const other = (index + 1) % cluster.nodes.length;
      const { holder } = await leaseAt(other);

      await cluster.valkey.start();
      const valkey = new Valkey(cluster.valkey.port, '127.0.0.1');
      await expect.poll(() => valkey.get('phaseline:job-publisher'), SOON).toBe(holder);
      valkey.disconnect();
      await untilOrdersRun();
      expect(await leaseAt(other)).toMatchObject({ holder, epoch: epoch + 1 });
      expect(spells()).toHaveLength(before.length + 1);
    });
    await expectEachOrderRanOnce();
  });
});

test('a publisher-only node keeps the topics on its own broker, and is inspected and maintained from another @thorough', async () => {
  const [near, far] = await Promise.all([startBroker('mqtt'), startBroker('mqtt')]);
  const env = { ...near.env, PHASELINE_ROLES: 'engine,processor' };
  const cluster = await startCluster({ nodes: 1, demo: false, env });
  const headers = { authorization: `Bearer ${await addVats(cluster)}` };
  const api = new Client(cluster.node(0).url, headers);
  const [mes, stray, tools] = await Promise.all([brokerClient(near, SCOPE), brokerClient(far, SCOPE), mcp(api)]);
  const topicsOn = async (broker: TestBroker): Promise<string[]> => [...(await broker.retained()).keys()].sort();
  const lag = async (): Promise<unknown> => (await scrape(api)).phaseline_publisher_lag_changes;

  await untilServed(near);
  expect(await mes.send('Store', soakOrder('kept'))).toBe(SUCCESS);
  expect(await lag()).toBe(1);
  expect(await tools.call('publisher_status')).toMatchObject({ running: false, lease: null });
  await expect(tools.call('maint_retained_clear_plan', { scope: SCOPE })).rejects.toThrow('No node publishes');

  const publisher = await cluster.add({ env: { ...far.env, PHASELINE_ROLES: 'publisher' } });
  const published = [`${TOPICS}/data/order/kept`, `${TOPICS}/data/state-index`];
  await expect.poll(() => topicsOn(far), SOON).toEqual(published);
  await stray.configure('equipment', { ID: 'stray' });
  expect(await topicsOn(near)).toEqual(['phaseline/jobs/metadata', `${TOPICS}/metadata`]);
  expect(await lag()).toBe(0);
  await expect
    .poll(() => tools.call('publisher_status'), SOON)
    .toMatchObject({
      running: true,
      broker: far.url,
      connected: true,
      scopes: [{ lastRebuild: { cause: expect.any(String) } }],
    });

  const toolsThere = await mcp(new Client(publisher.url, headers));
  const clearing = await toolsThere.call('maint_retained_clear_plan', { scope: SCOPE });
  expect(clearing.plan.topics).toEqual(published);
  await tools.call('maint_apply', { token: clearing.token });
  expect(await topicsOn(far)).toEqual([]);
  await expect(toolsThere.call('maint_apply', { token: clearing.token })).rejects.toThrow('used');
  await tools.call('maint_apply', { token: (await tools.call('maint_publisher_reset_plan', { scope: SCOPE })).token });
  await expect.poll(() => topicsOn(far), SOON).toEqual(published);
  expect(await query(cluster.databaseUrl, 'select id from "jobConfiguration"')).toEqual([{ id: 'soaked' }]);

  await Promise.all([mes.close(), stray.close()]);
  await far.stop();
  await expect
    .poll(() => tools.call('publisher_status'), SOON)
    .toMatchObject({ running: true, connected: false, problem: expect.any(String) });
  await Promise.all([cluster.close(), near.stop()]);
});
