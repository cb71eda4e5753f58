/** Runs the benchmarks against the built product. `ratio` is our speed over the peer's, so above 1 is quicker. */
import { parseArgs } from 'node:util';

/** Each module's default export gives `{ name, value, unit, peer, peerValue }` results, whose values are speeds. */
const BENCHMARKS = new Map([['st-loop', () => import('./st-loop.mjs')]]);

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

function describe({ name, value, unit, peer, peerValue, ratio }) {
  const shown = (number) => Math.round(number).toLocaleString('en');
  const verdict = ratio >= 1 ? `${ratio.toFixed(1)} times as fast` : `takes ${(1 / ratio).toFixed(1)} times as long`;
  return `${name}: ${shown(value)} ${unit}; ${peer}: ${shown(peerValue)} (${verdict})`;
}

const { only, json } = readOptions();
const results = [];
for (const [name, load] of BENCHMARKS) {
  if (only !== undefined && only !== name) continue;
  const { default: measure } = await load();
  for (const result of measure()) results.push({ ...result, ratio: result.value / result.peerValue });
}
console.log(json ? JSON.stringify({ results }, null, 2) : results.map(describe).join('\n'));
