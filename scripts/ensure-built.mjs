// Installs when the dependencies are missing or stale, and builds when a source has changed.
// It runs before anything is installed, so it imports nothing but Node.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const SOURCES = ['engine', 'server', 'web', 'package.json', 'package-lock.json', 'tsconfig.base.json'];

function hashOf(paths) {
  const hash = createHash('sha256');
  const add = (path) => {
    const absolute = join(root, path);
    if (statSync(absolute).isFile()) hash.update(path).update(readFileSync(absolute));
    else for (const name of readdirSync(absolute).sort()) add(join(path, name));
  };
  paths.forEach(add);
  return hash.digest('hex');
}

function npm(command) {
  // Under `npm install --global` or `npm pack --dry-run`, npm passes those settings down to every npm that it starts.
  const env = {
    ...process.env,
    npm_config_global: 'false',
    npm_config_location: 'project',
    npm_config_dry_run: 'false',
  };
  // Progress goes to stderr, to leave the output of `npm pack` and of benchmarks clean.
  const { status } = spawnSync(`npm ${command}`, {
    cwd: root,
    shell: true,
    stdio: ['ignore', 2, 2],
    env: { ...env, PHASELINE_PREPARING: '1' },
  });
  if (status === 0) return;
  console.error(`"npm ${command}" failed; its output is above.`);
  process.exit(1);
}

/** Does `work` unless `stamp` says that it was done for these inputs. */
function once(stamp, inputs, work) {
  const [file, hash] = [join(root, stamp), hashOf(inputs)];
  if (existsSync(file) && readFileSync(file, 'utf8') === hash) return;
  work();
  writeFileSync(file, hash);
}

// The install below runs this script again, as `prepare`. A packed release has no sources, and comes built.
if (!process.env.PHASELINE_PREPARING && existsSync(join(root, 'engine'))) {
  once('node_modules/.phaseline-installed', ['package-lock.json'], () => {
    const justInstalled = process.env.npm_lifecycle_event === 'prepare' && existsSync(join(root, 'node_modules/vite'));
    if (justInstalled) return;
    console.error('Installing dependencies. Where SQLite has to be compiled, this takes a few minutes.');
    npm('ci --include=dev');
  });
  once('dist/.built', SOURCES, () => {
    rmSync(join(root, 'dist'), { recursive: true, force: true });
    npm('run build');
  });
}
