import { writeFileSync } from 'node:fs';
import type { Locator, Page, Route } from '@playwright/test';
import { button, expect, expectAccessible, test, type Plant } from './support/browser.ts';
import { phaseline } from './support/server.ts';

const SOAK = {
  timeoutSeconds: 7200,
  cmRoles: ['inlet', 'level'],
  parameters: [{ name: 'target', type: 'REAL', default: 50, unit: 'L' }],
  outputs: [{ name: 'assay', type: 'REAL' }],
  actionChart: {
    initialStep: 'ask',
    steps: [
      { name: 'ask', actionST: "lot := PROMPT_TEXT('Which lot?'); MESSAGE(CONCAT('Lot ', lot));" },
      { name: 'fill', actionST: "WRITE('inlet.CMD', TRUE);" },
      { name: 'soak', actionST: "WRITE('inlet.CMD', FALSE);" },
      {
        name: 'sample',
        actionST: "used := CALL_SERVICE('skid', 'flush'); assay := AWAIT_RESULT('titre', 1, 9, 'g/L');",
      },
      { name: 'spill' },
    ],
    transitions: [
      { from: 'ask', to: 'fill' },
      { from: 'fill', to: 'soak', conditionST: "READ('level.PV') >= target" },
      { from: 'fill', to: 'spill', conditionST: "READ('level.HH')", interlock: true, priority: -1 },
      { from: 'soak', to: 'sample', conditionST: 'soak.T >= 300' },
    ],
  },
  holdingChart: { initialStep: 'shut', steps: [{ name: 'shut', actionST: "WRITE('inlet.CMD', FALSE); WAIT(2);" }] },
  stoppingChart: { initialStep: 'drain', steps: [{ name: 'drain' }] },
};

function tab(page: Page, name: string | RegExp): Locator {
  return page.getByRole('tab', { name, exact: true });
}

function state(page: Page): Locator {
  return page.getByRole('status', { name: 'Simulated state' });
}

function script(page: Page): Locator {
  return page.getByRole('region', { name: 'Recorded script' }).getByRole('listitem');
}

async function press(page: Page, ...names: string[]): Promise<void> {
  for (const name of names) await button(page, name).click();
}

async function simulate(page: Page, plant: Plant, name: string, spec?: object): Promise<void> {
  if (spec) await plant.add('PhaseTemplate', name, spec);
  await plant.visit(page, 'author', `/edit/PhaseTemplate/${name}`);
  await tab(page, 'Simulate').click();
  await expect(state(page)).toHaveText('Idle');
}

async function startFilling(page: Page): Promise<void> {
  await press(page, 'Start');
  await page.getByLabel('Text', { exact: true }).fill('007');
  await press(page, 'Answer');
  await expect(page.locator('[data-step="fill"]')).toHaveAttribute('data-state', 'active');
}

async function setTag(page: Page, path: string, text: string): Promise<void> {
  await page.getByRole('textbox', { name: path }).fill(text);
  await page.keyboard.press('Enter');
}

async function saveAs(page: Page, name: string): Promise<Locator> {
  await press(page, 'Save as scenario');
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name').fill(name);
  await button(dialog, 'Save').click();
  return dialog;
}

