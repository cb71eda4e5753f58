// Finds a Chromium for the browser tests, and installs one where it can.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

function onPath(name) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

function findChromium() {
  const candidates = [
    process.env.PHASELINE_CHROMIUM,
    // It takes half the processor time of the whole browser.
    onPath('chromium-headless-shell'),
    onPath('chromium'),
    onPath('chromium-browser'),
    chromium.executablePath(),
  ];
  return candidates.find((path) => path && existsSync(path));
}

export function launchOptions() {
  const quiet = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map((what) => `--disable-${what}`);
  return { executablePath: findChromium(), args: [...quiet, '--no-first-run'] };
}

export function installCommand() {
  return process.getuid?.() === 0 && onPath('apt-get')
    ? 'apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium-headless-shell'
    : 'npx playwright install chromium';
}

export function ensureChromium() {
  if (!findChromium()) spawnSync(installCommand(), { shell: true, stdio: 'inherit' });
  return findChromium();
}
