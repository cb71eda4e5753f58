import { once } from 'node:events';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { startValkey } from '../../../e2e/support/valkey.ts';
import { ValkeyBell } from '../../cluster/valkey.ts';
import { Rig } from '../../testing/rig.ts';
import { LEASE_KEY, nodeLessor } from './node-lease.ts';

const TTL_MS = 600_000;

test('the lease has one holder and a growing epoch, whatever becomes of Valkey', async () => {
  const [rig, server] = await Promise.all([Rig.restore(''), startValkey()]);
  const bell = new ValkeyBell(server.url, pino({ level: 'silent' }));
  const valkey = bell.client;
  onTestFinished(async () => {
    bell.close();
    await server.stop();
  });
  await once(valkey, 'ready');
  let reachesBroker = true;
  const a = nodeLessor(rig.site, valkey, 'a', () => true);
  const b = nodeLessor(rig.site, valkey, 'b', () => reachesBroker);

  expect(await a.take(TTL_MS, false)).toBe(1);
  expect(await valkey.get(LEASE_KEY)).toBe('a');
  expect(await valkey.pttl(LEASE_KEY)).toBeGreaterThan(TTL_MS / 2);
  // To a node whose clock is ahead, the store's copy has run out.
  rig.clock.jump(TTL_MS);
  expect(await b.take(TTL_MS, false)).toBeNull();
  await b.release();
  expect(await valkey.get(LEASE_KEY)).toBe('a');
  await a.release();
  expect(await b.take(TTL_MS, false)).toBe(2);

  await server.stop();
  expect([await a.take(TTL_MS, false), await b.take(TTL_MS, true)]).toEqual([null, 2]);
  await server.start();
  await expect.poll(() => valkey.dbsize()).toBe(0);
  expect([await a.take(TTL_MS, false), await b.take(TTL_MS, true)]).toEqual([null, 2]);
  expect(await valkey.get(LEASE_KEY)).toBe('b');

  reachesBroker = false;
  expect([await b.take(TTL_MS, true), await a.take(TTL_MS, false)]).toEqual([null, 3]);
});
