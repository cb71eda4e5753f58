import { readFileSync } from 'node:fs';
import { Client as McpClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, test } from '@playwright/test';
import { Client, openPlant, type Plant } from './support/api-client.ts';

const EVERY_ROLE = ['viewer', 'author', 'operator', 'supervisor', 'admin', 'system'];
const ANYONE = ['nobody', ...EVERY_ROLE];
const AUTHORS = ['author', 'admin'];
const OPERATORS = ['operator', 'supervisor', 'admin'];
const SUPERVISORS = ['supervisor'];
const AUDITORS = ['supervisor', 'admin'];
const ORDERERS = ['supervisor', 'admin', 'system'];
const ADMINS = ['admin'];

/** Who gets past the door. It is written by hand, so that a change of the code alone cannot open one. */
const TABLE: Record<string, string[]> = {
  'POST /login': ANYONE,
  'GET /setup': ANYONE,
  'POST /setup': ANYONE,
  'POST /logout': EVERY_ROLE,
  'GET /me': EVERY_ROLE,
  'GET /me/session': EVERY_ROLE,
  'POST /me/activity': EVERY_ROLE,
  'POST /me/password': EVERY_ROLE,
  'GET /openapi.json': EVERY_ROLE,

  'GET /documents': EVERY_ROLE,
  'GET /documents/{kind}/{name}': EVERY_ROLE,
  'GET /documents/{kind}/{name}/activity': EVERY_ROLE,
  'GET /documents/{kind}/{name}/versions': EVERY_ROLE,
  'GET /documents/{kind}/{name}/versions/{n}': EVERY_ROLE,
  'GET /documents/{kind}/{name}/versions/{n}/approval': EVERY_ROLE,
  'GET /approvals': EVERY_ROLE,
  'GET /drafts': EVERY_ROLE,
  'GET /drafts/{kind}/{name}': EVERY_ROLE,
  'POST /documents': AUTHORS,
  'POST /drafts/{kind}/{name}': AUTHORS,
  'POST /drafts/{kind}/{name}/discard': AUTHORS,
  'POST /documents/{kind}/{name}/versions/{n}/submit': AUTHORS,
  // These three need a supervisor's signature, whoever is signed in.
  'POST /documents/{kind}/{name}/versions/{n}/approve': EVERY_ROLE,
  'POST /documents/{kind}/{name}/versions/{n}/reject': EVERY_ROLE,
  'POST /documents/{kind}/{name}/versions/{n}/retire': EVERY_ROLE,

  'GET /units': EVERY_ROLE,
  'GET /units/{name}': EVERY_ROLE,
  'POST /equipment/probe': ['author', 'supervisor', 'admin'],
  'GET /history': EVERY_ROLE,
  'GET /phases': EVERY_ROLE,
  'GET /phases/{id}': EVERY_ROLE,
  'GET /phases/{id}/journal': EVERY_ROLE,
  'GET /phases/{id}/versions': EVERY_ROLE,
  'GET /batches': EVERY_ROLE,
  'GET /batches/{id}': EVERY_ROLE,
  'GET /batches/{id}/journal': EVERY_ROLE,
  'GET /batches/{id}/versions': EVERY_ROLE,
  'GET /prompts': EVERY_ROLE,
  'GET /results/awaited': EVERY_ROLE,
  'GET /alarms': EVERY_ROLE,
  'POST /phases': OPERATORS,
  'POST /phases/{id}/commands': OPERATORS,
  'POST /phases/{id}/mode': OPERATORS,
  'POST /phases/{id}/force': OPERATORS,
  'POST /phases/{id}/move': OPERATORS,
  'POST /batches': OPERATORS,
  'POST /batches/{id}/commands': OPERATORS,
  'POST /batches/{id}/mode': OPERATORS,
  'POST /prompts/{id}/answer': OPERATORS,
  'POST /prompts/{id}/countersign': OPERATORS,
  'POST /alarms/acknowledge': OPERATORS,
  'POST /alarms/{id}/acknowledge': OPERATORS,
  'POST /alarms/{id}/shelve': OPERATORS,
  'POST /alarms/{id}/unshelve': OPERATORS,
  'POST /results': ['admin', 'system'],

  'GET /jobs/orders': EVERY_ROLE,
  'GET /jobs/orders/{id}': EVERY_ROLE,
  'GET /jobs/refusals': EVERY_ROLE,
  'GET /jobs/scopes': EVERY_ROLE,
  'GET /jobs/scopes/{scope}': EVERY_ROLE,
  'GET /jobs/scopes/{scope}/responses/{id}': EVERY_ROLE,
  'GET /jobs/publisher': EVERY_ROLE,
  'POST /jobs/orders': ORDERERS,
  'POST /jobs/orders/{id}/commands': ORDERERS,
  'POST /jobs/events': ORDERERS,

  'GET /control-gaps': EVERY_ROLE,
  'GET /control-gaps/{id}': EVERY_ROLE,
  'GET /reviews': EVERY_ROLE,
  'GET /batches/{id}/review': EVERY_ROLE,
  'GET /batches/{id}/record': EVERY_ROLE,
  'GET /batches/{id}/record.csv': EVERY_ROLE,
  'GET /batches/{id}/record.pdf': EVERY_ROLE,
  'POST /control-gaps/{id}/rulings': SUPERVISORS,
  'POST /batches/{id}/sign-offs': SUPERVISORS,
  'POST /batches/{id}/release': SUPERVISORS,
  'POST /batches/{id}/reject': SUPERVISORS,
  'GET /audit': AUDITORS,
  'GET /audit.csv': AUDITORS,
  'GET /audit/chains': AUDITORS,

  'GET /users': ADMINS,
  'POST /users': ADMINS,
  'POST /users/{name}': ADMINS,
  'POST /users/{name}/password': ADMINS,
  'POST /users/{name}/unlock': ADMINS,
  'GET /nodes': ADMINS,
  'GET /tokens': ADMINS,
  'POST /tokens': ADMINS,
  'POST /tokens/{name}/revoke': ADMINS,

  'OUTSIDE /healthz': ANYONE,
  'OUTSIDE /readyz': ANYONE,
  'OUTSIDE /schemas': ANYONE,
  'OUTSIDE /metrics': EVERY_ROLE,

  'SOCKET connect': EVERY_ROLE,
  'SOCKET watch': EVERY_ROLE,
  'SOCKET unwatch': EVERY_ROLE,

  'MCP job_orders': EVERY_ROLE,
  'MCP job_order': EVERY_ROLE,
  'MCP publisher_status': EVERY_ROLE,
  'MCP maint_job_delete_plan': ADMINS,
  'MCP maint_publisher_reset_plan': ADMINS,
  'MCP maint_retained_clear_plan': ADMINS,
  'MCP maint_apply': ADMINS,
};

