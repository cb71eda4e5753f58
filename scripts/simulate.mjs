// Runs the simulator's seeds on all cores, or replays one. Node cannot load its TypeScript, so it is bundled first.
import { rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { InvalidArgumentError, program } from 'commander';
import { Piscina } from 'piscina';
import { build } from 'rolldown';

const SEEDS_PER_TASK = 50;
const PROGRESS_EVERY = 1_000;
/** One defect fails many seeds, and the first few say all that there is to say. */
const MOST_FAILURES = 10;

function wholeNumber(text) {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1 up.');
  return Number(text);
}

const options = program
  .name('npm run simulate --')
  .option('--seeds <count>', 'how many seeds to run', wholeNumber, 100_000)
  .option('--first <seed>', 'the first of them', wholeNumber, 1)
  .option('--threads <count>', 'how many to run at once', wholeNumber, availableParallelism())
  .option('--seed <seed>', 'replay this one alone, and print all that happens', wholeNumber)
  .parse()
  .opts();

const root = join(import.meta.dirname, '..');
const file = join(root, `.cache/simulator-${process.pid}.mjs`);
process.on('exit', () => rmSync(file, { force: true }));
await build({
  input: join(root, 'server/simulator/campaign.ts'),
  platform: 'node',
  external: (id, _importer, resolved) => !resolved && /^[@\w]/.test(id),
  output: { file, codeSplitting: false },
});
const filename = pathToFileURL(file).href;
const { addTo, describeCounts, describeFailure, emptyCampaign, neverReached, simulate } = await import(filename);

async function replay(seed) {
  const { violation } = await simulate(seed, console.log);
  console.log(violation ? describeFailure({ ...violation, seed }) : `Seed ${seed} passes.`);
  return !violation;
}

async function campaign({ first, seeds, threads }) {
  const pool = new Piscina({ filename, name: 'runSeeds', minThreads: threads, maxThreads: threads });
  const total = emptyCampaign();
  const end = first + seeds;
  let next = first;
  let interrupted = false;
  process.once('SIGINT', () => (interrupted = true));
  async function work() {
    while (next < end && total.failures.length < MOST_FAILURES && !interrupted) {
      const task = { first: next, seeds: Math.min(SEEDS_PER_TASK, end - next) };
      next += task.seeds;
      const part = await pool.run(task);
      for (const failure of part.failures.slice(0, MOST_FAILURES)) console.log(describeFailure(failure));
      addTo(total, part);
      if (total.seeds % PROGRESS_EVERY === 0) console.error(`${total.seeds} of ${seeds} seeds`);
    }
  }
  await Promise.all(Array.from({ length: threads }, work));
  await pool.destroy();

  const missed = neverReached(total);
  console.log(describeCounts(total));
  if (missed.length > 0) console.log(`Never reached: ${missed.join(', ')}`);
  console.log(`Seeds ${first} to ${next - 1}: ${total.failures.length} failed, in ${Math.round(process.uptime())} s.`);
  return total.seeds === seeds && total.failures.length === 0 && missed.length === 0;
}

process.exitCode = (await (options.seed ? replay(options.seed) : campaign(options))) ? 0 : 1;
