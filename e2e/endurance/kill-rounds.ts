import { randomInt } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { launchServer, startServer } from '../support/server.ts';
import { expectChainsIntact, expectNothingLostOrRepeated } from './audit.ts';
import { Load } from './load.ts';
import { furnish } from './plant.ts';
import { EVERY_OUTAGE_COUNTS as env, expectTimeAccountedFor, type Span } from './stopwatch.ts';

const LONGEST_LIFE_MS = 1_500;
/** After each so many rounds the next process is killed too, at some moment of its start. */
const ROUNDS_PER_EARLY_KILL = 4;

/** Kills a busy server again and again, and then checks all that it ever acknowledged. Gives what it counted. */
export async function survive(rounds: number, size: { cells: number; scopes: number }): Promise<object> {
  let server = await startServer({ env });
  const again = { data: server.data, port: server.port, env, demo: false };
  const plant = await furnish(server, size);
  const stopwatch = await plant.admin.start('stopwatch', 'clock');
  const load = new Load(plant);
  const outages: Span[] = [];
  let earlyKills = 0;
  try {
    for (let round = 1, startMs = 1; round <= rounds; round++) {
      // However slow the machine, no round is killed before the load has come back.
      const before = load.counts.acknowledged;
      while (load.counts.acknowledged === before) await load.keepUp(10);
      await load.keepUp(randomInt(LONGEST_LIFE_MS));
      await server.kill();
      const fromMs = Date.now();
      // Long enough that the record must have it, even if a start took no time.
      await pause(250);
      outages.push({ fromMs, toMs: Date.now() });
      if (round % ROUNDS_PER_EARLY_KILL === 0) {
        const starting = launchServer(again);
        starting.running.catch(() => {});
        await pause(randomInt(startMs));
        await starting.kill();
        earlyKills++;
      }
      const launchedMs = Date.now();
      server = await launchServer(again).running;
      startMs = Date.now() - launchedMs;
    }
    await load.finish();
    const time = await expectTimeAccountedFor(plant.admin, stopwatch, outages);
    expect(time.outages).toBe(rounds);
    await expectNothingLostOrRepeated(plant, load, [stopwatch]);
    await expectChainsIntact(server.data);
    return { rounds, earlyKills, runs: load.runs.length, orders: load.orders.length, ...load.counts, ...time };
  } finally {
    load.abandon();
    await server.kill();
  }
}
