import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pino } from 'pino';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import type { Scalar, ScalarType, UnitConnection } from '../../../engine/documents/model.ts';
import { LIMITS } from '../../../engine/limits.ts';
import { mtpStateAddress } from '../../../engine/mtp/index.ts';
import type { CallOutcome } from '../../../engine/phase/io.ts';
import { setStanding } from '../../jobs/opcua/trust-list.ts';
import type { Device } from '../device.ts';
import { OpcuaClients } from './index.ts';
import { layCable } from './testing/cable.ts';
import { startPeer, type Peer } from './testing/peer.ts';
import { allowed, bad, id, openSkid, shows, until } from './testing/skid.ts';
import { REPLY_MS } from './wire.ts';

const WRITES: [node: string, type: ScalarType, value: Scalar, onServer?: Scalar][] = [
  ['Boolean', 'BOOL', true],
  ['SByte', 'SINT', -128],
  ['Byte', 'BYTE', 255],
  ['Int16', 'DINT', -32_768],
  ['UInt16', 'WORD', 65_535],
  ['Int32', 'DINT', -2_147_483_648],
  ['UInt32', 'UDINT', 4_294_967_295],
  ['Int64', 'LINT', -9_007_199_254_740_991],
  ['UInt64', 'ULINT', 9_007_199_254_740_991],
  ['Float', 'REAL', 0.1, Math.fround(0.1)],
  ['Double', 'REAL', 0.1],
  ['String', 'STRING', 'Puffer ä 緩衝'],
  ['Duration', 'TIME', 1.001, 1_001],
];
const LEVEL = 'Level; top';

const dataFolder = mkdtempSync(join(tmpdir(), 'phaseline-opcua-'));
const clients = new OpcuaClients({ dataFolder, log: pino({ level: 'silent' }) });
let peer: Peer;

const plain = (port = peer.port): UnitConnection => ({ endpoint: `opc.tcp://127.0.0.1:${port}`, security: 'None' });
/** For what is defined by real time having passed. */
const lasting = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
const call = (device: Device, service: string, ...args: Scalar[]): Promise<CallOutcome> =>
  device.call({ unit: 'skid', service, args }, allowed);

async function connected(connection: UnitConnection = { ...plain(), staleSeconds: 60 }): Promise<Device> {
  const tags = [...WRITES, [LEVEL, 'REAL'] as const, ['Absent', 'BOOL'] as const];
  const method = (name: string) => ({ name, objectId: id('Skid'), methodId: id(name) });
  const offers = [
    ...['Dose', 'Soak', 'Jam', 'Nothing', 'Linger'].map(method),
    { ...method('Linger'), name: 'Hurry', timeoutSeconds: 0.05 },
    { name: 'Stir', objectId: id('Stir'), mtp: { procedure: 2, parameters: { Speed: { type: 'REAL' as const } } } },
  ];
  const device = openSkid(clients, connection, tags, offers);
  await until(() => expect(device.problem).toBeNull());
  return device;
}

beforeAll(async () => {
  peer = await startPeer(dataFolder);
});

afterAll(async () => {
  await clients.close();
  await peer.kill();
  rmSync(dataFolder, { recursive: true });
});