/** Replaces the draft with `spec`, in the YAML view. */
async function rewrite(page: Page, name: string, spec: object): Promise<void> {
  await tab(page, /^YAML/).click();
  await page.locator('.monaco-editor').click();
  await page.keyboard.press('ControlOrMeta+A');
  const text = JSON.stringify({ apiVersion: 'phaseline/v1', kind: 'PhaseTemplate', metadata: { name }, spec });
  await page.evaluate(`navigator.clipboard.writeText(${JSON.stringify(text)})`);
  await page.keyboard.press('ControlOrMeta+V');
  await tab(page, 'Simulate').click();
}

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('what is done by hand becomes a scenario that the command line passes', async ({ page, plant }, info) => {
  await simulate(page, plant, 'soak', SOAK);
  await press(page, 'Set up no unit');
  await page.getByRole('textbox', { name: 'target' }).fill('40');
  await page.getByLabel('Value', { exact: true }).fill('plenty');
  await press(page, 'Apply');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Write a number');
  await expectAccessible(page, 'simulate-set-up');
  await page.getByLabel('Value', { exact: true }).fill('35');
  await press(page, 'Apply');

  await expect(button(page, 'Hold')).toHaveAccessibleDescription(/refused while the phase is Idle/);
  await startFilling(page);
  await expect(page.getByRole('checkbox', { name: 'inlet.CMD' })).toBeChecked();
  await press(page, 'Make level.PV unreachable');
  await expect(page.getByRole('region', { name: 'Active steps' })).toContainText('the tag is unreachable');
  await press(page, 'Make level.PV unreachable');
  await setTag(page, 'level.PV', '40,5');
  await press(page, 'One scan', 'One scan', 'Hold');
  await expect(page.locator('[data-step="shut"]')).toHaveAttribute('data-state', 'active');
  await press(page, 'Next change');
  await expect(state(page)).toHaveText('Held');
  await press(page, 'Restart', 'Cut the power');
  await expect(state(page)).toHaveText('Holding');
  await press(page, 'Next change', 'Add a check');
  await expect(page.getByText('Last control gap: verdict Hold')).toBeVisible();
  await expect(page.getByRole('timer')).toHaveText('0:11:04.2');
  await expectAccessible(page, 'simulate-held');

  await press(page, 'Restart', 'Next change');
  await page.getByLabel('Length of the power cut').fill('5');
  await press(page, 'Cut the power', 'Next change', 'Restart');
  await page.getByRole('radio', { name: /^Retry/ }).check();
  await press(page, 'Restart the phase', 'Next change');
  await page.getByRole('textbox', { name: 'titre' }).fill('12');
  await press(page, 'Deliver');
  await expect(page.getByRole('region', { name: 'Now' })).toContainText('12 g/L is outside the bounds');
  await page.getByRole('textbox', { name: 'titre' }).fill('4');
  await press(page, 'Deliver');
  await expect(state(page)).toHaveText('Complete');
  await tab(page, 'Values').click();
  await expect(page.getByRole('region', { name: 'Variables' })).toContainText(/lot'007'.*used35/);
  await tab(page, 'Script').click();

  const dialog = await saveAs(page, 'soak-through-an-outage');
  await expect(dialog).toBeHidden();
  for (const path of ['PhaseTemplate/soak', 'Scenario/soak-through-an-outage'])
    writeFileSync(
      info.outputPath(`${path.replace('/', '-')}.yaml`),
      (await plant.admin.get(`/documents/${path}`)).body.text,
    );
  const tested = await phaseline(['test', '--json', info.outputPath()]);
  expect(JSON.parse(tested.stdout).scenarios).toMatchObject([{ name: 'soak-through-an-outage', passed: true }]);
  expect((await plant.admin.get('/phases')).body.items).toEqual([]);

  await saveAs(page, 'soak-through-an-outage');
  await expect(dialog).toContainText('There is already a scenario named');
  expect((await plant.admin.get('/documents/Scenario/soak-through-an-outage')).body.version).toBe(1);
  await expectAccessible(page, 'simulate-save');
  await press(page, 'Replace it');
  await expect(dialog).toBeHidden();

  await tab(page, 'Scenarios').click();
  await press(page, 'Run all');
  await expect(page.getByRole('status', { name: 'Outcome' })).toHaveText('1 passed');
  const coverage = page.getByRole('region', { name: 'Coverage' });
  await expect(coverage.getByRole('definition')).toHaveText(['5 of 7', '3 of 4', 'none']);
  await expect(coverage.getByRole('button')).toHaveText([/^fill → spill/, /^spill/, /^drain/]);
  await expect(page.locator('[data-step][data-unreached="true"]')).toHaveAttribute('data-step', 'spill');
  await expectAccessible(page, 'simulate-coverage');
  await coverage.getByRole('button', { name: /^drain/ }).click();
  await expect(page.locator('[data-step="drain"]')).toBeInViewport();
});

test('a run outlasts its tab, and is replayed on a changed draft @thorough', async ({ page, plant }) => {
  await simulate(page, plant, 'soak', SOAK);
  await startFilling(page);
  await setTag(page, 'level.PV', '50');
  await press(page, 'Hold', 'Take back');
  await expect(state(page)).toHaveText('Running');
  await press(page, 'Add a check', 'Start over');
  await expect(state(page)).toHaveText('Idle');
  await press(page, 'Bring back the run before');

  const withTarget = (target: number) => ({ ...SOAK, parameters: [{ name: 'target', type: 'REAL', default: target }] });
  await rewrite(page, 'soak', { ...SOAK, parameters: [] });
  await expect(page.getByText('so it cannot be simulated')).toBeVisible();
  await expect(script(page)).toHaveCount(4);
  await press(page, 'Go to the first error');
  await expect(tab(page, /^Action/)).toHaveAttribute('aria-selected', 'true');

  await rewrite(page, 'soak', withTarget(60));
  await press(page, 'Replay on the new draft');
  await expect(page.getByRole('alert').filter({ hasText: 'replay stopped' })).toContainText(
    'Verb 4: active is ["fill"]',
  );
  await expectAccessible(page, 'simulate-replay');
  await press(page, 'Go on without it');

  const dialog = await saveAs(page, 'still-filling');
  await expect(dialog.getByRole('alert')).toContainText('It would fail on version 1 of the phase');
  const downloading = page.waitForEvent('download');
  await press(page, 'Download', 'Cancel');
  expect((await downloading).suggestedFilename()).toBe('still-filling.yaml');
  await expect(script(page)).toHaveCount(3);
});

