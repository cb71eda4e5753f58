/** Sequences of steps that are each made durable: as phases, and as DBOS workflows on PostgreSQL. */
import { closeSync, fsyncSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { DBOS } from '@dbos-inc/dbos-sdk';
import { installPrograms } from '../../scripts/programs.mjs';
import product from './product.mjs';
import { documentOf } from './served.mjs';
import { checkChains, commandPhase, createPhase, openSite } from './site.mjs';
import { percentile } from './statistics.mjs';

const STEPS = 20;
const SETPOINTS = Array.from({ length: STEPS }, (_, index) => index + 1);
const TURNS = 3;
const TURN_MS = 1_500;

function documents(units) {
  const steps = SETPOINTS.map((n) => ({ name: `set_${n}`, actionST: `WRITE('pump.SP', base + ${n});` }));
  const transitions = steps.slice(1).map(({ name }, index) => ({ from: steps[index].name, to: name }));
  const template = {
    cmRoles: ['pump'],
    parameters: [{ name: 'base', type: 'REAL' }],
    actionChart: { initialStep: steps[0].name, steps, transitions },
  };
  const unit = {
    class: 'vessel',
    controlModules: [{ name: 'p', defaultTag: 'SP', tags: { SP: { type: 'REAL', writable: true } } }],
    cmRoles: { pump: 'p' },
    simulation: {},
  };
  return [documentOf('PhaseTemplate', 'ramp', template), ...units.map((name) => documentOf('Unit', name, unit))].join(
    '\n---\n',
  );
}

/** `run` takes one sequence from its creation until its end is durable. */
async function phaseline(lanes, open) {
  const units = Array.from({ length: lanes }, (_, lane) => `unit-${lane}`);
  const { site, close } = await open(documents(units));
  const plans = await Promise.all(units.map((unit) => site.library.planPhase('ramp', unit)));
  const waiting = new Map();
  site.host.on('committed', () => {
    for (const [id, resolve] of waiting) if (site.host.headlineOf(id).state !== 'Running') resolve();
  });
  let count = 0;
  return {
    close,
    async run(lane) {
      const base = ++count * STEPS;
      const id = await createPhase(site, plans[lane], { base });
      await commandPhase(site, id, 'Start');
      await new Promise((resolve) => waiting.set(id, resolve));
      waiting.delete(id);
      if (site.plant.read(`${units[lane]}/p.SP`).value !== base + STEPS) throw new Error('The last write is missing');
    },
    async check() {
      const counted = async (table, ...condition) => {
        const rows = site.store.reads.selectFrom(table).select((row) => row.fn.countAll().as('n'));
        return Number((await rows.where(...condition).executeTakeFirst()).n);
      };
      const complete = await counted('runs', 'state', '=', 'Complete');
      const writes = await counted('journal', 'entry', 'like', '%"type":"write"%');
      if (complete !== count || writes !== count * STEPS)
        throw new Error(`Of ${count} phases, the store has ${complete} as Complete, with ${writes} writes`);
      await checkChains(site.store);
    },
  };
}

async function dbos(lanes) {
  await installPrograms(['postgres']);
  const postgres = await product.startPostgres();
  const tags = new Float64Array(lanes);
  const ramp = DBOS.registerWorkflow(
    async (lane, base) => {
      for (const n of SETPOINTS) await DBOS.runStep(async () => (tags[lane] = base + n), { name: `set_${n}` });
      return DBOS.workflowID;
    },
    { name: 'ramp' },
  );
  DBOS.setConfig({ name: 'bench', systemDatabaseUrl: postgres.url, logLevel: 'error' });
  await DBOS.launch();
  let [count, last] = [0];
  return {
    close: () => DBOS.shutdown().then(() => postgres.stop()),
    run: async (lane) => (last = await ramp(lane, ++count * STEPS)),
    async check() {
      if ((await DBOS.listWorkflowSteps(last)).length !== STEPS) throw new Error('DBOS has not stored every step');
    },
  };
}

/** The most that the disk allows: a block that is already in the file is overwritten, and then synced. */
export function fsyncsPerSecond() {
  const [file, block] = [openSync(join(product.temporaryFolder(), 'probe'), 'w'), Buffer.alloc(4_096, 1)];
  const start = performance.now();
  let count = 0;
  for (; performance.now() - start < 1_000; count++) {
    writeSync(file, block, 0, block.length, 0);
    fsyncSync(file);
  }
  closeSync(file);
  return count;
}

/** Starts `lanes` sequences at once and waits for them all, again and again until the turn is over. */
async function takeTurn({ run }, lanes) {
  const start = performance.now();
  let rounds = 0;
  for (; performance.now() - start < TURN_MS; rounds++)
    await Promise.all(Array.from({ length: lanes }, (_, lane) => run(lane)));
  return (rounds * lanes * STEPS * 1_000) / (performance.now() - start);
}

/** The two take turns. The first is for warming up, and each gets the median of its others. */
export async function stepsPerSecond(lanes, open = openSite) {
  const sides = [await phaseline(lanes, open), await dbos(lanes)];
  const rates = sides.map(() => []);
  for (let turn = 0; turn <= TURNS; turn++)
    for (const [index, side] of sides.entries()) rates[index].push(await takeTurn(side, lanes));
  for (const side of sides) await side.check().finally(side.close);
  const [value, peerValue] = rates.map((each) => percentile(each.slice(1), 50));
  return { value, unit: 'steps/s', peer: 'DBOS', peerValue };
}
