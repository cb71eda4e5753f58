/** The editor on a phase of 500 steps, in Chromium against the built server. Each time ends once a frame is painted. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from '@playwright/test';
import { stringify } from 'yaml';
import { launchOptions } from '../scripts/programs.mjs';

const STEPS = 500;
const OPENINGS = 5;
const EDITS = 30;
/** Between one key's paint and the next key: a quick hand. */
const PACE_MS = 200;

/** Groups of five steps: one that splits, two branches, an interlock's target, and one that dwells. No two texts are alike. */
function longPhase() {
  const groups = Array.from({ length: STEPS / 5 }, (_, index) => index);
  const step = (name, actionST) => ({ name, timeoutSeconds: 60, actionST });
  const steps = groups.flatMap((n) => [
    step(`split_${n}`, `dose := ${n} * 0.5;\nMESSAGE(CONCAT('Stage ${n}: ', dose));\n`),
    step(`fill_${n}`, `WRITE('water.CMD', dose > ${n});`),
    step(`stir_${n}`, `WRITE('agitator.SP', ${n} + dose);`),
    step(`trip_${n}`, `COMMAND('Abort', 'High level in stage ${n}');`),
    step(`rest_${n}`, `IF READ('volume.PV') > ${n} THEN\n  dose := 0;\nEND_IF;\n`),
  ]);
  const transitions = groups.flatMap((n) => [
    { from: `fill_${n}`, to: `rest_${n}`, conditionST: `READ('volume.PV') >= ${n}` },
    {
      from: `fill_${n}`,
      to: `trip_${n}`,
      conditionST: `READ('volume.PV') > ${900 + n}`,
      interlock: true,
      priority: -1,
    },
    { from: `stir_${n}`, to: `rest_${n}` },
    ...(n + 1 < groups.length ? [{ from: `rest_${n}`, to: `split_${n + 1}`, conditionST: `rest_${n}.T >= T#2s` }] : []),
  ]);
  const divergences = groups.map((n) => ({
    name: `both_${n}`,
    type: 'Simultaneous',
    from: `split_${n}`,
    branches: [{ to: `stir_${n}` }, { to: `fill_${n}` }],
    convergeAt: `rest_${n}`,
  }));
  const spec = {
    cmRoles: ['water', 'agitator', 'volume'],
    actionChart: { initialStep: 'split_0', steps, transitions, divergences },
  };
  return stringify({ apiVersion: 'phaseline/v1', kind: 'PhaseTemplate', metadata: { name: 'long' }, spec });
}

/** Runs in the page. `painted(test)` gives the time of the first paint after `test` has become true. */
function instrument() {
  window.painted = (test) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!test()) return;
        observer.disconnect();
        // The first task after the frame. A timer would queue behind the page's own, which run after the paint.
        requestAnimationFrame(() =>
          scheduler.postTask(() => resolve(performance.now()), { priority: 'user-blocking' }),
        );
      });
      observer.observe(document, { subtree: true, childList: true, attributes: true });
    });
  window.opened = window.painted(() => document.querySelector('[data-step="split_0"]'));
  window.addEventListener('keydown', (event) => (window.keyAt = event.timeStamp), true);
}

/** From pressing `key` until the number of elements that match `selector` has changed on the screen. */
async function timeKey(page, key, selector) {
  await page.waitForTimeout(PACE_MS);
  await page.evaluate((watched) => {
    const count = () => document.querySelectorAll(watched).length;
    const before = count();
    window.changed = window.painted(() => count() !== before);
  }, selector);
  await page.keyboard.press(key);
  return page.evaluate(async () => (await window.changed) - window.keyAt);
}

async function median(count, sample) {
  const times = [];
  for (let index = 0; index < count; index++) times.push(await sample(index));
  return times.sort((a, b) => a - b)[Math.floor(count / 2)];
}

async function measureIn(browser, url) {
  const page = await browser.newPage({ baseURL: url, viewport: { width: 1440, height: 900 } });
  await page.request.post('/api/v1/login', { data: { user: 'author', password: 'demo' }, failOnStatusCode: true });
  await page.request.post('/api/v1/documents', { data: longPhase(), failOnStatusCode: true });
  await page.addInitScript(instrument);
  const open = await median(OPENINGS, async () => {
    await page.goto('/edit/PhaseTemplate/long');
    return page.evaluate(() => window.opened);
  });

  await page.locator('[data-step="fill_0"]').click();
  await page.getByRole('textbox', { name: /^Action of/ }).press('End');
  const keystroke = await median(EDITS, (index) =>
    timeKey(page, index % 2 ? 'Backspace' : '?', '.problem[data-severity="error"]'),
  );

  await page.locator('[data-step="split_0"]').click();
  const edit = await median(EDITS, (index) => timeKey(page, index % 2 ? 'Control+z' : 'n', '[data-step^="step_"]'));
  return [
    { name: 'editor-open', value: open, unit: 'ms', target: 1_000 },
    { name: 'editor-keystroke', value: keystroke, unit: 'ms', target: 50 },
    { name: 'editor-edit', value: edit, unit: 'ms', target: 100 },
  ];
}

export default async function measure() {
  const data = mkdtempSync(join(tmpdir(), 'phaseline-bench-'));
  const main = join(import.meta.dirname, '../dist/server/cli/main.js');
  const browser = await chromium.launch(launchOptions());
  const server = spawn(process.execPath, [main, 'serve', '--demo', '--port', '0', '--data', data], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(server, 'exit');
  try {
    for await (const line of createInterface(server.stdout)) {
      const [url] = /http:\/\/\S+/.exec(line) ?? [];
      if (url) return await measureIn(browser, url);
    }
    throw new Error('The server did not start');
  } finally {
    server.kill();
    await Promise.all([browser.close(), ended]);
    rmSync(data, { recursive: true });
  }
}
