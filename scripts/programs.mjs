// Finds the programs that tests and benchmarks run against, and installs those that are missing where it can.
// It runs beside the first install of the dependencies, so it imports nothing but Node.
import { exec, spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';

const PYTHON_HOME = join(import.meta.dirname, '..', '.cache', 'asyncua');
const VALKEY_HOME = join(import.meta.dirname, '..', '.cache', 'valkey');
/** Importing it would take a second. */
const HAS_ASYNCUA = 'import importlib.util, sys; sys.exit(not importlib.util.find_spec("asyncua"))';

function onPath(name) {
  // Debian puts servers where a user's PATH does not look.
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

/** Debian keeps each major version in a folder of its own, off the PATH. */
function debianPostgres() {
  const home = '/usr/lib/postgresql';
  const versions = existsSync(home) ? readdirSync(home).sort((a, b) => b - a) : [];
  return versions.map((version) => join(home, version, 'bin', 'postgres'));
}

function apt(name) {
  return `apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ${name}`;
}

const hasApt = process.getuid?.() === 0 && onPath('apt-get');

/** `install` is tried by itself only where `automatic` says that it can work. */
const PROGRAMS = {
  chromium: {
    find: () =>
      // The headless shell takes half the processor time of the whole browser.
      [process.env.PHASELINE_CHROMIUM, ...['chromium-headless-shell', 'chromium', 'chromium-browser'].map(onPath)].find(
        (path) => path && existsSync(path),
      ),
    install: apt('chromium-headless-shell fonts-dejavu-core'),
    automatic: hasApt,
  },
  mosquitto: { find: () => onPath('mosquitto'), install: apt('mosquitto mosquitto-clients'), automatic: hasApt },
  'nats-server': { find: () => onPath('nats-server'), install: apt('nats-server'), automatic: hasApt },
  /** Its `initdb` is beside it. */
  postgres: {
    find: () =>
      [process.env.PHASELINE_POSTGRES, onPath('postgres'), ...debianPostgres()].find(
        (path) => path && existsSync(path),
      ),
    install: apt('postgresql'),
    automatic: hasApt,
  },
  'valkey-server': {
    find: () =>
      [join(VALKEY_HOME, 'bin', 'valkey-server'), onPath('valkey-server')].find((path) => path && existsSync(path)),
    // Debian has it from release 13 on.
    install: onPath('micromamba')
      ? `micromamba create -y -q -p "${VALKEY_HOME}" -c conda-forge valkey-server`
      : apt('valkey-server'),
    automatic: onPath('micromamba') ?? hasApt,
  },
  /** One that has asyncua, an OPC UA client that shares no code with ours. */
  python: {
    find: () =>
      [process.env.PHASELINE_PYTHON, join(PYTHON_HOME, 'bin', 'python'), onPath('python3')].find(
        (path) => path && spawnSync(path, ['-c', HAS_ASYNCUA]).status === 0,
      ),
    install: onPath('micromamba')
      ? `micromamba create -y -q -p "${PYTHON_HOME}" -c conda-forge asyncua`
      : `python3 -m venv "${PYTHON_HOME}" && "${PYTHON_HOME}/bin/pip" install asyncua`,
    automatic: true,
  },
};

export function findProgram(name) {
  return PROGRAMS[name].find();
}

export function installCommand(name) {
  return PROGRAMS[name].install;
}

/** Resolves to the names of those that are still missing. By default, it installs them all. */
export async function installPrograms(names = Object.keys(PROGRAMS)) {
  const missing = [];
  for (const name of names) {
    const { find, install, automatic } = PROGRAMS[name];
    if (find()) continue;
    if (automatic) {
      console.error(`Installing ${name}: ${install}`);
      await promisify(exec)(install, { maxBuffer: Infinity }).catch((error) => console.error(error.message));
    }
    if (!find()) missing.push(name);
  }
  return missing;
}

/** Playwright's own, for a machine that has no other. It needs the dependencies. */
export function installPlaywrightChromium() {
  const { chromium } = createRequire(import.meta.url)('@playwright/test');
  if (!existsSync(chromium.executablePath()))
    spawnSync('npx playwright install chromium', { shell: true, stdio: 'inherit' });
  return existsSync(chromium.executablePath());
}

export function launchOptions() {
  const quiet = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map((what) => `--disable-${what}`);
  return { executablePath: findProgram('chromium'), args: [...quiet, '--no-first-run'] };
}
