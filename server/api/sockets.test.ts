import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { io } from 'socket.io-client';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createToken } from '../accounts/tokens.ts';
import type { PhaseView } from '../protocol/index.ts';
import { Rig } from '../testing/rig.ts';
import { serveSockets } from './sockets.ts';

const NOTES = Object.fromEntries(Array.from({ length: 15 }, (_, index) => [`note${index}`, 'x'.repeat(60_000)]));
const VIEW_BYTES = JSON.stringify(NOTES).length;
const BULKY = JSON.stringify({
  apiVersion: 'phaseline/v1',
  kind: 'PhaseTemplate',
  metadata: { name: 'bulky' },
  spec: {
    parameters: Object.keys(NOTES).map((name) => ({ name, type: 'STRING' })),
    actionChart: {
      initialStep: 'tick',
      steps: [{ name: 'tick', actionST: "WHILE TRUE DO MESSAGE('tick'); WAIT(0.5); END_WHILE;" }],
    },
  },
});

async function listen({ site }: Rig) {
  const http = createServer().listen(0, '127.0.0.1');
  await once(http, 'listening');
  const close = serveSockets(http, { site, hostNames: [], started: Promise.resolve() });
  onTestFinished(() => {
    close();
    http.close();
  });
  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
  const token = await createToken(site.store, 'screen', 'viewer', { at: '2026-01-01T00:00:00.000Z', actor: 'admin' });

  return async (id: string) => {
    const socket = io(url, { transports: ['websocket'], auth: { token }, reconnection: false, forceNew: true });
    const [serverEnd] = (await once(http, 'connection')) as [Socket];
    onTestFinished(() => void serverEnd.destroy());
    const seen: number[] = [];
    socket.on('update', (_topic, view: PhaseView & { journalSeq: number }) => seen.push(view.journalSeq));
    socket.emit('watch', `phase:${id}`);
    await new Promise((resolve) => socket.once('update', resolve));
    const { ws } = socket.io.engine.transport as unknown as { ws: { pause(): void; resume(): void } };
    return { seen, serverEnd, ws };
  };
}

test('a client that stops reading holds up no other, and is owed only the latest value', async () => {
  const rig = await Rig.open();
  await rig.save(BULKY);
  const id = await rig.start('bulky', 'bench', NOTES);
  const watch = await listen(rig);
  const [stalled, reader] = [await watch(id), await watch(id)];
  const patiently = { interval: 5, timeout: 20_000 };
  const change = async () => {
    await rig.pass(600);
    const { journalSeq } = await rig.phase(id);
    // So large a value rests for nearly this long after it was sent.
    await rig.pass(500);
    await vi.waitFor(() => expect(reader.seen.at(-1)).toBeGreaterThanOrEqual(journalSeq), patiently);
  };

  stalled.ws.pause();
  // The operating system takes some megabytes before the server has to keep any.
  while (stalled.serverEnd.writableLength === 0) await change();
  const sentBefore = reader.seen.length;
  for (let count = 0; count < 10; count++) await change();
  expect(stalled.serverEnd.writableLength).toBeLessThan(2 * VIEW_BYTES);

  stalled.ws.resume();
  await vi.waitFor(() => expect(stalled.seen.at(-1)).toBe(reader.seen.at(-1)), patiently);
  // Whatever had been queued for it, at any level, would have come before the latest.
  expect(stalled.seen.length - sentBefore).toBeLessThan(5);
  expect(reader.seen.length - sentBefore).toBeGreaterThanOrEqual(10);
});
