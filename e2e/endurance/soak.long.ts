import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';
import { startBroker } from '../support/brokers.ts';
import { scrape } from '../support/metrics.ts';
import { startServer } from '../support/server.ts';
import { expectChainsIntact, expectNothingLostOrRepeated } from './audit.ts';
import { Load } from './load.ts';
import { furnish } from './plant.ts';

const MINUTES = Number(process.env.PHASELINE_SOAK_MINUTES ?? 20);
const SAMPLES = 80;
const MB = 2 ** 20;
/** How much more the last quarter may have than the second. In the first, code is compiled and caches fill. */
const ALLOWED = { heapMb: 1, externalMb: 1, residentMb: 20, files: 10 };
const COLLECT = JSON.stringify(fileURLToPath(new URL('collect.cjs', import.meta.url)));

type Sample = Record<keyof typeof ALLOWED, number>;

function sampleOf(metrics: Record<string, number>): Sample {
  // The young spaces hold only what was made since the collection.
  const kept = Object.entries(metrics).filter(([name]) =>
    /^nodejs_heap_space_size_used_bytes\{space="(?!new)/.test(name),
  );
  return {
    heapMb: kept.reduce((sum, [, bytes]) => sum + bytes, 0) / MB,
    externalMb: Number(metrics.nodejs_external_memory_bytes) / MB,
    residentMb: Number(metrics.process_resident_memory_bytes) / MB,
    files: metrics.process_open_fds ?? 0,
  };
}

function medians(samples: Sample[]): Sample {
  const median = (key: keyof Sample) => samples.map((each) => each[key]).sort((a, b) => a - b)[samples.length >> 1];
  return Object.fromEntries(KEYS.map((key) => [key, Number(median(key)?.toFixed(2))])) as Sample;
}

const KEYS = Object.keys(ALLOWED) as (keyof Sample)[];

test(`memory is flat through ${MINUTES} minutes of steady work`, async () => {
  test.setTimeout((MINUTES + 15) * 60_000);
  const broker = await startBroker('mqtt');
  const server = await startServer({ env: { ...broker.env, NODE_OPTIONS: `--expose-gc --require ${COLLECT}` } });
  const plant = await furnish(server, { cells: 6, scopes: 3 });
  const stopwatch = await plant.admin.start('stopwatch', 'clock');
  const load = new Load(plant);
  const samples: Sample[] = [];
  const series = new Set<string>();
  while (samples.length < SAMPLES) {
    await load.keepUp((MINUTES * 60_000) / SAMPLES);
    process.kill(server.pid, 'SIGUSR2');
    const metrics = await scrape(plant.admin);
    series.add(
      Object.keys(metrics)
        .filter((name) => name.startsWith('phaseline_'))
        .join(),
    );
    samples.push(sampleOf(metrics));
    if (samples.length % 4 === 0)
      console.log(JSON.stringify({ runs: load.runs.length, ...medians(samples.slice(-4)) }));
  }
  await load.finish();

  const quarters = [0, 1, 2, 3].map((n) => medians(samples.slice((n * SAMPLES) / 4, ((n + 1) * SAMPLES) / 4)));
  console.table(quarters);
  console.log({ runs: load.runs.length, orders: load.orders.length, ...load.counts });
  for (const key of KEYS)
    expect.soft(Number(quarters[3]?.[key]) - Number(quarters[1]?.[key]), key).toBeLessThan(ALLOWED[key]);
  expect(series.size, 'sets of series').toBe(1);
  await expect.poll(async () => (await scrape(plant.admin)).phaseline_publisher_lag_changes).toBe(0);
  await expectNothingLostOrRepeated(plant, load, [stopwatch]);
  await expectChainsIntact(server.data);
});
