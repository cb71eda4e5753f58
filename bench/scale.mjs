/** The same work at its usual size and at ten times that, each time on a new server. */
import { setTimeout as sleep } from 'node:timers/promises';
import { bareUnit, chain, documentOf, serve } from './support/served.mjs';

const FACTOR = 10;
const STATEMENT = 'IF x < 100.0 THEN x := x * 1.5 + 1.0; ELSE x := 0.0; END_IF;';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

async function complete(api, path) {
  for (;;) {
    const { status } = await api.get(path);
    if (status.state === 'Complete') return status;
    if (status.state !== 'Running') throw new Error(`${path} is ${status.state}: ${status.message}`);
    await sleep(20);
  }
}

/** Saves the phase, and runs it to its end. */
async function runPhase(api, actions) {
  await api.save([bareUnit('tank'), chain('work', actions)]);
  const id = await api.start('work', 'tank');
  await complete(api, `/phases/${id}`);
  return id;
}

/** Each gives the number of things that the server shows it has done. */
const WORK = {
  steps: {
    usual: 500,
    async run(api, size) {
      const id = await runPhase(api, ['x := 0.0;', ...times(size - 1, () => STATEMENT)]);
      return (await api.status(id)).sfcStatus.completedSteps.length;
    },
  },
  statements: {
    usual: 2_000,
    async run(api, size) {
      const id = await runPhase(api, [`x := 0.0; n := 0; ${`${STATEMENT} n := n + 1;\n`.repeat(size)} MESSAGE(n);`]);
      return Number((await api.journal(id)).find(({ type }) => type === 'message').text);
    },
  },
  documents: {
    usual: 100,
    async run(api, size) {
      await api.save(times(size, (n) => chain(`phase-${n}`, ['x := 0.0;', ...times(9, () => STATEMENT)])));
      const { items } = await api.get('/documents?content=true');
      return items.filter(({ name }) => name.startsWith('phase-')).length;
    },
  },
  journal: {
    usual: 2_000,
    async run(api, size) {
      const id = await runPhase(api, [`FOR n := 1 TO ${size} DO MESSAGE(n); END_FOR;`]);
      return (await api.journal(id)).filter(({ type }) => type === 'message').length;
    },
  },
  batch: {
    usual: 50,
    async run(api, size) {
      const steps = times(size, (n) => ({ name: `s${n}`, templateRef: { kind: 'PhaseTemplate', name: 'work' } }));
      const transitions = steps.slice(1).map(({ name }, n) => ({ from: `s${n}`, to: name }));
      const recipe = documentOf('Recipe', 'product', { procedure: { initialStep: 's0', steps, transitions } });
      await api.save([bareUnit('tank'), chain('work', ["MESSAGE('done');"]), recipe]);
      const { id } = await api.post('/batches', { recipe: 'product', unit: 'tank', lotId: 'lot' });
      await api.post(`/batches/${id}/commands`, { command: 'Start' });
      const { children } = await complete(api, `/batches/${id}`);
      return children.filter(({ state }) => state === 'Complete').length;
    },
  },
};

async function residentMegabytes(api) {
  return (await api.metric('process_resident_memory_bytes')) / 2 ** 20;
}

async function measureOne(name, size) {
  const api = await serve();
  // So that starting the threads is not part of the time, where it would hide how the rest grows.
  await api.save([bareUnit('warm'), chain('warm', [`x := 0.0; ${STATEMENT}`])]);
  await complete(api, `/phases/${await api.start('warm', 'warm')}`);
  const before = await residentMegabytes(api);
  const start = performance.now();
  const done = await WORK[name].run(api, size);
  const ms = performance.now() - start;
  if (done !== size) throw new Error(`Of ${size} in ${name}, the server shows ${done}`);
  const megabytes = (await residentMegabytes(api)) - before;
  await api.server.kill();
  return [
    { name: `scale/${name}/${size}/time`, value: ms, unit: 'ms' },
    { name: `scale/${name}/${size}/memory`, value: megabytes, unit: 'MB more' },
  ];
}

export default async function measure() {
  const results = [];
  let growth = 0;
  for (const [name, { usual }] of Object.entries(WORK)) {
    const [small, large] = [await measureOne(name, usual), await measureOne(name, usual * FACTOR)];
    growth = Math.max(growth, large[0].value / small[0].value);
    results.push(...small, ...large);
  }
  return [{ name: 'scale', value: growth, unit: 'times as long at worst', target: FACTOR }, ...results];
}
