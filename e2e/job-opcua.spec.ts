import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { Client } from './support/api-client.ts';
import { httpClient, type EventClient } from './support/job-clients.ts';
import { Asyncua, CONTROL, order, RESULTS, type Connection } from './support/opcua-client.ts';
import { phaseline, startServer, temporaryFolder, type RunningServer } from './support/server.ts';

const scope = 'test.line';
const [SUCCESS, UNKNOWN_ID, INVALID_COMMAND, INVALID_STATUS, UNABLE, INVALID_REQUEST] = [1, 2, 4, 8, 16, 2 ** 32];
const [NOT_ALLOWED, ALLOWED, RUNNING, ENDED] = [1, 2, 3, 5];
const [READY, COMPLETED] = [2, 1];
const PLANT = `
apiVersion: phaseline/v1
kind: Unit
metadata: { name: test-desk }
spec: { class: desk, scope: ${scope}, simulation: {} }
---
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: greet }
spec:
  actionChart:
    initialStep: only
    steps: [{ name: only, actionST: "MESSAGE('Hello');" }]
---
apiVersion: phaseline/v1
kind: Recipe
metadata: { name: quick }
spec:
  procedure:
    initialStep: greet
    steps: [{ name: greet, templateRef: { kind: PhaseTemplate, name: greet } }]
`;
const WorkMasterID = [{ ID: 'quick' }];

let clients: Asyncua[] = [];

async function connect(server: RunningServer, options: Partial<Connection> = {}): Promise<Asyncua> {
  const client = new Asyncua();
  clients.push(client);
  await client.connect({ url: server.opcuaUrl!, scope, ...options });
  return client;
}

async function cli({ data }: RunningServer, ...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await phaseline([...args, '--data', data]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return stdout.trim();
}

test.afterEach(async () => {
  await Promise.all(clients.map((client) => client.close()));
  clients = [];
});

test.describe('the demo', () => {
  let server: RunningServer;
  let http: EventClient;

  test.beforeAll(async () => {
    server = await startServer({ opcua: true });
    http = httpClient(server, await cli(server, 'token', 'create', 'mes', '--role', 'system'), scope);
    expect((await (await Client.signIn(server.url, 'author')).post('/documents', PLANT)).status).toBe(201);
    await http.configure('workmaster', { ID: 'quick' });
  });
  test.afterAll(async () => expect(await server.stop()).toBe(0));

  test('an anonymous V2 client stores, starts and clears an order, and hears of each step', async () => {
    const mes = await connect(server);
    expect(await mes.children(['Machines'])).toEqual(expect.arrayContaining(['demo.line1', scope]));
    const control = ['Machines', scope, 'JobManagement', 'JobOrderControl'];
    const heard = [await mes.watch(RESULTS), await mes.watch(['Server'])];
    const lists = await mes.watch([...CONTROL, 'JobOrderList']);

    expect(await mes.call(control, 'Store', order({ JobOrderID: 'two', WorkMasterID }), ['From the MES'])).toBe(
      SUCCESS,
    );
    const listed = [{ JobOrder: { JobOrderID: 'two' }, State: [{ StateNumber: NOT_ALLOWED }, { StateNumber: READY }] }];
    expect(await mes.read([...CONTROL, 'JobOrderList'])).toMatchObject(listed);
    await expect.poll(async () => (await lists()).at(-1)).toMatchObject(listed);
    expect(await mes.call(CONTROL, 'Clear', 'two', [])).toBe(INVALID_STATUS);
    const startOfTheType = 7005;
    expect(await mes.call(CONTROL, startOfTheType, 'two', [])).toBe(SUCCESS);
    for (const events of heard) {
      await expect.poll(events).toEqual([
        ['two', NOT_ALLOWED, READY],
        ['two', ALLOWED, READY],
        ['two', RUNNING],
        ['two', ENDED, COMPLETED],
      ]);
    }
    expect(await mes.call(RESULTS, 'RequestJobResponseByJobOrderID', 'two')).toMatchObject([
      { JobOrderID: 'two', EquipmentActuals: [{ ID: 'test-desk' }] },
      SUCCESS,
    ]);
    expect(await mes.call(CONTROL, 'Clear', 'two', [])).toBe(SUCCESS);
    expect(await mes.read([...CONTROL, 'JobOrderList'])).toEqual([]);

    expect(await mes.call(CONTROL, 'Start', 'two', [])).toBe(UNKNOWN_ID);
    expect(await mes.call(CONTROL, 'Store', order({ JobOrderID: 'a/b', WorkMasterID }), [])).toBe(INVALID_REQUEST);
    expect(await mes.call(CONTROL, 'Store', { ISA95EquipmentDataType: { ID: 'x' } }, [])).toBe(INVALID_REQUEST);

    await http.configure('equipment', { ID: 'test-desk' });
    await http.configure('jobacceptance', { max_downloadable_job_orders: 0 });
    expect(await mes.read([...CONTROL, 'EquipmentID'])).toEqual(['test-desk']);
    expect(await mes.read([...CONTROL, 'WorkMaster'])).toMatchObject(WorkMasterID);
    expect(await mes.read([...CONTROL, 'MaxDownloadableJobOrders'])).toBe(0);
    expect(await mes.call(CONTROL, 'Store', order({ JobOrderID: 'more', WorkMasterID }), [])).toBe(UNABLE);
    await http.configure('jobacceptance', { max_downloadable_job_orders: 5 });
    expect(await mes.read([...CONTROL, 'MaxDownloadableJobOrders'])).toBe(5);
  });

  test('a V1 client stores, starts and clears an order, which V2 sees too', async () => {
    const [mes, v2] = await Promise.all([connect(server, { version: 'v1' }), connect(server)]);
    const events = await v2.watch(RESULTS);
    const [undefinedCommand, store, start, clear, completed] = [0, 1, 3, 7, 5];
    const send = (command: number, fields = {}) =>
      mes.call(['/V1/Receiver'], 'ReceiveJobOrder', command, order({ ID: 'one', ...fields }));

    expect(await send(store, { WorkMasterID, Description: 'In V1' })).toBe(SUCCESS);
    expect(await mes.read(['/V1/Receiver', 'JobOrderList'])).toMatchObject([{ ID: 'one', Description: 'In V1' }]);
    expect([await send(clear), await send(undefinedCommand)]).toEqual([INVALID_COMMAND, INVALID_COMMAND]);
    expect(await send(start)).toBe(SUCCESS);
    await expect.poll(events).toContainEqual(['one', ENDED, COMPLETED]);
    const responseOfTheType = 7002;
    expect(await mes.call(['/V1/Provider'], responseOfTheType, 'one', 0)).toMatchObject([
      [{ JobOrderID: 'one', JobState: completed }],
      SUCCESS,
    ]);
    expect(await mes.call(['/V1/Provider'], 'RequestJobResponse', '', completed)).toEqual([
      expect.arrayContaining([expect.objectContaining({ JobOrderID: 'one' })]),
      SUCCESS,
    ]);
    expect(await send(clear)).toBe(SUCCESS);
    expect(await v2.read([...CONTROL, 'JobOrderList'])).toEqual([]);
  });

  test('a start is refused if the port that it was given is in use, or if others could reach the demo', async () => {
    const { port } = new URL(server.opcuaUrl!);
    const serve = ['serve', '--port', '0', '--data', temporaryFolder(), '--opcua-port', port];
    expect(await phaseline(serve)).toMatchObject({ code: 1, stderr: expect.stringContaining('with --opcua-port') });
    expect(await phaseline([...serve, '--demo'], { env: { PHASELINE_OPCUA__HOST: '0.0.0.0' } })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('loopback host only'),
    });
  });
});

