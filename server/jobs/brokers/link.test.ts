/** The link to a broker by itself, with the test deciding when a call is committed. */
import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { Kvm } from '@nats-io/kv';
import { connect } from '@nats-io/transport-node';
import { connectAsync } from 'mqtt';
import { pino } from 'pino';
import { afterEach, expect, test } from 'vitest';
import { PayloadTooLarge } from './broker.ts';
import type { Responder } from './connection.ts';
import { BrokerLink } from './link.ts';
import { eventMessage } from '../events/event-message.ts';
import { loadSettings } from '../../settings.ts';
import { startBroker, type BrokerKind, type BrokerOptions, type TestBroker } from '../../../e2e/support/brokers.ts';

const DATA = 'phaseline/jobs/works/data';
const PATIENCE = { timeout: 30_000 };
const message = (payload: unknown) => eventMessage({ type: 'test', schema: 'Test', payload });

const running: { stop(): Promise<unknown> }[] = [];
afterEach(async () => {
  for (const part of running.splice(0)) await part.stop();
});

async function brokerOf(kind: BrokerKind, options?: BrokerOptions): Promise<TestBroker> {
  const broker = await startBroker(kind, options);
  running.push(broker);
  return broker;
}

async function linkTo({ env }: TestBroker, respond?: Responder, more = {}): Promise<BrokerLink> {
  const link = new BrokerLink(loadSettings({}, { ...env, ...more }), pino({ level: 'silent' }));
  running.unshift(link);
  link.start(respond);
  await new Promise<void>((resolve) => link.onConnect(resolve));
  return link;
}

for (const kind of ['mqtt', 'nats'] as const) {
  test(`${kind}: stopping leaves no socket open to a broker that is silent`, async () => {
    const silent = createServer().listen(0, '127.0.0.1');
    await once(silent, 'listening');
    const url = `${kind}://127.0.0.1:${(silent.address() as AddressInfo).port}`;
    const settings = loadSettings({}, { PHASELINE_BINDINGS__MACHINERY_JOBS__URL: url });
    const link = new BrokerLink(settings, pino({ level: 'silent' }));
    link.start();
    const socket = await new Promise<Socket>((resolve) => silent.once('connection', resolve));
    socket.on('error', () => {}).resume();
    await link.stop();
    await expect.poll(() => socket.closed, PATIENCE).toBe(true);
    silent.close();
  });

  test(`${kind}: thousands of topics are listed, and one that is too large does no harm`, async () => {
    const broker = await brokerOf(kind, { maxBytes: 10_000 });
    const link = await linkTo(broker);
    const topics = Array.from({ length: 2_500 }, (_, n) => `${DATA}/order/${n}`);
    await Promise.all([...topics, `${DATA}base/other`].map((topic) => link.put(topic, message(1), 60_000)));
    await expect(link.put(`${DATA}/big`, message('x'.repeat(9_900)))).rejects.toThrow(PayloadTooLarge);
    await link.remove(`${DATA}/order/0`);
    expect((await link.list(DATA)).sort()).toEqual(topics.slice(1).sort());

    await broker.stop();
    await expect(link.put(`${DATA}/lost`, message(1))).rejects.toThrow(/connect|closed/i);
    await broker.start();
    await expect.poll(() => link.connected, PATIENCE).toBe(true);
    await link.put(`${DATA}/new`, message(2));
    expect(await broker.retained()).toEqual(new Map([[`${DATA}/new`, 2]]));
  });
}

test('mqtt: a limit that the broker does not announce is told apart too', async () => {
  const link = await linkTo(await brokerOf('mqtt', { config: ['message_size_limit 100'] }));
  await expect(link.put(`${DATA}/big`, message('x'.repeat(200)))).rejects.toThrow(PayloadTooLarge);
});

