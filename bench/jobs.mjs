/** An MES stores 10,000 orders over 100 scopes through Mosquitto, as fast as the server answers, and hears all that it publishes. */
import { setTimeout as delay } from 'node:timers/promises';
import { connectAsync } from 'mqtt';
import product from './support/product.mjs';
import { checkChains } from './support/site.mjs';
import { percentile } from './support/statistics.mjs';

const { launchServer, openSqliteStore, startBroker } = product;

const SCOPES = Array.from({ length: 100 }, (_, index) => `line${index}`);
/** The figures begin once this many are stored. */
const FROM = 1_000;
const ORDERS = 10_000;
const UNANSWERED = 400;
const PATIENCE_MS = 45_000;
const PREFIX = 'phaseline/jobs';
const STANDARD = 'ISA95-JOBCONTROL_V2';

const scopeOf = (number) => SCOPES[number % SCOPES.length];
const idOf = (number) => `J${number}`;

function orderOf(number) {
  return {
    JobOrderID: idOf(number),
    Priority: number % 10,
    WorkMasterID: [{ ID: 'blend' }],
    JobOrderParameters: [{ ID: 'litres', Value: { UaType: 11, Value: 250.5 } }],
    EquipmentRequirements: [{ ID: `${scopeOf(number)}-mixer` }],
  };
}

function check(holds, problem) {
  if (!holds) throw new Error(problem);
}

async function until(what, holds) {
  while (!holds()) {
    check(performance.now() < PATIENCE_MS, `Gave up waiting for ${what}`);
    await delay(10);
  }
}

/** It only notes what comes and when. Reading it is left until the clock has stopped. */
async function openMes(url) {
  const client = await connectAsync(url, { protocolVersion: 5, reconnectPeriod: 0 });
  client.stream.setNoDelay();
  const heard = { reply: [], events: [], 'state-index': [], metadata: [] };
  const mes = { client, heard, onReply() {} };
  client.on('message', (topic, payload, { properties }) => {
    const kind = topic.slice(topic.lastIndexOf('/') + 1);
    heard[kind].push({ topic, payload, properties, atMs: performance.now() });
    if (kind === 'reply') mes.onReply();
  });
  const published = ['metadata', '+/metadata', '+/events', '+/data/state-index'].map((name) => `${PREFIX}/${name}`);
  await client.subscribeAsync(['mes/reply', ...published], { qos: 0 });
  mes.send = (scope, type, id, data) => {
    const userProperties = { specversion: '1.0', source: 'urn:bench:mes', subject: scope, type, id };
    const properties = { userProperties, responseTopic: 'mes/reply', correlationData: Buffer.from(id) };
    if (!client.stream.writableCorked) {
      client.stream.cork();
      setImmediate(() => client.stream.uncork());
    }
    client.publish(`${PREFIX}/${scope}/commands`, JSON.stringify(data), { qos: 1, properties });
  };
  return mes;
}

async function configure({ client, heard, send }) {
  await until('the server to listen', () => heard.metadata.length > 0);
  for (const scope of SCOPES) {
    for (const [kind, ID] of Object.entries({ workmaster: 'blend', equipment: `${scope}-mixer` })) {
      send(scope, `com.github.aschamberger.${STANDARD}.config.${kind}.v1`, `${scope}-${kind}`, { ID });
    }
  }
  const indexed = () => new Set(heard['state-index'].map(({ topic }) => topic)).size;
  await until('every scope to be published', () => indexed() === SCOPES.length);
  check(client.connected, 'The broker hung up');
}

