// Installs when the dependencies are missing or stale, and builds when a source has changed.
import { existsSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build, compileSqlite, install, root } from './build-steps.mjs';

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

// An install may run this script again, as `prepare`. A packed release has no sources, and comes built.
if (!process.env.PHASELINE_PREPARING && existsSync(join(root, 'engine'))) {
  await install();
  // A clone that is only being packed has no use for a compiled SQLite.
  await Promise.all([build(), inGitClone || compileSqlite()]);
}
