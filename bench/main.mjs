/** Runs the benchmarks against the built product. `ratio` is our speed over the peer's, so above 1 is quicker. */
import { parseArgs } from 'node:util';

/** Each module's default export gives `{ name, value, unit }` results: speeds with a `peer` and `peerValue`, or times with a `target`. */
const BENCHMARKS = new Map([
  ['st-loop', () => import('./st-loop.mjs')],
  ['editor', () => import('./editor.mjs')],
]);

function readOptions() {
  try {
    const { values } = parseArgs({ options: { only: { type: 'string' }, json: { type: 'boolean' } } });
    if (values.only === undefined || BENCHMARKS.has(values.only)) return values;
    throw new Error(`There is no benchmark "${values.only}". There are: ${[...BENCHMARKS.keys()].join(', ')}`);
  } catch (error) {
    console.error(`${error.message}\nUsage: npm run bench -- [--only NAME] [--json]`);
    return process.exit(2);
  }
}

function describe({ name, value, unit, peer, peerValue, ratio, target }) {
  const shown = (number) => Math.round(number).toLocaleString('en');
  if (ratio === null) return `${name}: ${shown(value)} ${unit} (target ${shown(target)})`;
  const verdict = ratio >= 1 ? `${ratio.toFixed(1)} times as fast` : `takes ${(1 / ratio).toFixed(1)} times as long`;
  return `${name}: ${shown(value)} ${unit}; ${peer}: ${shown(peerValue)} (${verdict})`;
}

const { only, json } = readOptions();
const results = [];
for (const [name, load] of BENCHMARKS) {
  if (only !== undefined && only !== name) continue;
  const { default: measure } = await load();
  for (const { peer = null, peerValue = null, ...result } of await measure()) {
    results.push({ ...result, peer, peerValue, ratio: peerValue && result.value / peerValue });
  }
}
console.log(json ? JSON.stringify({ results }, null, 2) : results.map(describe).join('\n'));