async function storeAll(mes) {
  let sent = 0;
  mes.onReply = () => {
    if (sent === ORDERS) return;
    const number = sent++;
    mes.send(scopeOf(number), `org.opcfoundation.${STANDARD}.Store.v2`, idOf(number), { JobOrder: orderOf(number) });
  };
  while (sent < UNANSWERED) mes.onReply();
  const { reply, events, 'state-index': indexes } = mes.heard;
  await until('the replies', () => reply.length >= ORDERS);
  await until('the status events', () => events.length >= ORDERS);
  const lastIds = SCOPES.map((_, back) => ORDERS - 1 - back);
  const isListed = (number) =>
    indexes.findLast(({ topic }) => topic.split('/')[2] === scopeOf(number)).payload.includes(`"${idOf(number)}"`);
  await until('the indexes', () => lastIds.every(isListed));
}

/** Gives when each order was answered. */
function checkReplies({ reply, events }) {
  const answeredMs = new Map();
  for (const { payload, properties, atMs } of reply) {
    const id = String(properties.correlationData);
    const { causationid, reason } = properties.userProperties;
    check(JSON.parse(payload).ReturnStatus === '1' && causationid === id, `${id} got ${payload}: ${reason}`);
    answeredMs.set(id, atMs);
  }
  check(reply.length === ORDERS && answeredMs.size === ORDERS, 'Not every call had one reply');
  const announced = new Set(events.map(({ payload }) => JSON.parse(payload).JobOrder.JobOrderID));
  check(announced.size === ORDERS, 'Not every order had a status event');
  return answeredMs;
}

/** Gives when an index first listed each order. */
function checkIndexes(indexes) {
  const listedMs = new Map();
  for (const { payload, atMs } of indexes) {
    for (const { JobOrderID } of JSON.parse(payload).Jobs)
      if (!listedMs.has(JobOrderID)) listedMs.set(JobOrderID, atMs);
  }
  check(listedMs.size === ORDERS, `The indexes list ${listedMs.size} orders`);
  return listedMs;
}

async function checkKept(broker, data) {
  const retained = await broker.retained();
  for (let number = 0; number < ORDERS; number++) {
    const order = retained.get(`${PREFIX}/${scopeOf(number)}/data/order/${idOf(number)}`);
    check(order?.Priority === orderOf(number).Priority, `The broker does not hold ${idOf(number)}`);
  }
  const store = await openSqliteStore(data);
  const stored = await store.reads.selectFrom('jobOrders').select('id').execute();
  check(stored.length === ORDERS, `The store has ${stored.length} orders`);
  await checkChains(store);
  await store.close();
}

export default async function measure() {
  // By default it would drop most of the retained orders on their way to the final check.
  const broker = await startBroker('mqtt', { config: ['max_queued_messages 0'] });
  const server = await launchServer({ demo: false, env: broker.env }).running;
  const mes = await openMes(broker.url);
  await configure(mes);
  await storeAll(mes);
  await mes.client.endAsync();
  await server.kill();

  const { reply, events, 'state-index': indexes } = mes.heard;
  const [answeredMs, listedMs] = [checkReplies(mes.heard), checkIndexes(indexes)];
  await checkKept(broker, server.data);
  await broker.stop();

  const rate = (from, to, endMs = reply[to - 1].atMs) => ((to - from) * 1_000) / (endMs - reply[from - 1].atMs);
  const third = (ORDERS - FROM) / 3;
  const publishedMs = Math.max(events.at(-1).atMs, ...listedMs.values());
  const lagsMs = [...answeredMs].slice(FROM).map(([id, atMs]) => listedMs.get(id) - atMs);
  return [
    { name: 'jobs', value: rate(FROM, ORDERS), unit: 'calls/s', target: 2_000 },
    { name: 'jobs/first-third', value: rate(FROM, FROM + third), unit: 'calls/s' },
    { name: 'jobs/last-third', value: rate(ORDERS - third, ORDERS), unit: 'calls/s' },
    { name: 'jobs/published', value: rate(FROM, ORDERS, publishedMs), unit: 'orders/s' },
    { name: 'jobs/publisher-lag-p50', value: percentile(lagsMs, 50), unit: 'ms' },
    { name: 'jobs/publisher-lag-p99', value: percentile(lagsMs, 99), unit: 'ms' },
  ];
}