describe('a unit on an asyncua server', () => {
  it("writes each value in the node's own type, and shows it at once", async () => {
    const device = await connected();
    for (const [node, , value, onServer = value] of WRITES) {
      expect(await device.write(node, value, allowed)).toBeUndefined();
      expect(device.read(node)).toEqual({ good: true, value });
      expect(await peer.get(node)).toBe(onServer);
      expect(await device.readBack([node])).toEqual([{ good: true, value }]);
    }
  });

  it('follows changes and quality, by subscription, and names a node that is not there', async () => {
    // Without its regular reads, only the subscription can tell the device of a change.
    const polling = vi.spyOn(globalThis, 'setInterval').mockReturnValue(undefined as never);
    const device = await connected().finally(() => {
      expect(polling).toHaveBeenCalledOnce();
      polling.mockRestore();
    });
    expect(device.read(LEVEL)).toEqual({ good: true, value: 12.5 });
    expect(device.read('Absent')).toEqual(bad(/no such node/));
    for (const status of ['BadSensorFailure', 'UncertainLastUsableValue']) {
      await peer.put(LEVEL, 13, status);
      await until(() => expect(device.read(LEVEL)).toEqual(bad(new RegExp(status))));
    }
    await peer.put(LEVEL, 12.5);
    await shows(device, LEVEL, 12.5);
  });

  it('keeps writes in order, and says why one was not made', async () => {
    const device = await connected();
    const writes = [1, 2, 3].map((value) => device.write('Int16', value, allowed));
    writes.push(device.write('Int16', 40_000, allowed));
    writes.push(device.write('Int16', 4, () => 'The lease has ended'));
    writes.push(device.write(LEVEL, 1, allowed), device.write('Absent', true, allowed));
    expect((await Promise.all(writes)).filter(Boolean)).toEqual([
      expect.stringMatching(/Int16, and 40000 is not a whole number from -32768 to 32767/),
      'The lease has ended',
      expect.stringMatching(/BadUserAccessDenied|BadNotWritable/),
      expect.stringMatching(/no such node/),
    ]);
    expect(await peer.get('Int16')).toBe(3);
  });

  it('calls methods with their declared types', async () => {
    const device = await connected();
    expect(await call(device, 'Dose', 0.1, 2)).toEqual({ value: 0.2 });
    expect(await call(device, 'Dose', 1)).toEqual({ failure: expect.stringMatching(/Float.*Int16.*given 1/) });
    expect(await call(device, 'Dose', 1, 2.5)).toEqual({ failure: expect.stringMatching(/2.5 is not a whole/) });
    expect(await call(device, 'Soak', 5)).toEqual({ value: 5.25 });
    expect(await call(device, 'Jam')).toEqual({ failure: 'the server answered BadInvalidState' });
    expect(await call(device, 'Nothing')).toEqual({ failure: expect.stringMatching(/BadNodeId/) });
    expect(await call(device, 'Hurry')).toEqual({ failure: expect.stringMatching(/within 0.05 s/), unknown: true });
    await peer.release();
  });

  it('waits for a method that keeps the server from answering reads', async () => {
    const device = await connected({ ...plain(), staleSeconds: 1 });
    const first = device.session;
    const lingering = call(device, 'Linger');
    await until(() => expect(device.read(LEVEL)).toEqual(bad(/stale/)));
    await lasting(REPLY_MS);
    await peer.release();
    expect(await lingering).toEqual({ value: true });
    expect(device.session).toBe(first);
  });

  it('keeps a value good that does not change, until the server freezes', async () => {
    const device = await connected({ ...plain(), staleSeconds: 0.5 });
    const first = device.session;
    await lasting(600);
    await shows(device, LEVEL, 12.5);
    expect(device.session).toBe(first);

    peer.signal('SIGSTOP');
    onTestFinished(() => peer.signal('SIGCONT'));
    await until(() => expect(device.read(LEVEL)).toEqual(bad(/stale.*within 0.5 s/)));
    peer.signal('SIGCONT');
    await shows(device, LEVEL, 12.5);
  });

  it("finds an MTP service's variables by name, and shows the state that a command led to", async () => {
    const device = await connected();
    const state = mtpStateAddress('skid', 'Stir');
    expect(device.read(state)).toEqual({ good: true, value: 'Idle' });
    const started = device.call(
      { unit: 'skid', service: 'Stir', args: [], mtp: { command: 'Start', parameters: [['Speed', 80]] } },
      allowed,
    );
    await until(async () => expect(await peer.get('Stir.CommandExt')).toBe(4));
    expect([await peer.get('Stir.ProcedureExt'), await peer.get('Stir.Speed.VExt')]).toEqual([2, 80]);
    await peer.put('Stir.StateCur', 64);
    expect((await started).failure).toBeUndefined();
    expect(device.read(state)).toEqual({ good: true, value: 'Execute' });
  });

  it('takes back an MTP command that a lost connection left standing', async () => {
    const cable = await layCable(peer.port);
    onTestFinished(() => cable.close());
    await peer.put('Stir.StateCur', 16);
    await peer.put('Stir.CommandExt', 0);
    const device = await connected(plain(cable.port));
    const mtp = { command: 'Start', parameters: [] };
    const started = device.call({ unit: 'skid', service: 'Stir', args: [], mtp }, allowed);
    await until(async () => expect(await peer.get('Stir.CommandExt')).toBe(4));
    cable.strand();
    cable.drop();
    expect(await started).toMatchObject({ unknown: true });
    await until(async () => expect(await peer.get('Stir.CommandExt')).toBe(0));
  });

  it('goes stale on a silent link, and lets no lost write land after a later one', async () => {
    const cable = await layCable(peer.port);
    onTestFinished(() => cable.close());
    const device = await connected({ ...plain(cable.port), staleSeconds: 1 });
    await device.write('Boolean', false, allowed);
    const first = device.session;

    cable.strand();
    const opening = device.write('Boolean', true, allowed);
    await until(() => expect(device.read(LEVEL)).toEqual(bad(/stale/)));
    expect(await opening).toMatch(/not confirmed/);

    await shows(device, 'Boolean', false);
    expect(device.session).not.toBe(first);
    expect(await device.write('Boolean', false, allowed)).toBeUndefined();
    await cable.deliver();
    expect(await peer.get('Boolean')).toBe(false);
  });

  it('connects with security once the certificate is trusted, as a user with a secret', async () => {
    const connection = { endpoint: plain().endpoint, user: 'batch', passwordSecret: 'skid' };
    const problem = async (more?: Partial<UnitConnection>): Promise<unknown> =>
      clients.probe({ connection: { ...connection, ...more } }, false).then((answer) => answer.ok || answer.problem);
    expect(await problem()).toMatch(/secret skid is not set/);
    mkdirSync(join(dataFolder, 'secrets'));
    writeFileSync(join(dataFolder, 'secrets', 'skid'), 'pässword\r\n');
    expect(await problem({ security: 'None' })).toMatch(/only to the endpoint of an approved unit/);

    const [, thumbprint = ''] = /not trusted.* trust (\w{40})$/.exec(String(await problem())) ?? [];
    await setStanding(dataFolder, thumbprint, 'trusted');
    expect(await problem({ user: 'stranger' })).toMatch(/refused the user stranger/);
    expect(await clients.probe({ connection }, false)).toMatchObject({ security: 'SignAndEncrypt (Basic256Sha256)' });
    for (const security of ['None', 'Sign', 'SignAndEncrypt'] as const) {
      const device = await connected({ ...connection, security });
      expect(await device.write('String', security, allowed)).toBeUndefined();
      expect(await peer.get('String')).toBe(security);
    }
  });

  it('can be browsed, with node ids that read back', async () => {
    const level = { nodeId: id(LEVEL), name: LEVEL, dataType: 'Double', type: 'LREAL', writable: false, value: 12.5 };
    const listing = (...children: object[]): object => ({
      children: expect.arrayContaining(children.map((child) => expect.objectContaining(child))),
    });
    expect(await clients.probe({ connection: plain(), browse: '' }, false)).toMatchObject({
      server: 'Peer',
      ...listing({ nodeId: id('Skid'), kind: 'object' }),
    });
    const read = [id(LEVEL), 'nsu=urn:none;i=1', 'nsu=http://opcfoundation.org/UA/;i=2256', 'nonsense'];
    expect(await clients.probe({ connection: plain(), browse: id('Skid'), read }, false)).toMatchObject({
      ...listing(level, { name: 'Dose', kind: 'method' }, { name: 'Duration', type: 'TIME', writable: true }),
      nodes: [
        level,
        { problem: 'the server has no namespace urn:none' },
        { name: 'ServerStatus', problem: expect.stringMatching(/no tag can hold/) },
        { problem: 'nonsense is not a node id' },
      ],
    });
  });

  it('refuses to look at more servers at once than its limit', async () => {
    const looks = Array.from({ length: LIMITS.probeSessions + 1 }, (_, path) =>
      clients.probe({ connection: { ...plain(), endpoint: `${plain().endpoint}/${path}` } }, false),
    );
    const answers = await Promise.all(looks);
    expect(answers[0]).toMatchObject({ ok: true });
    expect(answers.at(-1)).toEqual({ ok: false, problem: expect.stringMatching(/other servers are being looked at/) });
  });

  it('has no good value while the server is down, and finds its nodes under a new namespace index', async () => {
    const device = await connected();
    const first = device.session;
    await device.write('Int16', 8, allowed);
    peer.signal('SIGSTOP');
    const unanswered = device.write('Int16', 9, allowed);
    await lasting(50);
    await peer.kill();
    expect(await unanswered).toMatch(/not confirmed/);
    await until(() => expect(device.read(LEVEL)).toEqual(bad(/nothing listens there/)));
    expect(device.session).toBeNull();
    expect(await device.write('Int16', 1, allowed)).toMatch(/nothing listens there/);

    peer = await startPeer(dataFolder, peer.port, 2);
    await shows(device, LEVEL, 12.5);
    expect(device.session).not.toBe(first);
    expect(await peer.get('Int16')).toBe(0);
    expect(await device.write('Int16', 7, allowed)).toBeUndefined();
    expect(await peer.get('Int16')).toBe(7);
  });
});
