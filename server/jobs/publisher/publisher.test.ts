import { describe, expect, test } from 'vitest';
import { publisherLag } from './index.ts';
import { Bench, DATA, LEASE_TTL_MS, RETAINED_TTL_MS, SCOPE } from './testing/bench.ts';

const numbered = (count: number): string[] => Array.from({ length: count }, (_, n) => `J${n}`);

describe.each(['mqtt', 'nats'] as const)('on %s', (kind) => {
  test('a broker that returns empty, or with stale topics, is made right, and the sequence only grows', async () => {
    const bench = await Bench.open(kind);
    await bench.store('gone', 'reused', 'kept');
    await bench.command('Abort', 'gone', 'reused');
    const first = await bench.expectTopics(['gone', 'reused', 'kept'], ['gone', 'reused']);

    const stale = await bench.broker.stop();
    await bench.command('Clear', 'gone', 'reused');
    await bench.store('reused');
    await bench.broker.start();
    const second = await bench.expectTopics(['kept', 'reused']);
    expect(second).toBeGreaterThan(first);

    await bench.broker.stop();
    await bench.broker.start(stale);
    expect(await bench.expectTopics(['kept', 'reused'])).toBeGreaterThan(second);
    await bench.expectRebuild('reconnected');
  });

  test('what is too large for the broker is withdrawn, with an alarm until it fits', async () => {
    const bench = await Bench.open(kind, { maxBytes: 4_000 });
    const standing = async () =>
      (await bench.rig.alarms()).filter(({ clearedAt }) => !clearedAt).map(({ text }) => text);
    await bench.store('kept');
    const before = await bench.expectTopics(['kept']);

    await bench.store(...numbered(30));
    await bench.until(standing).toEqual([expect.stringContaining(`${DATA}/state-index has`)]);
    expect(await bench.index()).toBeUndefined();
    expect((await bench.status())?.problem).toContain('more than the broker takes');
    await bench.command('Cancel', ...numbered(30));
    expect(await bench.expectTopics(['kept'])).toBeGreaterThan(before);
    await bench.until(standing).toEqual([]);

    await bench.send('Update', { id: 'kept', description: [{ text: 'x'.repeat(5_000) }] });
    await bench.until(standing).toEqual([expect.stringContaining(`${DATA}/order/kept has`)]);
    expect([...(await bench.topics()).keys()]).toEqual(['state-index']);
    await bench.command('Cancel', 'kept');
    await bench.until(standing).toEqual([]);
  });
});

test('topics follow an order, each before the index that lists it, in batches of changes', async () => {
  const bench = await Bench.open();
  await bench.send('Store', { id: '__proto__', priority: 1 });
  await bench.expectTopics(['__proto__']);
  await bench.send('Update', { id: '__proto__', priority: 7 });
  await bench.until(() => bench.puts.length).toBe(4);
  await bench.command('Abort', '__proto__');
  await bench.expectTopics(['__proto__'], ['__proto__']);
  const [order, index] = ['order/__proto__', 'state-index'];
  expect(bench.puts).toEqual([order, index, order, index, 'result/__proto__', index]);
  expect((await bench.topics()).get(order)).toEqual({ JobOrderID: '__proto__', Priority: 7 });
  await bench.command('Clear', '__proto__');
  expect(await bench.expectTopics([])).toBe(4);

  const release = await bench.stallAt(index, () => bench.store('first'));
  await bench.store(...numbered(120));
  expect(await bench.status()).toMatchObject({ lag: 120 });
  await bench.rig.pass(1_500);
  expect(await publisherLag(bench.rig.site)).toEqual({ changes: 120, seconds: 1.5 });
  release();
  expect(await bench.expectTopics(['first', ...numbered(120)])).toBe(5 + Math.ceil(120 / 50));
  expect(await publisherLag(bench.rig.site)).toEqual({ changes: 0, seconds: 0 });
});

test('a scope is rebuilt under a new lease, after a reset, past a trimmed stream and at half its life', async () => {
  const bench = await Bench.open();
  const orders = numbered(120);
  await bench.store(...orders);
  let sequence = await bench.expectTopics(orders);
  const expectRebuilt = async (cause: string, provoke: () => unknown) => {
    await bench.link.remove(`${DATA}/order/J110`);
    await provoke();
    await bench.expectRebuild(cause);
    await bench.until(() => bench.sequence()).toBeGreaterThan(sequence);
    sequence = await bench.expectTopics(orders);
  };

  await expectRebuilt('cursor-missing', () => bench.rig.site.jobs.resetPublication(SCOPE, 'admin'));
  await expectRebuilt('refresh', () => bench.rig.clock.jump(RETAINED_TTL_MS / 2));
  await expectRebuilt('stream-trimmed', async () => {
    const release = await bench.stallAt('state-index', () => bench.send('Update', { id: 'J0' }));
    await bench.command('Cancel', ...orders.splice(1, 2));
    bench.rig.sql('delete from jobChanges where seq < (select max(seq) from jobChanges)');
    release();
  });
  await expectRebuilt('cursor-missing', async () => {
    const release = await bench.stallAt('order/J0', () => bench.send('Update', { id: 'J0' }));
    await bench.rig.site.jobs.resetPublication(SCOPE, 'admin');
    release();
  });
  await expectRebuilt('lease-taken', async () => {
    await bench.publisher.stop();
    await bench.command('Cancel', ...orders.splice(1, 1));
    bench.publisher = bench.startPublisher();
  });
});

test('a rebuild leaves alone the topics of a scope that lies below its data', async () => {
  const bench = await Bench.open();
  await bench.send('Store', { id: 'inner' }, `${SCOPE}.data.order`);
  await bench.until(async () => (await bench.topics()).size).toBe(2);
  await bench.store('outer');
  await bench.until(async () => (await bench.index())?.Jobs.length).toBe(1);
  expect([...(await bench.topics()).keys()]).toContain('order/data/order/inner');
});

test('a crash right after an index was sent neither repeats its sequence nor waits for the old lease', async () => {
  const bench = await Bench.open();
  await bench.store('A');
  await bench.expectTopics(['A']);
  await bench.stallAt('state-index', () => bench.store('B'));
  const sent = await bench.sequence();
  await bench.rig.crash(0);
  bench.publisher = bench.startPublisher();
  await bench.until(() => bench.sequence()).toBe(sent + 1);
  expect(await bench.expectTopics(['A', 'B'])).toBe(sent + 1);
});

test('one publishes at a time, and one that outsleeps its lease sends no index', async () => {
  const bench = await Bench.open();
  await bench.store('A');
  await bench.expectTopics(['A']);
  const standby = bench.startPublisher('standby');
  const release = await bench.stallAt('order/B', () => bench.store('B'));
  expect([bench.publisher.holdsLease, standby.holdsLease]).toEqual([true, false]);

  await standby.stop();
  bench.rig.clock.jump(LEASE_TTL_MS + 1);
  const successor = bench.startPublisher('successor');
  const sequence = await bench.expectTopics(['A', 'B']);
  expect([bench.publisher.holdsLease, successor.holdsLease]).toEqual([false, true]);
  bench.puts.length = 0;
  release();
  await bench.until(async () => (await bench.status())?.problem).toContain('lease');
  expect([bench.puts, await bench.sequence()]).toEqual([[], sequence]);

  await successor.stop();
  bench.rig.clock.jump(LEASE_TTL_MS / 3);
  await bench.until(() => bench.sequence()).toBeGreaterThan(sequence);
});
