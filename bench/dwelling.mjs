/** Phases that wait on a tag, each on a unit of its own: what it costs to scan them all, and how late they are. */
import { deepStrictEqual } from 'node:assert';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createHistogram } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { planPhase, TIMING } from '../dist/engine/index.js';
import { documentOf } from './support/served.mjs';
import { commandPhase, createPhase, openSite } from './support/site.mjs';
import { levelPhase, TANK } from './support/tanks.mjs';

const PHASES = 10_000;
const AT_ONCE = 250;
const WARM_UP_MS = 1_000;
const MEASURED_MS = 10_000;

function heapBytes() {
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

function save({ library }, documents) {
  return library.save([{ file: 'bench.yaml', text: documents.join('\n---\n') }], 'author');
}

/** Gives what the library would, by the same compiler. Its threads would take most of a minute over so many plans. */
async function planner({ library, store }, sampleUnit) {
  const sample = await library.planPhase('wait-for-level', sampleUnit);
  const stored = store.reads.selectFrom('documents').select('document');
  const read = async (name) => JSON.parse((await stored.where('name', '=', name).executeTakeFirst()).document);
  const [template, model] = [await read('wait-for-level'), await read(sampleUnit)];
  const planFor = (name) => {
    const unit = { ...model, metadata: { name } };
    const text = JSON.stringify(planPhase(template, { unit, units: [unit] }).value);
    return { ...sample, unit: name, plan: { text, hash: createHash('sha256').update(text).digest('hex') } };
  };
  deepStrictEqual(planFor(sampleUnit), sample);
  return planFor;
}

async function startAll(site, units) {
  await save(
    site,
    units.map((name) => documentOf('Unit', name, TANK)),
  );
  const planFor = await planner(site, units[0]);
  const start = async (unit) => commandPhase(site, await createPhase(site, planFor(unit)), 'Start');
  for (let first = 0; first < PHASES; first += AT_ONCE)
    await Promise.all(units.slice(first, first + AT_ONCE).map(start));
}

/** The CPU time is that of the whole process, with the store's threads and the recording of tag history. */
async function watch({ host }) {
  const lateness = createHistogram();
  const note = (lateMs, runs) => {
    const microseconds = Math.max(1, Math.ceil(lateMs * 1_000));
    for (let run = 0; run < runs; run++) lateness.record(microseconds);
  };
  host.on('scanned', note);
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  await sleep(MEASURED_MS);
  const [ms, { user, system }] = [performance.now() - start, process.cpuUsage(cpu)];
  host.off('scanned', note);
  return {
    cores: (user + system) / 1_000 / ms,
    lateMs: lateness.percentile(99) / 1_000,
    scansPerSecond: (lateness.count * 1_000) / ms / PHASES,
  };
}

/** Nothing tells a phase that its tag has changed, so only one that tries its guard can end. */
async function fillAll({ host, plant, store }, units) {
  const counted = async (state) => {
    const runs = store.reads.selectFrom('runs').select((row) => row.fn.countAll().as('n'));
    const { n } = await runs.where('state', '=', state).executeTakeFirst();
    if (Number(n) !== PHASES) throw new Error(`Of ${PHASES} phases, the store has ${n} as ${state}`);
  };
  await counted('Running');
  for (const name of units) plant.unit(name).write(`${name}/lt.PV`, 80);
  await once(host, 'scanned');
  await host.settle();
  await counted('Complete');
}

export default async function measure() {
  const units = Array.from({ length: PHASES }, (_, index) => `tank-${index}`);
  const { site, close } = await openSite(levelPhase('wait-for-level'));
  const emptyBytes = heapBytes();
  await startAll(site, units);
  const kilobytes = (heapBytes() - emptyBytes) / PHASES / 1_000;
  await sleep(WARM_UP_MS);
  const { cores, lateMs, scansPerSecond } = await watch(site);
  await fillAll(site, units);
  await close();
  return [
    { name: 'dwelling', value: lateMs, unit: 'ms late at p99', target: 50 },
    { name: 'dwelling/cpu', value: cores, unit: 'cores', target: 1 },
    { name: 'dwelling/heap', value: kilobytes, unit: 'KB per phase', target: 20 },
    { name: 'dwelling/scans', value: scansPerSecond, unit: 'scans/s per phase', target: 1_000 / TIMING.scanMs },
  ];
}
