/** The CloudEvents bindings: what is on the wire, bad messages, and what outlives a crash or an outage. */
import { expect, test } from '@playwright/test';
import { HTTP, CloudEvent } from 'cloudevents';
import { startBroker, type TestBroker } from './support/brokers.ts';
import {
  brokerClient,
  commandType,
  httpClient,
  postEvent,
  untilServed,
  wireCall,
  type BrokerClient,
  type EventClient,
  type WireCall,
} from './support/job-clients.ts';
import { openJobPlant, soakOrder, type JobPlant } from './support/job-plant.ts';
import { startServer } from './support/server.ts';

const SCOPE = 'works.vats';
const STORE = commandType('Store');
const INVALID_REQUEST = { ReturnStatus: '4294967296' };
const OVERSIZED = JSON.stringify({ Comment: 'x'.repeat(5 * 2 ** 20) });

const store = (id: string, attributes: WireCall['attributes'] = {}): WireCall =>
  wireCall(STORE, { JobOrder: soakOrder(id) }, { subject: SCOPE, ...attributes });
const storeOf = (body: string): WireCall => wireCall(STORE, body, { subject: SCOPE });
const nested = (depth: number): string =>
  `{"JobOrder":{"JobOrderID":"deep","JobOrderParameters":[${'{"ID":"p","Subparameters":['.repeat(depth)}${']}'.repeat(depth)}]}}`;

const INVALID_CALLS = {
  'not JSON': storeOf('{"JobOrder":'),
  'not an object': storeOf('[1]'),
  'no order': storeOf('{}'),
  'a wrong type': storeOf('{"JobOrder":{"JobOrderID":7}}'),
  'over-deep': storeOf(nested(101)),
  'deeper than the stack': storeOf(nested(50_000)),
  'no subject': store('lost', { subject: undefined }),
};

async function expectRefusals(mes: EventClient, calls: Record<string, WireCall>): Promise<void> {
  for (const [name, call] of Object.entries(calls)) {
    const { data, attributes } = await mes.request(call);
    expect(data, name).toEqual(INVALID_REQUEST);
    expect(attributes.reason, name).toBeTruthy();
  }
}

