/** The same lifecycles on every transport. A server has one broker, so there are two, and each serves two transports. */
import { expect, test } from '@playwright/test';
import { startBroker, type BrokerKind, type TestBroker } from './support/brokers.ts';
import { brokerClient, httpClient, untilServed, type BrokerClient, type JobClient } from './support/job-clients.ts';
import { openJobPlant, soakOrder, type JobPlant } from './support/job-plant.ts';
import { opcuaClient } from './support/opcua-client.ts';

const SCOPE = 'works.vats';
const [SUCCESS, UNKNOWN_ID, INVALID_STATUS, UNABLE_TO_ACCEPT, INVALID_REQUEST] = [1, 2, 8, 16, 2 ** 32];
/** The numbers of the state and its sub-state, as the standard has them. */
const STATES = { stored: [1, 2], allowed: [2, 2], running: [3], suspended: [4, 2], completed: [5, 1], aborted: [6] };
const FOR_EVER = 600;

async function reaches(client: JobClient, id: string, state: keyof typeof STATES): Promise<void> {
  await expect.poll(async () => (await client.byId(id)).state, { intervals: [50] }).toEqual(STATES[state]);
}

async function clearOnceEnded(client: JobClient, id: string): Promise<void> {
  await expect.poll(() => client.command('Clear', id), { intervals: [50] }).toBe(SUCCESS);
}

const SITES: [BrokerKind, string[]][] = [
  ['mqtt', ['mqtt', 'opcua']],
  ['nats', ['nats', 'http']],
];

for (const [kind, transports] of SITES) {
  test.describe(`a server on ${kind}`, () => {
    const clients = new Map<string, JobClient>();
    let broker: TestBroker;
    let plant: JobPlant;
    let listener: BrokerClient;

    test.beforeAll(async () => {
      broker = await startBroker(kind);
      plant = await openJobPlant([SCOPE], { env: broker.env, opcua: transports.includes('opcua') });
      const { opcuaUrl } = plant.server;
      const [opcua] = await Promise.all([opcuaUrl && opcuaClient(opcuaUrl, plant.token, SCOPE), untilServed(broker)]);
      listener = await brokerClient(broker, SCOPE);
      clients.set(kind, listener).set('http', httpClient(plant.server, plant.token, SCOPE));
      if (opcua) clients.set('opcua', opcua);
    });

    test.afterAll(async () => {
      for (const client of clients.values()) await client.close();
      expect(await plant.server.stop()).toBe(0);
      await broker.stop();
    });

    /** The top-level states that an order's status events have told. */
    const announced = (id: string): unknown[] =>
      listener.events
        .map(({ data }) => data as { JobOrder: { JobOrderID: string }; JobState: { StateNumber: number }[] })
        .flatMap(({ JobOrder, JobState }) => (JobOrder.JobOrderID === id ? [JobState[0]?.StateNumber] : []));

    for (const transport of transports) {
      const lifecycle = (title: string, script: (mes: JobClient, id: string) => Promise<void>): void =>
        test(`${transport}: ${title}`, () => script(clients.get(transport)!, title.replace(/\W+/g, '-') + transport));

      lifecycle('an order is stored, updated, run and cleared', async (mes, id) => {
        expect(await mes.send('Store', soakOrder(id, FOR_EVER))).toBe(SUCCESS);
        for (const other of clients.values()) {
          expect((await other.byId(id)).state).toEqual(STATES.stored);
          expect(await other.byState(1)).toContain(id);
        }
        expect(await mes.send('Update', soakOrder(id, 0.2))).toBe(SUCCESS);
        expect(await mes.command('Start', id)).toBe(SUCCESS);
        await reaches(mes, id, 'completed');
        await expect.poll(() => announced(id)).toEqual([1, 1, 2, 3, 5]);
        await clearOnceEnded(mes, id);
        expect(await mes.command('Start', id)).toBe(UNKNOWN_ID);
        expect(await mes.byId(id)).toMatchObject({ status: SUCCESS, data: { BatchEndState: 'Complete' } });
      });

      lifecycle('a job is paused, resumed and stopped', async (mes, id) => {
        expect(await mes.send('StoreAndStart', soakOrder(id, FOR_EVER))).toBe(SUCCESS);
        await reaches(mes, id, 'running');
        for (const method of ['Cancel', 'Clear', 'Resume'] as const) {
          expect(await mes.command(method, id), method).toBe(INVALID_STATUS);
        }
        expect(await mes.command('Pause', id)).toBe(SUCCESS);
        await reaches(mes, id, 'suspended');
        await expect.poll(() => mes.command('Resume', id), { intervals: [50] }).toBe(SUCCESS);
        await reaches(mes, id, 'running');
        expect(await mes.command('Stop', id)).toBe(SUCCESS);
        await clearOnceEnded(mes, id);
        expect(await mes.byId(id)).toMatchObject({ state: STATES.completed, data: { BatchEndState: 'Stopped' } });
      });

      lifecycle('one job is aborted and the one behind it withdrawn', async (mes, id) => {
        const next = `${id}-next`;
        await mes.send('StoreAndStart', soakOrder(id, FOR_EVER));
        await reaches(mes, id, 'running');
        expect(await mes.send('StoreAndStart', soakOrder(next))).toBe(SUCCESS);
        await reaches(mes, next, 'allowed');
        expect(await mes.command('RevokeStart', next)).toBe(SUCCESS);
        expect(await mes.command('Abort', id)).toBe(SUCCESS);
        await reaches(mes, id, 'aborted');
        await clearOnceEnded(mes, id);
        await reaches(mes, next, 'stored');
        expect(await mes.command('Cancel', next)).toBe(SUCCESS);
        expect(await mes.byState(1)).not.toContain(next);
      });

      lifecycle('each refusal has its status', async (mes, id) => {
        expect(await mes.command('Start', id)).toBe(UNKNOWN_ID);
        expect((await mes.byId(id)).status).toBe(UNKNOWN_ID);
        expect(await mes.send('Store', soakOrder('a/b'))).toBe(INVALID_REQUEST);
        expect(await mes.send('Store', { JobOrderID: id, WorkMasterID: [{ ID: 'other' }] })).toBe(UNABLE_TO_ACCEPT);
        expect(await mes.send('Store', soakOrder(id))).toBe(SUCCESS);
        expect(await mes.send('Store', soakOrder(id))).toBe(UNABLE_TO_ACCEPT);
        expect(await mes.command('Pause', id)).toBe(INVALID_STATUS);
        expect(await httpClient(plant.server, plant.token).command('Cancel', id)).toBe(UNKNOWN_ID);
      });
    }
  });
}
