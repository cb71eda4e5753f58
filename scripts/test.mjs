// Every check of the project, quickest first. The import rules are among the linter's.
import { spawnSync } from 'node:child_process';
import { ensureChromium, installCommand } from './browser.mjs';

function run(script) {
  const { status } = spawnSync(`npm run ${script}`, { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

for (const script of ['check:format', 'check:types', 'check:lint', 'test:unit']) run(script);

if (ensureChromium()) run('test:e2e');
else {
  run('test:e2e -- --project=processes');
  console.error(`SKIPPED: the browser tests in e2e/, as there is no Chromium. To mend this, run: ${installCommand()}`);
  if (process.env.CI === 'true') process.exit(1);
}
