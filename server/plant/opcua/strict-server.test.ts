/** Against node-opcua's own server, which can be made to check certificates, refuse values and end sessions. */
import { X509Certificate } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { OPCUAServer, StatusCodes, Variant, type Namespace, type StatusCode, type UAVariable } from 'node-opcua';
import { pino } from 'pino';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import type { UnitConnection } from '../../../engine/documents/model.ts';
import { LIMITS } from '../../../engine/limits.ts';
import { certificateManager } from '../../jobs/opcua/certificates.ts';
import { setStanding } from '../../jobs/opcua/trust-list.ts';
import type { Device } from '../device.ts';
import { OpcuaClients } from './index.ts';
import { layCable } from './testing/cable.ts';
import { allowed, id, openSkid, shows, until } from './testing/skid.ts';

const dataFolder = mkdtempSync(join(tmpdir(), 'phaseline-opcua-'));
const sendWithinMs = 60_000;
const start = (): OpcuaClients => new OpcuaClients({ dataFolder, log: pino({ level: 'silent' }), sendWithinMs });
const certificates = certificateManager(join(dataFolder, 'equipment'));
const server = new OPCUAServer({
  host: '127.0.0.1',
  hostname: '127.0.0.1',
  port: 0,
  allowAnonymous: false,
  userManager: { isValidUser: (user: string, password: string) => user === 'batch' && password === 'open sesame' },
  serverCertificateManager: certificates,
  userCertificateManager: certificates,
});
const REFUSALS = new Map<unknown, StatusCode>([
  [101, StatusCodes.BadOutOfRange],
  [102, StatusCodes.GoodClamped],
  [103, StatusCodes.GoodCompletesAsynchronously],
]);
const taken: number[] = [];
let clients = start();
let connection: UnitConnection;
let namespace: Namespace;
let note: UAVariable;

async function connected(more: Partial<UnitConnection> = { security: 'None' }): Promise<Device> {
  const tags = [['Speed', 'REAL'] as const, ['Note', 'STRING'] as const];
  const device = openSkid(clients, { ...connection, ...more }, tags);
  await until(() => expect(device.problem).toBeNull());
  return device;
}

async function outcomeOf(more?: Partial<UnitConnection>): Promise<string> {
  const answer = await clients.probe({ connection: { ...connection, ...more } }, true);
  return answer.ok ? answer.security : answer.problem;
}

/** A secure session must be moved and closed too, before the next one is used. */
async function expectNoLateWrite(): Promise<void> {
  const cable = await layCable(server.endpoints[0]!.port);
  onTestFinished(() => cable.close());
  const device = await connected({ endpoint: `opc.tcp://127.0.0.1:${cable.port}` });
  await device.write('Note', 'before', allowed);
  cable.strand();
  const late = device.write('Note', 'late'.repeat(1_000), allowed);
  await until(() => expect(cable.keptBytes()).toBeGreaterThan(4_000));
  cable.drop();
  expect(await late).toMatch(/not confirmed/);

  await shows(device, 'Note', 'before');
  expect(await device.write('Note', 'after', allowed)).toBeUndefined();
  await cable.deliver();
  expect(note.readValue().value.value).toBe('after');
}

beforeAll(async () => {
  vi.stubEnv('PHASELINE_SECRET_SKID', 'open sesame');
  await server.initialize();
  const space = server.engine.addressSpace!;
  namespace = space.registerNamespace('urn:skid');
  namespace.addVariable({
    nodeId: 's=Speed',
    browseName: 'Speed',
    dataType: 'Float',
    minimumSamplingInterval: 100,
    value: {
      get: () => new Variant({ dataType: 'Float', value: taken.at(-1) ?? 0 }),
      set: ({ value }: Variant) => REFUSALS.get(value) ?? (taken.push(value), StatusCodes.Good),
    },
  });
  note = namespace.addVariable({ nodeId: 's=Note', browseName: 'Note', dataType: 'String' });
  await server.start();
  connection = { endpoint: `opc.tcp://127.0.0.1:${server.endpoints[0]!.port}`, user: 'batch', passwordSecret: 'skid' };
});

afterAll(async () => {
  await clients.close();
  await server.shutdown(0);
  vi.unstubAllEnvs();
  rmSync(dataFolder, { recursive: true });
});

describe('a unit on a strict server', () => {
  it('is told when the server refuses or alters a value, and does not show it', async () => {
    const device = await connected();
    expect(await device.write('Speed', 50, allowed)).toBeUndefined();
    expect(await device.write('Speed', 101, allowed)).toBe('the server answered BadOutOfRange');
    expect(device.read('Speed')).toEqual({ good: true, value: 50 });
    expect(await device.write('Speed', 102, allowed)).toMatch(/another value in its place/);
    expect(await device.write('Speed', 103, allowed)).toBe('the server answered GoodCompletesAsynchronously');
    expect(device.read('Speed')).toEqual({ good: true, value: 50 });
    expect(await device.write('Speed', 'fast', allowed)).toMatch(/wants the type Float/);
    expect(taken.splice(0)).toEqual([50]);
  });

  it('does not send a write that was allowed before a freeze', async () => {
    const device = await connected();
    const before = vi.spyOn(Date, 'now').mockReturnValue(Date.now() - sendWithinMs - 1_000);
    const thaw = (): undefined => {
      before.mockRestore();
    };
    expect(await device.write('Speed', 1, thaw)).toMatch(/not sent, as this node stalled/);
    expect(await device.write('Speed', 2, allowed)).toBeUndefined();
    expect(taken.splice(0)).toEqual([2]);
  });

  it('does not send a write again when the server has ended its session', async () => {
    const device = await connected();
    await device.write('Speed', 1, allowed);
    const first = device.session;
    for (const { authenticationToken } of server.engine.getSessions())
      server.engine.closeSession(authenticationToken, true, 'Forcing');
    expect(await device.write('Speed', 2, allowed)).toMatch(/not confirmed/);

    await shows(device, 'Speed', 1);
    expect(device.session).not.toBe(first);
    expect(await device.write('Speed', 3, allowed)).toBeUndefined();
    expect(taken.splice(0)).toEqual([1, 3]);
  });

  it('says which side has yet to trust the other, keeps its certificate, and fences a secure session', async () => {
    expect(await outcomeOf({ security: 'None', user: undefined, passwordSecret: undefined })).toMatch(/without a user/);
    const [, thumbprint = ''] = /is not trusted.* trust (\w{40})$/.exec(await outcomeOf()) ?? [];
    await setStanding(dataFolder, thumbprint, 'trusted');
    const [, file = ''] = /Have it trust the certificate (.+)$/.exec(await outcomeOf()) ?? [];
    await certificates.trustCertificate(new X509Certificate(readFileSync(file)).raw);

    await clients.close();
    clients = start();
    expect(await outcomeOf()).toBe('SignAndEncrypt (Aes256_Sha256_RsaPss)');
    await expectNoLateWrite();
    await setStanding(dataFolder, thumbprint, 'rejected');
    expect(await outcomeOf({ security: 'Sign' })).toMatch(/is not trusted/);
  });

  it('cuts a long list of nodes, and says so', async () => {
    const organizedBy = namespace.addObject({ nodeId: 's=Many', browseName: 'Many' });
    for (let count = 0; count <= LIMITS.probeNodes; count++)
      namespace.addObject({ organizedBy, browseName: `N${count}` });
    const answer = await clients.probe({ connection: { ...connection, security: 'None' }, browse: id('Many') }, true);
    expect(answer).toMatchObject({ more: true, children: { length: LIMITS.probeNodes } });
  });
});