type Door = (client: Client) => Promise<boolean>;

let plant: Plant;
const clients = new Map<string, Client>();

test.beforeAll(async () => {
  plant = await openPlant();
  const admin = await Client.signIn(plant.server.url, 'admin');
  const stranger = new Client(plant.server.url);
  clients.set('nobody', stranger);
  for (const role of EVERY_ROLE) {
    const { token } = (await admin.post('/tokens', { name: `${role}-bot`, role })).body;
    clients.set(role, stranger.with({ authorization: `Bearer ${token}` }));
  }
});
test.afterAll(() => plant.server.kill());

function httpDoor(method: string, path: string): Door {
  return async ({ url, headers }) => {
    const response = await fetch(url + path.replace(/\{\w+\}/g, 'x'), { method, headers });
    await response.arrayBuffer();
    expect(response.status, `${method} ${path}`).toBeLessThan(500);
    return response.status !== (headers.authorization ? 403 : 401);
  };
}

function socketDoor(knock: (socket: ReturnType<Client['connect']>) => void, answer: string): Door {
  return (client) => {
    const socket = client.connect();
    knock(socket);
    return new Promise<boolean>((resolve) => {
      socket.on(answer, () => resolve(true)).on('connect_error', () => resolve(false));
    }).finally(() => socket.close());
  };
}

const SOCKET_DOORS: Record<string, Door> = {
  connect: socketDoor(() => {}, 'heartbeat'),
  watch: socketDoor((socket) => socket.emit('watch', 'units'), 'update'),
  unwatch: socketDoor((socket) => socket.emit('unwatch', 'units').emit('watch', 'prompts'), 'update'),
};

/** A server does not list the events that it takes, but the protocol does. */
function clientEvents(): string[] {
  const protocol = readFileSync(new URL('../server/protocol/index.ts', import.meta.url), 'utf8');
  return /interface ClientEvents \{(.*?)^\}/ms.exec(protocol)?.[1]?.match(/(?<=^ {2}'?)[\w-]+/gm) ?? [];
}

async function mcp({ url, headers }: Client): Promise<McpClient> {
  const client = new McpClient({ name: 'test', version: '1' });
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit: { headers } }));
  return client;
}

function toolDoor(name: string, required: string[] = []): Door {
  return async (client) => {
    const session = await mcp(client).catch((error: unknown) => expect(error).toMatchObject({ code: 401 }));
    if (!session) return false;
    const result = await session.callTool({
      name,
      arguments: Object.fromEntries(required.map((field) => [field, 'x'])),
    });
    await session.close();
    return !JSON.stringify(result).includes('needs one of');
  };
}

/** As the server itself lists them, where it does. */
async function everyDoor(): Promise<Map<string, Door>> {
  const doors = new Map<string, Door>();
  const { paths } = (await plant.operator.get('/openapi.json')).body;
  for (const path of Object.keys(paths)) {
    for (const method of Object.keys(paths[path]).map((each) => each.toUpperCase()))
      doors.set(`${method} ${path}`, httpDoor(method, `/api/v1${path}`));
  }
  for (const path of ['/healthz', '/readyz', '/schemas', '/metrics'])
    doors.set(`OUTSIDE ${path}`, httpDoor('GET', path));
  for (const [event, door] of Object.entries(SOCKET_DOORS)) doors.set(`SOCKET ${event}`, door);
  const session = await mcp(plant.operator);
  for (const { name, inputSchema } of (await session.listTools()).tools)
    doors.set(`MCP ${name}`, toolDoor(name, inputSchema.required));
  await session.close();
  return doors;
}

test('every route, socket event and tool lets in the roles of the table, and its refusals are on the trail', async () => {
  expect(Object.keys(SOCKET_DOORS)).toEqual(['connect', ...clientEvents()]);
  const admitted: Record<string, string[]> = {};
  for (const [name, door] of await everyDoor()) {
    const opened = await Promise.all([...clients.values()].map(door));
    admitted[name] = [...clients.keys()].filter((_, index) => opened[index]);
  }
  expect(admitted).toEqual(TABLE);

  const supervisor = await Client.signIn(plant.server.url, 'supervisor');
  const refusals = (await supervisor.items('/audit?refused=true')).map(
    ({ actor, text }: Record<string, string>) => `${actor} ${text}`,
  );
  for (const refusal of [
    'token:viewer-bot POST /api/v1/documents',
    'token:operator-bot GET /api/v1/users',
    'token:system-bot MCP maint_apply',
    '(not signed in) GET /api/v1/batches',
    '(not signed in) socket',
  ])
    expect(refusals).toContainEqual(expect.stringContaining(refusal));
});