test('the clock plays a unit’s model, and a failing scenario opens at its failure @thorough', async ({
  page,
  plant,
}) => {
  await plant.add('Scenario', 'too-hopeful', {
    phase: 'blend-buffer',
    unit: 'mixer-1',
    script: [{ command: 'Start' }, { answer: true }, { advance: '5s' }, { expect: { state: 'Complete' } }],
  });
  // The units come late, and no run may begin without them.
  const library = new Promise<Route>((held) => void page.route(/documents\?content=true/, held, { times: 1 }));
  await plant.visit(page, 'author', '/edit/PhaseTemplate/blend-buffer');
  await tab(page, 'Simulate').click();
  await expect(tab(page, 'By hand')).toBeVisible();
  await expect(button(page, 'Start')).toBeHidden();
  await (await library).continue();
  await press(page, 'Start');
  await expectAccessible(page, 'simulate-prompt');
  await page.getByLabel('Speed').selectOption('600');
  await press(page, 'Acknowledge', 'Play');
  await expect(state(page)).toHaveText('Complete');
  await expect(script(page)).toHaveText(['command: Start', 'answer: true', /^advance: /]);
  await expect(button(page, 'Play')).toBeVisible();

  await tab(page, 'Scenarios').click();
  await press(page, 'Run all');
  await expect(page.getByRole('status', { name: 'Outcome' })).toHaveText(/passed, 1 failed$/);
  await expect(page.getByRole('listitem').filter({ hasText: 'too-hopeful' })).toContainText(
    'Verb 4: state is "Running"',
  );
  await expectAccessible(page, 'simulate-scenarios');
  await press(page, 'Open too-hopeful');
  await expect(page.getByRole('timer')).toHaveText('0:00:05.0');
  await expect(page.locator('[data-step="fill"]')).toHaveAttribute('data-state', 'active');
});

test('an endless loop can be stopped, by hand and in a scenario', async ({ page, plant }) => {
  const steps = [{ name: 'spin', actionST: 'n := 0; WHILE TRUE DO n := 1 - n; END_WHILE;' }];
  await plant.add('PhaseTemplate', 'endless', { timeoutSeconds: 1e9, actionChart: { initialStep: 'spin', steps } });
  await plant.add('Scenario', 'a-year', { phase: 'endless', script: [{ command: 'Start' }, { advance: '365d' }] });
  await simulate(page, plant, 'endless');
  await page.getByLabel('Speed').selectOption('600');
  await press(page, 'Start', 'Play');
  await expect(script(page)).toHaveCount(2);
  await press(page, 'Stop the clock', 'Abort');
  await expect(state(page)).toHaveText('Aborted');

  await tab(page, 'Scenarios').click();
  await press(page, 'Run all', 'Stop running');
  await expect(page.getByRole('status', { name: 'Outcome' })).toHaveText('1 not run on this draft');
});

test('a recording of a phase that was never stored is kept until it is @thorough', async ({ page, plant }) => {
  await plant.visit(page, 'author', '/library');
  await press(page, 'New phase');
  await page.getByRole('textbox', { name: 'Name' }).fill('fresh');
  await press(page, 'Create');
  await tab(page, 'Simulate').click();
  await press(page, 'Start');

  const dialog = await saveAs(page, 'first run');
  await expect(dialog.getByRole('alert')).toContainText('name of letters');
  await press(page, 'Cancel');
  await saveAs(page, 'first-run');
  await expect(dialog.getByRole('alert')).toContainText('no stored version yet');
  await press(page, 'Cancel', 'Save version');
  await expect(page.getByText('Version 1', { exact: true })).toBeVisible();
  await saveAs(page, 'first-run');
  await expect(page.getByText('Saved as first-run.')).toBeVisible();
});

test('a recipe is worked by hand at every level, saved as a scenario, and covered @thorough', async ({
  page,
  plant,
}) => {
  const step = (name: string): Locator => page.locator(`[data-step="${name}"]`);
  const elements = page.getByRole('navigation', { name: 'Elements' });
  await plant.visit(page, 'author', '/edit/Recipe/buffered-product');
  await tab(page, 'Simulate').click();
  await expect(button(page, 'Set up mixer-1')).toBeVisible();
  await press(page, 'Start');
  await expect(step('connect')).toHaveAttribute('data-state', 'active');
  await press(page, 'Acknowledge', 'Cut the power');
  await expect(state(page)).toHaveText('Held');
  await expect(button(elements, 'Add concentrate Held')).toHaveAttribute('aria-current', 'true');

  await press(page, 'Up');
  await expect(step('concentrate')).toHaveAttribute('data-state', 'active');
  await expectAccessible(page, 'simulate-recipe');
  await press(page, 'Up', 'Open blend');
  await expect(step('mix')).toBeVisible();
  await page.getByRole('checkbox', { name: 'Follow' }).check();
  await press(page, 'Restart', 'Next change');
  await expect(step('fill')).toHaveAttribute('data-state', 'active');
  await tab(page, 'Values').click();
  await expect(page.getByRole('region', { name: 'Outputs' })).toContainText(/concentrate.amount_actual30/);

  await tab(page, 'Script').click();
  await expect(await saveAs(page, 'power-cut-while-dosing')).toBeHidden();
  await tab(page, 'Scenarios').click();
  await press(page, 'Run all');
  await expect(page.getByRole('status', { name: 'Outcome' })).toHaveText('4 passed');
  await expect(page.getByRole('region', { name: 'Coverage' })).toContainText('Steps2 of 2');
});
