/** A server is killed with 1,000 phases running and a million journal entries behind them, and is started again. */
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import product from './support/product.mjs';
import { documentOf, serve } from './support/served.mjs';
import { checkChains } from './support/site.mjs';
import { percentile } from './support/statistics.mjs';
import { levelPhase, TANK } from './support/tanks.mjs';

const { launchServer, linkHash, openSqliteStore } = product;

const PHASES = 1_000;
const ENTRIES = 1_000_000;
const AT_ONCE = 25;
const RESTARTS = 3;
/** The server reports its lateness once for each 100 runs of a scan. */
const REPORTS_PER_SCAN = PHASES / 100;

const UNITS = Array.from({ length: PHASES }, (_, index) => `tank-${index}`);

async function inGroups(items, work) {
  const results = [];
  for (let first = 0; first < items.length; first += AT_ONCE)
    results.push(...(await Promise.all(items.slice(first, first + AT_ONCE).map(work))));
  return results;
}

async function startAll(api) {
  await api.save([levelPhase('wait', "MESSAGE('Filling');"), ...UNITS.map((name) => documentOf('Unit', name, TANK))]);
  return inGroups(UNITS, (unit) => api.start('wait', unit));
}

/** Repeats each phase's message, linked as the server links it. The phases would take most of a minute to say so much. */
function lengthenJournals(data) {
  const db = new Database(join(data, 'phaseline.db'));
  // The log would have every page written twice. The server turns it on again.
  db.pragma('journal_mode = memory');
  const message = db.prepare(`select entry from journal where "runId" = ? and entry ->> 'type' = 'message'`).pluck();
  const append = db.prepare('insert into journal ("runId", seq, entry, hash) values (?, ?, ?, ?)');
  const move = db.prepare(`update runs set "journalSeq" = $seq, "journalHead" = $head,
    run = json_set(run, '$.counters.journal', cast($seq as integer)) where id = $id`);
  const runs = db.prepare('select id, "journalSeq" as seq, "journalHead" as head from runs order by id').all();
  db.transaction(() => {
    for (const run of runs) {
      const fact = JSON.parse(message.get(run.id));
      while (run.seq < ENTRIES / PHASES) {
        const entry = JSON.stringify({ ...fact, seq: ++run.seq });
        run.head = linkHash(run.head, run.id, run.seq, entry);
        append.run(run.id, run.seq, entry, run.head);
      }
      move.run(run);
    }
  })();
  db.close();
}

/** With the default settings, in which the OPC UA server loads meanwhile. The port is kept, so `api` still reaches it. */
async function restart(api) {
  const { data, port } = api.server;
  const start = performance.now();
  const server = await launchServer({ data, port, demo: false, opcua: true }).running;
  while ((await api.metric('phaseline_scan_lateness_seconds_count')) < REPORTS_PER_SCAN) await sleep(20);
  return { server, ms: performance.now() - start };
}

function dwellsOf(api, ids) {
  return inGroups(ids, async (id) => {
    const { state, message, sfcStatus } = await api.status(id);
    if (state !== 'Running') throw new Error(`A phase is ${state}: ${message}`);
    return sfcStatus.activeSteps[0].elapsedSeconds;
  });
}

async function checkScanned(api, ids) {
  const before = await dwellsOf(api, ids);
  await sleep(200);
  const still = (await dwellsOf(api, ids)).filter((seconds, index) => seconds <= before[index]);
  if (still.length > 0) throw new Error(`${still.length} phases are not being scanned`);
}

async function checkJournal(data) {
  const store = await openSqliteStore(data);
  const { journalEntries } = await checkChains(store);
  await store.close();
  if (journalEntries < ENTRIES) throw new Error(`The journal has only ${journalEntries} entries`);
}

export default async function measure() {
  const api = await serve();
  const ids = await startAll(api);
  await api.server.kill();
  lengthenJournals(api.server.data);
  const times = [];
  while (times.length < RESTARTS) {
    const { server, ms } = await restart(api);
    times.push(ms);
    if (times.length === RESTARTS) await checkScanned(api, ids);
    await server.kill();
  }
  await checkJournal(api.server.data);
  return [
    { name: 'recovery', value: percentile(times, 50), unit: 'ms', target: 3_000 },
    { name: 'recovery/worst', value: Math.max(...times), unit: 'ms', target: 3_000 },
  ];
}