for (const kind of ['mqtt', 'nats'] as const) {
  test.describe(kind, () => {
    let broker: TestBroker;
    let plant: JobPlant;
    let mes: BrokerClient;
    const http = (): EventClient => httpClient(plant.server, plant.token, SCOPE);
    const refusals = async (): Promise<string> => JSON.stringify(await plant.author.items('/jobs/refusals'));

    test.beforeAll(async () => {
      broker = await startBroker(kind, { maxBytes: 8 * 2 ** 20 });
      await broker.stop();
      plant = await openJobPlant([SCOPE], { env: broker.env });
      await broker.start();
      await untilServed(broker);
      mes = await brokerClient(broker, SCOPE);
    });

    test.afterAll(async () => {
      await mes.close();
      await broker.stop();
      expect(await plant.server.stop()).toBe(0);
    });

    test('a reply, a status event and the metadata are CloudEvents whose schemas are served', async () => {
      const call = store('first', { correlationid: 'lot-7' });
      const reply = await mes.request(call);
      expect(reply).toMatchObject({
        data: { ReturnStatus: '1' },
        attributes: {
          specversion: '1.0',
          type: 'org.opcfoundation.ISA95-JOBCONTROL_V2.Store.response.v2',
          subject: SCOPE,
          causationid: call.attributes.id,
          correlationid: 'lot-7',
        },
      });
      await expect
        .poll(() => mes.events[0])
        .toMatchObject({
          attributes: { type: commandType('ISA95JobOrderStatusEventType'), subject: SCOPE },
          data: { JobOrder: soakOrder('first'), JobResponse: { JobOrderID: 'first' } },
        });
      for (const { attributes, data } of [reply, ...mes.events]) {
        const schema = await (await fetch(attributes.dataschema ?? '')).text();
        for (const field of Object.keys(data)) expect(schema).toContain(`"${field}"`);
      }
      const metadata = (await broker.retained()).get('phaseline/jobs/works/vats/metadata');
      expect(metadata).toMatchObject({ modelUri: 'http://opcfoundation.org/UA/Machinery/Jobs/' });
    });

    test('configuration is stored and deleted in order with the calls behind it', async () => {
      const needing = (id: string) => ({ ...soakOrder(id), EquipmentRequirements: [{ ID: 'paddle' }] });
      await mes.configure('equipment', { ID: 'paddle' });
      expect(await mes.send('Store', needing('with'))).toBe(1);
      await mes.configure('equipment', { ID: 'paddle' }, 'DELETE');
      expect(await mes.send('Store', needing('without'))).toBe(16);
    });

    test('bad messages are refused, and the next call is served', async () => {
      await expectRefusals(mes, {
        ...INVALID_CALLS,
        oversized: storeOf(OVERSIZED),
        'no id': store('nameless', { id: undefined }),
        'another scope': { ...store('astray'), topicScope: 'demo.line1' },
      });
      await mes.tell({ attributes: {}, body: 'hello' });
      await mes.tell(wireCall('com.example.unheard-of', {}, { subject: SCOPE }));
      await mes.configure('personnel', { ID: 7 });
      expect(await mes.send('Store', soakOrder('after'))).toBe(1);
      expect((await mes.byId('astray')).status).toBe(2);
      for (const told of ['The event is not valid JSON', 'unheard-of', 'config.personnel']) {
        await expect.poll(refusals).toContain(told);
      }
    });

    test('kill -9 in a stream of Store calls loses no order that was answered, and none is applied twice', async () => {
      const calls = new Map(Array.from({ length: 600 }, (_, n) => [`s-${n}`, store(`s-${n}`)]));
      const answered: string[] = [];
      const stream = [...calls].values();
      await new Promise<void>((enough) => {
        const send = async (): Promise<void> => {
          for (let next = stream.next(); !next.done && answered.length < 200; next = stream.next()) {
            const [id, call] = next.value;
            if ((await mes.request(call)).data.ReturnStatus === '1') answered.push(id);
          }
          enough();
        };
        // A call that the kill leaves unanswered is sent again below.
        for (let sender = 0; sender < 50; sender++) send().catch(() => {});
      });
      await plant.server.kill();
      const promised = [...answered];
      const meanwhile = kind === 'mqtt' ? mes.send('Store', soakOrder('meanwhile')) : undefined;
      plant.server = await plant.server.restart();
      expect(await http().byState(1)).toEqual(expect.arrayContaining(promised));
      if (meanwhile) expect(await meanwhile).toBe(1);

      await expect.poll(() => mes.byId('s-0').catch(() => 'no one listens yet')).toMatchObject({ status: 1 });
      const replies = await Promise.all([...calls.values()].map((call) => mes.request(call)));
      expect(new Set(replies.map(({ data }) => data.ReturnStatus))).toEqual(new Set(['1']));
      const announced = () => mes.events.filter(({ data }) => JSON.stringify(data.JobOrder).includes('"s-'));
      await expect.poll(() => new Set(announced().map(({ attributes }) => attributes.id)).size).toBe(calls.size);
    });

    test('the status events of an outage follow when the broker is back', async () => {
      await mes.close();
      await broker.stop();
      expect(await http().send('Store', soakOrder('in-the-dark'))).toBe(1);
      // The MES must be listening before the server finds the broker again.
      process.kill(plant.server.pid, 'SIGSTOP');
      await broker.start();
      mes = await brokerClient(broker, SCOPE);
      process.kill(plant.server.pid, 'SIGCONT');
      await expect.poll(() => mes.events.at(-1)?.data.JobOrder).toEqual(soakOrder('in-the-dark'));
      await untilServed(broker);
    });

    if (kind === 'nats') return;

    test('HTTP answers in the mode of the call, and refuses what is no call', async () => {
      const { server, token } = plant;
      for (const mode of ['binary', 'structured'] as const) {
        const data = { JobOrder: soakOrder(mode) };
        const call = new CloudEvent({ type: STORE, source: '/mes', subject: SCOPE, data });
        const { headers, body } = HTTP[mode](call);
        const type = String(headers['content-type']);
        const attributes = mode === 'binary' ? { ...store('').attributes, id: call.id } : {};
        const response = await postEvent(server, token, { attributes, body: String(body) }, type);
        expect(response.headers.get('content-type')).toBe(type);
        const reply = HTTP.toEvent({ headers: Object.fromEntries(response.headers), body: await response.text() });
        expect(reply).toMatchObject({ causationid: call.id, data: { ReturnStatus: '1' } });
      }
      await expectRefusals(http(), INVALID_CALLS);
      const config = 'com.github.aschamberger.ISA95-JOBCONTROL_V2.config.equipment.v1';
      for (const [call, status] of [
        [{ attributes: {}, body: '{}' }, 400],
        [store('old', { specversion: '0.3' }), 400],
        [store('odd', { type: 'com.example.unheard-of' }), 400],
        [wireCall(config, {}), 422],
        [storeOf(OVERSIZED), 413],
      ] as const) {
        expect(await (await postEvent(server, token, call)).json()).toMatchObject({ status });
      }
    });
  });
}

test('a NATS server that has no state topics ends the start', async () => {
  const broker = await startBroker('nats', { config: ['jetstream: disabled'] });
  await expect(startServer({ env: broker.env })).rejects.toThrow('without JetStream');
  await broker.stop();
});
