import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import type { Disk } from '../support/disks.ts';
import { scrape } from '../support/metrics.ts';
import { copyOfDemo, startServer } from '../support/server.ts';
import { expectChainsIntact, expectNothingLostOrRepeated } from './audit.ts';
import { Load } from './load.ts';
import { furnish, type LoadedPlant } from './plant.ts';
import { EVERY_OUTAGE_COUNTS as env, expectTimeAccountedFor } from './stopwatch.ts';

/** It ticks at every chance, so its tag shows whether anything is still acting. */
const TICKER = `
apiVersion: phaseline/v1
kind: Unit
metadata: { name: ticker }
spec:
  class: ticker
  controlModules: [{ name: ticks, defaultTag: PV, tags: { PV: { type: REAL, writable: true } } }]
  cmRoles: { ticks: ticks }
  simulation: {}
---
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: tick }
spec:
  cmRoles: [ticks]
  actionChart:
    initialStep: tick
    steps:
      - name: tick
        onControlGap: Extend
        actionST: FOR n := 1 TO 1000000 DO WRITE('ticks.PV', n); WAIT(0.1); END_FOR;
`;

/** The server tries the store once a second, so this many failures span some of its tries. */
const FAILED_TRIES = 3;

/** From the phase, since a unit cannot be asked for while nobody knows who holds it. */
async function ticks({ admin }: LoadedPlant, ticker: string): Promise<number> {
  const [{ value }] = (await admin.get(`/phases/${ticker}`)).body.tags;
  expect(value).toBeGreaterThan(0);
  return value;
}

async function readiness({ url }: LoadedPlant) {
  const response = await fetch(`${url}/readyz`);
  return { status: response.status, body: await response.json() };
}

/** Gives a time in which nothing can have been scanned. */
async function expectStandstill(plant: LoadedPlant, ticker: string, { complaint }: Disk) {
  const refusal = { status: 503, body: { code: 'unavailable', detail: expect.stringContaining(complaint) } };
  await expect.poll(() => readiness(plant), { intervals: [50], timeout: 60_000 }).toMatchObject(refusal);
  const [fromMs, ticked] = [Date.now(), await ticks(plant, ticker)];
  expect(await plant.admin.command(ticker, 'Abort')).toMatchObject(refusal);
  expect(await plant.admin.post('/phases', { template: 'tick', unit: 'ticker' })).toMatchObject(refusal);
  expect((await fetch(`${plant.url}/healthz`)).status).toBe(200);

  const socket = plant.admin.connect();
  const heard: unknown[] = [];
  socket.on('outage', (why) => heard.push(why)).on('heartbeat', (time) => heard.push(time));
  await expect.poll(() => heard.length, { intervals: [100] }).toBeGreaterThanOrEqual(FAILED_TRIES);
  socket.close();
  expect(heard).toEqual(heard.map(() => expect.stringContaining(complaint)));
  const metrics = await scrape(plant.admin);
  expect(metrics.phaseline_ready).toBe(0);
  expect(metrics.phaseline_store_failures_total).toBeGreaterThanOrEqual(FAILED_TRIES);
  expect(await ticks(plant, ticker), 'ticks while the disk is full').toBe(ticked);
  return { fromMs, toMs: Date.now() };
}

/** Fills the disk under a busy server that has its log there too, frees it, and checks all that was acknowledged. */
export async function outlast(disk: Disk, size: { cells: number; scopes: number }): Promise<void> {
  const logFile = join(disk.folder, 'log');
  const server = await startServer({ data: copyOfDemo(join(disk.folder, 'data')), env, logFile });
  const plant = await furnish(server, size);
  const { admin } = plant;
  expect((await admin.post('/documents', TICKER)).status).toBe(201);
  const [stopwatch, ticker] = [await admin.start('stopwatch', 'clock'), await admin.start('tick', 'ticker')];
  const load = new Load(plant);
  try {
    while (load.counts.acknowledged < 3 * size.cells) await load.keepUp(10);
    disk.fill(server.pid);
    const outage = await expectStandstill(plant, ticker, disk);
    const ticked = await ticks(plant, ticker);

    disk.free(server.pid);
    await expect.poll(() => readiness(plant), { intervals: [50] }).toMatchObject({ status: 200 });
    await expect.poll(() => ticks(plant, ticker)).toBeGreaterThan(ticked);
    await expect.poll(() => readFileSync(logFile, 'utf8')).toMatch(/The store has failed[^]*The store works again/);
    await load.finish();
    expect(await admin.status(ticker), 'the refused Abort').toMatchObject({ state: 'Running' });
    expect(await expectTimeAccountedFor(admin, stopwatch, [outage])).toMatchObject({ outages: 1 });
    await expectNothingLostOrRepeated(plant, load, [stopwatch, ticker]);

    disk.fill(server.pid);
    await expect.poll(() => readiness(plant), { intervals: [50], timeout: 60_000 }).toMatchObject({ status: 503 });
    expect(await server.stop(), 'a stop while the disk is full').toBe(0);
    await expectChainsIntact(server.data);
  } finally {
    load.abandon();
    await server.kill();
  }
}
