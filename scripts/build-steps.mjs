// The steps from a fresh clone to a built product. Each does nothing if it has been done for these inputs.
// They run before anything is installed, so this imports nothing but Node.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { once } from 'node:events';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '..');
const SOURCES = [
  'engine',
  'server',
  'web',
  'scripts/build-server.mjs',
  'package.json',
  'package-lock.json',
  'tsconfig.base.json',
];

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

async function npm(command, cwd = root) {
  // Under `npm install --global` or `npm pack --dry-run`, npm passes those settings down to every npm that it starts.
  const env = {
    ...process.env,
    npm_config_global: 'false',
    npm_config_location: 'project',
    npm_config_dry_run: 'false',
  };
  // Progress goes to stderr, to leave the output of `npm pack` and of benchmarks clean.
  const child = spawn(`npm ${command}`, {
    cwd,
    shell: true,
    stdio: ['ignore', 2, 2],
    env: { ...env, PHASELINE_PREPARING: '1' },
  });
  const [status] = await once(child, 'exit');
  if (status === 0) return;
  console.error(`"npm ${command}" failed; its output is above.`);
  process.exit(1);
}

/** Does `work` unless `stamp` says that it was done for these inputs. */
async function unlessDone(stamp, inputs, work) {
  const [file, hash] = [join(root, stamp), hashOf(inputs)];
  if (existsSync(file) && readFileSync(file, 'utf8') === hash) return;
  await work();
  writeFileSync(file, hash);
}

export function install() {
  return unlessDone('node_modules/.phaseline-installed', ['package-lock.json'], async () => {
    const justInstalled = process.env.npm_lifecycle_event === 'prepare' && existsSync(join(root, 'node_modules/vite'));
    if (!justInstalled) await npm('ci --include=dev --ignore-scripts');
  });
}

/** What the benchmarks run beside. The product does not depend on them. */
export function installPeers() {
  return unlessDone('bench/node_modules/.phaseline-installed', ['bench/package-lock.json'], () =>
    npm('ci --ignore-scripts', join(root, 'bench')),
  );
}

/** The one install script among the dependencies. It is slow and uses one core, so other work can go on beside it. */
export async function compileSqlite() {
  if (existsSync(join(root, 'node_modules/better-sqlite3/build/Release/better_sqlite3.node'))) return;
  console.error('Installing SQLite. Where it has to be compiled, this takes a few minutes.');
  await npm('rebuild better-sqlite3');
}

export function build() {
  return unlessDone('dist/.built', SOURCES, async () => {
    rmSync(join(root, 'dist'), { recursive: true, force: true });
    await npm('run build');
  });
}
