/** Runs the benchmarks against the built product. `ratio` is our speed over the peer's, so above 1 is quicker. */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { installPeers } from '../scripts/build-steps.mjs';

/**
 * Each is a module of that name, whose default export gives `{ name, value, unit }` results. A speed can have a `peer`
 * and a `peerValue`, and any other figure a `target`.
 */
const BENCHMARKS = [
  // In the order of docs/performance.md.
  'durable-concurrent',
  'durable-serial',
  'durable-cluster',
  'transitions',
  'st-loop',
  'dwelling',
  'fan-out',
  'jobs',
  'recovery',
  'isolation',
  'scale',
  'editor',
];

function readOptions() {
  try {
    const { values } = parseArgs({ options: { only: { type: 'string' }, json: { type: 'boolean' } } });
    if (values.only === undefined || BENCHMARKS.includes(values.only)) return values;
    throw new Error(`There is no benchmark "${values.only}". There are: ${BENCHMARKS.join(', ')}`);
  } catch (error) {
    console.error(`${error.message}\nUsage: npm run bench -- [--only NAME] [--json]`);
    return process.exit(2);
  }
}

/** In a process of its own, so that none inherits another's heap, and whatever it prints goes to standard error. */
async function run(name) {
  const child = fork(join(import.meta.dirname, 'support/run-one.mjs'), [name], {
    execArgv: [...process.execArgv, '--expose-gc'],
    stdio: ['ignore', 2, 2, 'ipc'],
  });
  let results;
  child.on('message', (message) => (results = message));
  const [status] = await once(child, 'close');
  if (status === 0 && results) return results;
  console.error(`The benchmark ${name} failed; its output is above.`);
  process.exitCode = 1;
  return [];
}

function describe({ name, value, unit, peer, peerValue, ratio, target }) {
  const shown = (number) => number.toLocaleString('en', { maximumFractionDigits: number < 100 ? 2 : 0 });
  const figure = `${name}: ${shown(value)} ${unit}`;
  if (ratio === null) return target === undefined ? figure : `${figure} (target ${shown(target)})`;
  const verdict = ratio >= 1 ? `${ratio.toFixed(1)} times as fast` : `takes ${(1 / ratio).toFixed(1)} times as long`;
  return `${figure}; ${peer}: ${shown(peerValue)} (${verdict})`;
}

const { only, json } = readOptions();
await installPeers();
const results = [];
for (const name of only === undefined ? BENCHMARKS : [only]) {
  for (const { peer = null, peerValue = null, ...measured } of await run(name)) {
    const result = { ...measured, peer, peerValue, ratio: peerValue && measured.value / peerValue };
    if (json) results.push({ ...result, target: undefined });
    else console.log(describe(result));
  }
}
if (json) console.log(JSON.stringify({ results }, null, 2));
