// Installs when the dependencies are missing or stale, and builds when a source has changed.
// It runs before anything is installed, so it imports nothing but Node.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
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

/**
 * To prepare a git dependency, npm installs its temporary clone. Under `--global` that puts a link to the clone where
 * the package is about to be unpacked, and the package vanishes with the clone. The one entry in `bundleDependencies`
 * makes npm unpack this package before its dependencies, so that none of them goes down the link meanwhile.
 */
function undoGlobalLink() {
  const prefix = process.env.npm_config_global_prefix ?? '';
  const link = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'phaseline');
  if (!existsSync(link) || realpathSync(link) !== realpathSync(root)) return;
  rmSync(link);
  mkdirSync(link);
}

const inGitClone = Boolean(process.env._PACOTE_NO_PREPARE_);
if (inGitClone) undoGlobalLink();

// The install below runs this script again, as `prepare`. A packed release has no sources, and comes built.
if (!process.env.PHASELINE_PREPARING && existsSync(join(root, 'engine'))) {
  once('node_modules/.phaseline-installed', ['package-lock.json'], () => {
    const justInstalled = process.env.npm_lifecycle_event === 'prepare' && existsSync(join(root, 'node_modules/vite'));
    if (justInstalled) return;
    console.error('Installing dependencies. Where SQLite has to be compiled, this takes a few minutes.');
    // A clone that is only being packed has no use for a compiled SQLite.
    npm(`ci --include=dev${inGitClone ? ' --ignore-scripts' : ''}`);
  });
  once('dist/.built', SOURCES, () => {
    rmSync(join(root, 'dist'), { recursive: true, force: true });
    npm('run build');
  });
}
