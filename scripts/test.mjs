// The checks of the project, quickest first. The import rules are among the linter's.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { installCommand, installPlaywrightChromium, installPrograms } from './programs.mjs';

/** The projects of playwright.config.ts, and the programs that each needs. */
const SUITES = {
  processes: [],
  peers: ['mosquitto', 'nats-server', 'python'],
  browser: ['chromium'],
  ...(process.argv.includes('--all') && { details: ['chromium'] }),
};
/** These start real brokers too. */
const BROKER_UNIT_TESTS = 'server/jobs/{brokers,publisher}/**';

async function run(command) {
  const [status] = await once(spawn(command, { shell: true, stdio: 'inherit' }), 'exit');
  return status ?? 1;
}

// Installing is mostly waiting, so it goes on beside the build and the first checks.
const installing = installPrograms();
let status = await run('node scripts/ensure-built.mjs');
for (const script of ['check:format', 'check:types', 'check:lint']) status ||= await run(`npm run ${script}`);
const missing = (await installing).filter(
  (name) => !(name === 'chromium' && status === 0 && installPlaywrightChromium()),
);
const lacks = (suite) => SUITES[suite].filter((program) => missing.includes(program));
status ||= await run(`npm run test:unit${lacks('peers').length > 0 ? ` -- --exclude "${BROKER_UNIT_TESTS}"` : ''}`);
if (status !== 0) process.exit(status);

const runnable = Object.keys(SUITES).filter((suite) => lacks(suite).length === 0);
status = await run(`npm run test:e2e -- ${runnable.map((suite) => `--project=${suite}`).join(' ')}`);
for (const suite of Object.keys(SUITES)) {
  for (const program of lacks(suite))
    console.error(
      `SKIPPED: the "${suite}" tests, as there is no ${program}. To mend this, run: ${installCommand(program)}`,
    );
}
process.exit(status || Number(missing.length > 0 && process.env.CI === 'true'));
