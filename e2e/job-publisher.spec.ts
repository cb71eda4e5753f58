/** The state topics as an MES reads them, and the MCP tools as the SDK's own client calls them. */
import { expect, test } from '@playwright/test';
import { Client } from './support/api-client.ts';
import { startBroker, type TestBroker } from './support/brokers.ts';
import { httpClient, type Json } from './support/job-clients.ts';
import { openJobPlant, soakOrder } from './support/job-plant.ts';
import { mcp } from './support/mcp-client.ts';

const SCOPE = 'works.vats';
const DATA = 'phaseline/jobs/works/vats/data/';
const SUCCESS = 1;

/** Waits until the scope has just these topics besides an index that agrees with them, and gives its sequence. */
async function expectTopics(broker: TestBroker, orders: string[], results: string[] = []): Promise<number> {
  let sequence = 0;
  await expect(async () => {
    const topics = await broker.retained();
    const names = [...topics.keys()].flatMap((topic) => (topic.startsWith(DATA) ? topic.slice(DATA.length) : []));
    const expected = [...orders.map((id) => `order/${id}`), ...results.map((id) => `result/${id}`), 'state-index'];
    expect(names.sort()).toEqual(expected.sort());
    const index = topics.get(`${DATA}state-index`) as Json;
    expect(index).toEqual({
      Sequence: expect.stringMatching(/^\d+$/),
      Scope: SCOPE,
      PublishedAt: expect.stringMatching(/^\d{4}-.*Z$/),
      Jobs: orders.map((id) => ({ JobOrderID: id, State: expect.any(Array), HasResult: results.includes(id) })),
    });
    sequence = Number(index.Sequence);
  }).toPass({ intervals: [100], timeout: 30_000 });
  return sequence;
}

for (const kind of ['mqtt', 'nats'] as const) {
  test(`${kind}: jobs go on without the broker, and its topics are right again when it returns`, async () => {
    const broker = await startBroker(kind);
    const { server, token } = await openJobPlant([SCOPE], { env: broker.env });
    const mes = httpClient(server, token, SCOPE);
    expect(await mes.send('Store', soakOrder('withdrawn'))).toBe(SUCCESS);
    const before = await expectTopics(broker, ['withdrawn']);

    const stale = await broker.stop();
    expect(await mes.command('Cancel', 'withdrawn')).toBe(SUCCESS);
    expect(await mes.send('StoreAndStart', soakOrder('made'))).toBe(SUCCESS);
    await expect.poll(async () => (await mes.byId('made')).data.BatchEndState).toBe('Complete');
    await broker.start();
    const refilled = await expectTopics(broker, ['made'], ['made']);
    expect(refilled).toBeGreaterThan(before);
    const topics = await broker.retained();
    expect(topics.get(`${DATA}order/made`)).toEqual(soakOrder('made'));
    expect(topics.get(`${DATA}result/made`)).toMatchObject({
      JobOrderID: 'made',
      JobState: [{ StateNumber: 5 }, { StateNumber: 1 }],
    });

    await server.kill();
    await broker.stop();
    await broker.start(stale);
    const restarted = await server.restart();
    expect(await expectTopics(broker, ['made'], ['made'])).toBeGreaterThan(refilled);
    expect(await restarted.stop()).toBe(0);
    await broker.stop();
  });
}

test('anyone signed in inspects jobs over MCP, and an admin repairs them by plan @thorough', async () => {
  const broker = await startBroker('mqtt');
  const { server, token, author } = await openJobPlant([SCOPE], { env: broker.env });
  const mes = httpClient(server, token, SCOPE);
  await mes.send('Store', soakOrder('stuck'));
  await mes.send('StoreAndStart', soakOrder('busy', 600));
  await expect.poll(() => mes.byState(3)).toEqual(['busy']);
  await expectTopics(broker, ['stuck', 'busy']);

  await expect(mcp(new Client(server.url))).rejects.toMatchObject({ code: 401 });
  await expect(mcp(author.with({ origin: 'http://elsewhere.example' }))).rejects.toMatchObject({ code: 403 });
  const [reader, admin] = [await mcp(author), await mcp(await Client.withToken(server, 'admin'))];
  expect(await reader.names()).toEqual([
    'job_orders',
    'job_order',
    'publisher_status',
    'maint_job_delete_plan',
    'maint_publisher_reset_plan',
    'maint_retained_clear_plan',
    'maint_apply',
  ]);
  expect(await reader.call('job_orders', { scope: SCOPE, state: 'NotAllowedToStart' })).toMatchObject({
    items: [{ jobOrderId: 'stuck', workMaster: 'soaked' }],
    next: null,
  });
  expect(await reader.call('job_order', { jobOrderId: 'busy' })).toMatchObject({
    state: 'Running',
    batch: expect.any(String),
  });
  await expect(reader.call('job_order', { jobOrderId: 'other' })).rejects.toThrow('There is no job order other');
  await expect(reader.call('job_orders', { scop: SCOPE })).rejects.toThrow('scop');
  expect(await reader.call('publisher_status')).toMatchObject({
    connected: true,
    scopes: expect.arrayContaining([expect.objectContaining({ scope: SCOPE, problem: null })]),
  });

  await expect(reader.call('maint_job_delete_plan', { jobOrderId: 'stuck' })).rejects.toThrow('needs one of: admin');
  await expect(admin.call('maint_job_delete_plan', { jobOrderId: 'busy' })).rejects.toThrow('has not ended');
  const deletion = await admin.call('maint_job_delete_plan', { jobOrderId: 'stuck' });
  await expect(reader.call('maint_apply', { token: deletion.token })).rejects.toThrow('needs one of: admin');
  expect(await mes.byState(1)).toEqual(['stuck']);
  await admin.call('maint_apply', { token: deletion.token });
  const sequence = await expectTopics(broker, ['busy']);

  const repair = async (plan: string) =>
    admin.call('maint_apply', { token: (await admin.call(plan, { scope: SCOPE })).token });
  await repair('maint_retained_clear_plan');
  expect([...(await broker.retained()).keys()].filter((topic) => topic.startsWith(DATA))).toEqual([]);
  await repair('maint_publisher_reset_plan');
  expect(await expectTopics(broker, ['busy'])).toBeGreaterThan(sequence);
  expect(await server.stop()).toBe(0);
  await broker.stop();
});
