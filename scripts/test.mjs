// The checks of the project, quickest first. The import rules are among the linter's.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { build, compileSqlite, install } from './build-steps.mjs';
import { installCommand, installPlaywrightChromium, installPrograms } from './programs.mjs';

/** The projects of playwright.config.ts, and the programs that each needs. */
const SUITES = {
  processes: [],
  peers: ['mosquitto', 'nats-server', 'python'],
  cluster: ['postgres', 'valkey-server', 'mosquitto', 'nats-server'],
  browser: ['chromium'],
};
/** These start the same peers. */
const PEER_UNIT_TESTS = ['server/jobs/{brokers,publisher}/**', 'server/plant/opcua/asyncua.test.ts'];

async function run(command) {
  const [status] = await once(spawn(command, { shell: true, stdio: 'inherit' }), 'exit');
  return status ?? 1;
}

// Installing is mostly waiting and SQLite compiles on one core, so all that needs neither goes on beside them.
const installing = installPrograms();
await install();
const compiling = compileSqlite();
await build();
let status = 0;
for (const script of ['check:format', 'check:types', 'check:lint', 'test:unit -- --project=pure'])
  status ||= await run(`npm run ${script}`);
await compiling;
const missing = (await installing).filter(
  (name) => !(name === 'chromium' && status === 0 && installPlaywrightChromium()),
);
const lacks = (suite) => SUITES[suite].filter((program) => missing.includes(program));
const left = lacks('peers').length > 0 ? PEER_UNIT_TESTS.map((files) => ` --exclude "${files}"`).join('') : '';
const onPostgres = missing.includes('postgres') ? '' : ' --project=postgres';
status ||= await run(`npm run test:unit -- --project=server${onPostgres}${left}`);
if (status !== 0) process.exit(status);

const runnable = Object.keys(SUITES).filter((suite) => lacks(suite).length === 0);
const projects = runnable.map((suite) => `--project=${suite}`).join(' ');
const all = process.argv.includes('--all');
status = await run(`npm run test:e2e -- ${projects}${all ? '' : ' --grep-invert @thorough'}`);
if (!all) console.error('The end-to-end tests tagged @thorough were left out. `npm test -- --all` runs them too.');
for (const suite of Object.keys(SUITES)) {
  for (const program of lacks(suite))
    console.error(
      `SKIPPED: the "${suite}" tests, as there is no ${program}. To mend this, run: ${installCommand(program)}`,
    );
}
process.exit(status || Number(missing.length > 0 && process.env.CI === 'true'));
