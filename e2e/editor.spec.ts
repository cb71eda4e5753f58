import type { Locator, Page } from '@playwright/test';
import { button, expect, expectAccessible, test, type Plant } from './support/browser.ts';

const DOCUMENT = '/documents/PhaseTemplate/rinse';
const EDITOR = '/edit/PhaseTemplate/rinse';
const RINSE = `# Owned by the buffer suite.
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: rinse }
spec:
  actionChart:
    initialStep: begin
    steps:
      - { name: begin,   actionST: "passes := 1;" }   # keep this first
      - name: soak
        subChart:
          initialStep: wet
          steps: [{ name: wet, description: Wet the walls, actionST: "MESSAGE('wet');\\nWAIT(200);" }]
      - { name: stir, holdAfterSeconds: 300 }
      - { name: end }
    divergences:
      - { name: both, type: Simultaneous, from: begin, branches: [{ to: soak }, { to: stir }], convergeAt: end }
    transitions:
      - { from: soak, to: end }
      - { from: stir, to: end, conditionST: stir.T > 200 }
  holdingChart: &say
    initialStep: say
    steps: [{ name: say, actionST: "MESSAGE('halted');" }]
  stoppingChart: *say
`;

async function store(page: Page, plant: Plant, text: string): Promise<void> {
  const headers = { 'content-type': 'application/yaml' };
  await expect(await page.request.post(`${plant.server.url}/api/v1/documents`, { data: text, headers })).toBeOK();
}

async function openRinse(page: Page, plant: Plant): Promise<void> {
  await plant.visit(page, 'author', '/library');
  await store(page, plant, RINSE);
  await page.goto(`${plant.server.url}${EDITOR}`);
}

function step(page: Page, name: string): Locator {
  return page.locator(`[data-step="${name}"]`);
}

function selection(page: Page): Locator {
  return page.getByRole('region', { name: 'Selection', exact: true });
}

async function retype(page: Page, text: string): Promise<void> {
  await selection(page).locator('.view-lines').click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.press('Delete');
  await page.keyboard.insertText(text);
}

async function expectSaved(page: Page, plant: Plant, version: number, text: string): Promise<void> {
  await expect(page.getByText(`Saved as version ${version}.`)).toBeVisible();
  expect((await plant.admin.get(DOCUMENT)).body).toMatchObject({ version, text, author: 'author' });
}

test('a mistake is underlined and bars saving, and once mended is saved with all else kept', async ({
  page,
  plant,
}) => {
  await openRinse(page, plant);
  await step(page, 'begin').click();
  await retype(page, 'passes := pases + 1;');
  await expect(page.locator('.squiggly-error')).toHaveCount(1);
  await expect(step(page, 'begin')).toHaveAccessibleName(/Error: .*pases/);
  await expect(button(page, 'Save version')).toBeDisabled();
  await expect(button(page, 'Save version')).toHaveAccessibleDescription('Mend the error to save.');
  await expectAccessible(page, 'editor-error');

  await page.getByRole('tab', { name: 'Holding' }).click();
  await page.getByRole('region', { name: 'Problems', exact: true }).getByRole('button', { name: /pases/ }).click();
  await expect(page.getByRole('textbox', { name: /^Action of begin/ })).toBeFocused();
  await page.keyboard.press('Shift+End');
  await page.keyboard.type('2;');
  await expect(page.locator('.squiggly-error')).toHaveCount(0);
  await expect(step(page, 'begin')).toContainText('passes := 2;');

  await button(page, 'Save version').click();
  await expectSaved(page, plant, 2, RINSE.replace(':= 1', ':= 2'));
  await page.getByRole('link', { name: 'Start this phase' }).click();
  await expect(page).toHaveURL(/\/start\?phase=rinse$/);
});

test('a chart that is an alias changes alone', async ({ page, plant }) => {
  await openRinse(page, plant);
  await page.getByRole('tab', { name: 'Stopping' }).click();
  await step(page, 'say').click();
  await retype(page, "MESSAGE('stopped');");
  await button(page, 'Save version').click();
  const copy = `stoppingChart:\n    initialStep: say\n    steps: [{ name: say, actionST: "MESSAGE('stopped');" }]`;
  await expectSaved(page, plant, 2, RINSE.replace('stoppingChart: *say', copy));
});

test('the YAML view and the chart follow each other, and YAML that does not load makes the chart wait @thorough', async ({
  page,
  plant,
}) => {
  await openRinse(page, plant);
  const show = (name: string) => page.getByRole('tab', { name }).click();
  const yaml = page.locator('.view-lines');
  await step(page, 'begin').click();
  await retype(page, 'passes := 7;');
  await show('YAML');
  await expect(yaml).toContainText(/passes\s:=\s7;.*keep\sthis\sfirst/);

  await yaml.getByText('holdAfterSeconds').click();
  await page.keyboard.press('End');
  await page.keyboard.press('Backspace');
  await expect(page.locator('.squiggly-error')).toHaveCount(1);
  await show('Action');
  await expect(page.getByText('Waiting for the YAML to be mended')).toBeVisible();
  await step(page, 'stir').click();
  await page.keyboard.press('Delete');
  await expect(step(page, 'stir')).toBeVisible();
  await expectAccessible(page, 'editor-waiting');

  await button(page, 'Go to the YAML').click();
  await yaml.getByText('holdAfterSeconds').click();
  await page.keyboard.press('End');
  await page.keyboard.insertText(', description: Stir well }');
  await expectAccessible(page, 'editor-yaml');
  await show('Action');
  await expect(step(page, 'stir')).toContainText('Stir well');
  await button(page, 'Save version').click();
  await expectSaved(page, plant, 2, RINSE.replace(':= 1', ':= 7').replace('300 }', '300 , description: Stir well }'));
});