test('without the demo, a client needs a trusted certificate, a user and the role', async () => {
  const mes = new Asyncua();
  clients.push(mes);
  const server = await startServer({ opcua: true, demo: false });
  const [password] = await Promise.all([
    cli(server, 'token', 'create', 'mes', '--role', 'system'),
    phaseline(['user', 'add', 'watcher', '--role', 'viewer', '--data', server.data], { input: 'only watching\n' }),
  ]);
  await httpClient(server, password, scope).configure('workmaster', { ID: 'quick' });
  const keys = temporaryFolder();
  const attempt = (options: Partial<Connection>) => mes.connect({ url: server.opcuaUrl!, scope, ...options });
  const store = (id: string) => mes.call(CONTROL, 'Store', order({ JobOrderID: id, WorkMasterID }), []);

  await expect(attempt({ user: 'mes', password })).rejects.toThrow('BadSecurityModeRejected');
  await expect(attempt({ user: 'mes', password, keys })).rejects.toThrow('channel was refused');
  const [thumbprint = '', standing] = (await cli(server, 'opcua', 'list')).split(/\s+/);
  expect(standing).toBe('rejected');
  await cli(server, 'opcua', 'trust', thumbprint);
  await expect(() => attempt({ user: 'watcher', password: 'only watching', keys })).toPass();
  expect(await mes.read([...CONTROL, 'JobOrderList'])).toEqual([]);
  await expect(store('watched')).rejects.toThrow('BadUserAccessDenied');

  await expect(attempt({ keys })).rejects.toThrow('BadIdentityTokenInvalid');
  await expect(attempt({ user: 'watcher', password: 'mistyped', keys })).rejects.toThrow('BadUserAccessDenied');
  await attempt({ user: 'mes', password, keys });
  expect(await store('secured')).toBe(SUCCESS);
  const [rejected] = await Promise.all([
    cli(server, 'opcua', 'reject', join(keys, 'certificate.der')),
    cli(server, 'token', 'revoke', 'mes'),
  ]);
  // The client's own watchdog may be the first to find the session gone.
  await expect(mes.read([...CONTROL, 'JobOrderList'])).rejects.toThrow(/BadSessionIdInvalid|client is disconnected/);

  expect(rejected).toBe(`${thumbprint} is rejected.`);
  await expect(async () => {
    await expect(attempt({ user: 'watcher', password: 'only watching', keys })).rejects.toThrow('channel was refused');
  }).toPass();
  await server.kill();
});
