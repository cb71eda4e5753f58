import { randomInt } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { phaseline } from '../support/server.ts';
import { expectNothingLostOrRepeated } from './audit.ts';
import { startBalancer } from './balancer.ts';
import { Load } from './load.ts';
import { furnish } from './plant.ts';
import { EVERY_OUTAGE_COUNTS, expectTimeAccountedFor } from './stopwatch.ts';
import { startTroubledCluster } from './troubled-cluster.ts';

const ROUNDS = Number(process.env.PHASELINE_CLUSTER_ROUNDS ?? 1);
const CALM_MS = [1_000, 4_000] as const;

test('three nodes under load, with every kind of trouble in a random order', async () => {
  test.setTimeout(120_000 + ROUNDS * 400_000);
  const cluster = await startTroubledCluster(EVERY_OUTAGE_COUNTS);
  const balancer = await startBalancer(cluster.ports);
  const plant = await furnish(balancer, { cells: 6, scopes: 2 });
  const stopwatch = await plant.admin.start('stopwatch', 'clock');
  const load = new Load(plant);
  try {
    const troubles = Array.from({ length: ROUNDS }, () => Object.entries(cluster.troubles)).flat();
    while (troubles.length > 0) {
      for (const [name, trouble] of troubles.splice(randomInt(troubles.length), 1)) {
        const before = load.runs.length;
        while (load.runs.length === before) await load.keepUp(10);
        await load.keepUp(randomInt(...CALM_MS));
        const fromMs = Date.now();
        await trouble();
        await cluster.allReady();
        console.log(`${name}: all ready after ${Date.now() - fromMs} ms`);
      }
    }
    await load.finish();
    const time = await expectTimeAccountedFor(plant.admin, stopwatch, []);
    await expectNothingLostOrRepeated(plant, load, [stopwatch]);
    const verified = await phaseline(['verify', '--database-url', cluster.databaseUrl]);
    expect(verified).toMatchObject({ code: 0, stdout: expect.stringContaining('intact') });
    const { failoverMs } = cluster;
    console.log({ runs: load.runs.length, orders: load.orders.length, ...load.counts, ...time, failoverMs });
  } finally {
    load.abandon();
    writeFileSync(test.info().outputPath('nodes.log'), cluster.logs());
    balancer.close();
    await cluster.close();
  }
});