test('mqtt: many calls are in flight, and those that were not committed come again', async () => {
  const broker = await brokerOf('mqtt');
  const commits: ((reply: undefined) => void)[] = [];
  const first = await linkTo(broker, () => new Promise((commit) => commits.push(commit)));
  const mes = await connectAsync(broker.url, { protocolVersion: 5 });
  const numbers = Array.from({ length: 100 }, (_, n) => String(n));
  for (const number of numbers) await mes.publishAsync('phaseline/jobs/works/commands', number, { qos: 1 });
  await mes.endAsync();
  await expect.poll(() => commits.length, PATIENCE).toBe(100);
  for (const commit of commits.slice(0, 40)) commit(undefined);
  await first.list(DATA);
  await first.stop();

  const again: string[] = [];
  await linkTo(broker, async ({ body }) => void again.push(Buffer.from(body).toString()));
  await expect.poll(() => again, PATIENCE).toEqual(numbers.slice(40));
});

test('mqtt: a link that finishes answers the calls it has begun, and leaves the others to the next', async () => {
  const broker = await brokerOf('mqtt');
  const mes = await connectAsync(broker.url, { protocolVersion: 5 });
  const replies: string[] = [];
  mes.on('message', (_topic, payload) => replies.push(JSON.parse(String(payload))));
  await mes.subscribeAsync('replies');
  const call = (text: string) =>
    mes.publishAsync('phaseline/jobs/works/commands', text, { qos: 1, properties: { responseTopic: 'replies' } });
  const commits: (() => void)[] = [];
  const first = await linkTo(broker, async ({ body }) => {
    await new Promise<void>((commit) => commits.push(commit));
    return message(`first: ${Buffer.from(body).toString()}`);
  });
  await call('begun');
  await expect.poll(() => commits.length, PATIENCE).toBe(1);

  const finished = first.finishCalls();
  await call('late');
  await first.put(`${DATA}/round-trip`, message(1));
  for (const commit of commits) commit();
  await finished;
  await first.stop();
  await linkTo(broker, async ({ body }) => message(`next: ${Buffer.from(body).toString()}`));
  await expect.poll(() => replies, PATIENCE).toEqual(['first: begun', 'next: late']);
  await mes.endAsync();
});

test("mqtt: the link of a duty's next holder cuts off that of the one before", async () => {
  const settings = loadSettings({}, (await brokerOf('mqtt')).env);
  let holder = 0;
  const links = [0, 1].map(
    (node) => new BrokerLink(settings, pino({ level: 'silent' }), { mayConnect: () => holder === node }),
  );
  running.unshift(...links);
  for (const link of links) link.start();
  await expect.poll(() => links.map(({ connected }) => connected), PATIENCE).toEqual([true, false]);
  holder = 1;
  await expect.poll(() => links.map(({ connected }) => connected), PATIENCE).toEqual([false, true]);
});

test('mqtt: a reply that makes the broker hang up does not block the calls behind it', async () => {
  const broker = await brokerOf('mqtt');
  await linkTo(broker, async () => message('done'));
  const mes = await connectAsync(broker.url, { protocolVersion: 5 });
  const replied = new Promise((resolve) => mes.once('message', resolve));
  await mes.subscribeAsync('replies');
  for (const responseTopic of [`${'deep/'.repeat(300)}end`, 'replies']) {
    await mes.publishAsync('phaseline/jobs/works/commands', '', { qos: 1, properties: { responseTopic } });
  }
  expect(await replied).toBe('replies');
  await mes.endAsync();
});

test("nats: the bucket's time to live follows the setting", async () => {
  const broker = await brokerOf('nats');
  const nats = await connect({ servers: broker.url });
  for (const seconds of [3_600, 5]) {
    const link = await linkTo(broker, undefined, { PHASELINE_JOB_PUBLISHER__RETAINED_TTL: String(seconds) });
    await link.put(`${DATA}/kept`, message(1));
    expect((await (await new Kvm(nats).open('phaseline-jobs')).status()).ttl).toBe(seconds * 1_000);
  }
  await nats.close();
});

test('nats: a slash within a level does not pass for the subject of another scope', async () => {
  const broker = await brokerOf('nats');
  await linkTo(broker, async ({ topic }) => message(topic === 'phaseline/jobs/demo/line1/commands'));
  const mes = await connect({ servers: broker.url });
  const agrees = async (scope: string) => (await mes.request(`phaseline.jobs.${scope}.commands`, '', PATIENCE)).json();
  expect([await agrees('demo.line1'), await agrees('demo/line1')]).toEqual([true, false]);
  await mes.close();
});