test('undo shows the tab that it changes, also from the YAML, and the open tab outlasts a reload @thorough', async ({
  page,
  plant,
}) => {
  await openRinse(page, plant);
  const tab = (name: string) => page.getByRole('tab', { name });
  await step(page, 'end').locator('.chart-step-body').click();
  await page.keyboard.press('n');
  await tab('Declarations').click();
  await page.getByLabel('Description', { exact: true }).fill('Rinses');
  await tab('Holding').click();
  await button(page, 'Undo').click();
  await expect(page.getByLabel('Description', { exact: true })).toHaveValue('');

  await tab('YAML').click();
  await page.locator('.view-lines').getByText('step_2').first().click();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(page.locator('.view-lines')).not.toContainText('step_2');
  await tab('Simulate').click();
  await button(page, 'Start').click();
  await page.reload();
  await expect(page.getByRole('status', { name: 'Simulated state' })).toHaveText('Running');
});

test('a click that also finishes a field selects what it was aimed at, though the chart moves', async ({
  page,
  plant,
}) => {
  await openRinse(page, plant);
  await step(page, 'begin').click();
  await selection(page).getByLabel('Timeout', { exact: true }).fill('77');
  await page.locator('[aria-label^="Transition from stir to end"] .chart-bar').click({ delay: 300 });
  await expect(page.getByRole('textbox', { name: /^Condition of stir/ })).toBeAttached();
  await expect(step(page, 'begin')).toContainText('1m17s');
});

test("a unit's safe-state chart is drawn and edited like any other @thorough", async ({ page, plant }) => {
  await plant.visit(page, 'author', '/edit/Unit/mixer-1');
  await page.getByRole('tab', { name: 'Safe-state' }).click();
  await step(page, 'isolate').locator('.chart-step-body').click();
  await page.keyboard.press('n');
  await retype(page, 'WAIT(5);');
  await expect(page.getByRole('region', { name: 'Problems', exact: true })).toContainText('Safe-state chart, step_2');
  await retype(page, "MESSAGE('Done');");
  await button(page, 'Save version').click();
  await expect(page.getByText('Saved as version 2.')).toBeVisible();
  const { safeStateChart } = (await plant.admin.get('/documents/Unit/mixer-1')).body.document.spec;
  expect(safeStateChart.steps[1]).toEqual({ name: 'step_2', actionST: "MESSAGE('Done');" });
});

test('a watcher sees the active step inside a sub-chart, and can stray and return @thorough', async ({
  page,
  plant,
}) => {
  await openRinse(page, plant);
  await page.goto(`${plant.server.url}/phases/${await plant.start('rinse')}`);
  await expect(step(page, 'begin')).toHaveAttribute('data-state', 'completed');
  await expect(step(page, 'stir')).toContainText(/\d:\d\d \/ 5:00/);
  await step(page, 'soak').getByText('Wet the walls').click();
  await expect(step(page, 'wet').locator('[data-current="true"]')).toHaveText('WAIT(200);');
  await expectAccessible(page, 'chart-sub-chart');

  await button(page.getByRole('navigation', { name: 'Sub-charts' }), 'Action chart').click();
  await step(page, 'soak').hover();
  await page.mouse.wheel(0, 2_000);
  await button(page, 'Follow the active step').click();
  await expect(step(page, 'soak')).toBeInViewport({ ratio: 1 });
  await expect(button(page, 'Follow the active step')).toBeHidden();
});

test('a long chart renders only what is in view, and the view follows the run', async ({ page, plant }) => {
  const names = Array.from({ length: 500 }, (_, index) => `s${index}`);
  const steps = names.map((name) => ({ name, actionST: name === 's400' ? 'WAIT(200);' : undefined }));
  const transitions = names.slice(1).map((to, index) => ({ from: names[index], to }));
  await plant.add('PhaseTemplate', 'long', { actionChart: { initialStep: 's0', steps, transitions } });
  const { id } = (await plant.admin.post('/phases', { template: 'long', unit: 'mixer-1' })).body;
  await plant.visit(page, 'operator', `/phases/${id}`);
  await expect(step(page, 's0')).toBeInViewport();
  await button(page, 'Start').click();
  await expect(step(page, 's400')).toHaveAttribute('data-state', 'active');
  await expect(step(page, 's400')).toBeInViewport({ ratio: 1 });
  expect(await page.locator('[data-step]').count()).toBeLessThan(30);
});
