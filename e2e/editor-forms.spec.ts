import type { Locator, Page } from '@playwright/test';
import { button, expect, expectAccessible, test, type Plant } from './support/browser.ts';

const RINSE = {
  cmRoles: ['water'],
  parameters: [{ name: 'litres', type: 'REAL', default: 40, maxValue: 100, unit: 'L' }],
  actionChart: {
    initialStep: 'wet',
    steps: [
      { name: 'wet', actionST: "open := READ('water.OPEN');" },
      { name: 'soak' },
      { name: 'long' },
      { name: 'short' },
    ],
    transitions: [{ from: 'wet', to: 'soak', conditionST: 'wet.T > litres' }],
    divergences: [
      {
        name: 'choose',
        type: 'Selective',
        from: 'soak',
        branches: [{ to: 'long', conditionST: 'open' }, { to: 'short' }],
      },
    ],
  },
};

async function openRinse(page: Page, plant: Plant, user = 'author'): Promise<void> {
  await plant.add('PhaseTemplate', 'rinse', RINSE);
  await plant.visit(page, user, '/edit/PhaseTemplate/rinse');
}

function field(within: Page | Locator, label: string): Locator {
  return within.getByLabel(label, { exact: true });
}

function row(within: Page | Locator, name: string): Locator {
  return within.getByRole('group', { name, exact: true });
}

function step(page: Page, name: string): Locator {
  return page.locator(`[data-step="${name}"]`);
}

function panel(page: Page): Locator {
  return page.getByRole('region', { name: 'Selection', exact: true });
}

async function enter(box: Locator, text: string): Promise<void> {
  await box.fill(text);
  await box.press('Enter');
}

/** Saves by keyboard, from wherever the focus is, and gives the stored spec. */
async function save(page: Page, plant: Plant, document = 'PhaseTemplate/rinse') {
  await page.keyboard.press('ControlOrMeta+S');
  await expect(page.getByText('Saved as version 2.')).toBeVisible();
  return (await plant.admin.get(`/documents/${document}`)).body.document.spec;
}

test('every field of a step reaches the document, the last one straight from its box', async ({ page, plant }) => {
  await openRinse(page, plant);
  await step(page, 'wet').click();
  const form = panel(page);
  await page.keyboard.press('F2');
  await expect(field(form, 'Name')).toBeFocused();
  await page.keyboard.type('spray');
  await page.keyboard.press('Enter');
  await field(form, 'Description').pressSequentially('Wet the walls ');
  await field(form, 'Background action').check();
  await field(form, 'Reason for no timeout').fill('it ends by its own clock');
  await field(form, 'On a control gap').selectOption('Extend: make up the time');
  for (const label of ['Continuous', 'Pause point', 'Countersign prompts']) await field(form, label).check();
  await field(form, 'Continuous').uncheck();
  await enter(field(form, 'Timeout'), '300');
  await expect(field(form, 'Timeout')).toHaveValue('5m');
  await expectAccessible(page, 'form-step');
  await field(form, 'Hold after').fill('1,5m');

  const { actionChart } = await save(page, plant);
  expect(actionChart.steps[0]).toEqual({
    name: 'spray',
    description: 'Wet the walls ',
    actionST: "open := READ('water.OPEN');",
    waitForAction: false,
    timeoutSeconds: 300,
    holdAfterSeconds: 90,
    onControlGap: 'Extend',
    pausePoint: true,
    verifyPrompts: true,
  });
  expect(actionChart.transitions).toEqual([{ from: 'spray', to: 'soak', conditionST: 'spray.T > litres' }]);
  const { text } = (await plant.admin.get('/documents/PhaseTemplate/rinse')).body;
  expect(text).toContain('# step-timeout-optout: it ends by its own clock');
});

test('refused text stays in its box and out of the document, and the fields follow undo @thorough', async ({
  page,
  plant,
}) => {
  await openRinse(page, plant);
  await step(page, 'wet').click();
  const form = panel(page);
  await enter(field(form, 'Name'), 'Soak');
  await expect(field(form, 'Name')).toHaveAccessibleDescription('There is already a step named "soak". It stays wet.');
  await page.keyboard.press('Escape');
  await expect(field(form, 'Name')).toHaveValue('wet');

  await field(form, 'Timeout').pressSequentially('1m3x');
  await step(page, 'soak').click();
  await expect(field(form, 'Timeout')).toHaveValue('');
  await expect(form.getByText('Timeout “1m3x” was not applied')).toBeVisible();
  await expect(button(page, 'Undo')).toBeDisabled();
  await expectAccessible(page, 'form-unapplied');
  await button(form, 'Go back to it').click();
  await expect(field(form, 'Timeout')).toBeFocused();
  await expect(field(form, 'Timeout')).toHaveValue('1m3x');
  await expect(field(form, 'Timeout')).toHaveAccessibleDescription(/“1m3x” is not a duration/);

  await field(form, 'Timeout').fill('2m');
  await step(page, 'soak').click();
  await field(form, 'Description').pressSequentially('Let it soak');
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(field(form, 'Description')).toHaveValue('');
  await step(page, 'wet').click();
  await expect(field(form, 'Timeout')).toHaveValue('2m');
  await button(page, 'Undo').click();
  await expect(field(form, 'Timeout')).toHaveValue('');
  await expect(button(page, 'Undo')).toBeDisabled();
});

test('a missing timeout is mended at its field, and saved by a click straight from the box @thorough', async ({
  page,
  plant,
}) => {
  const steps = [{ name: 'ask', actionST: "who := PROMPT('Ready?');" }];
  await plant.add('PhaseTemplate', 'ask', { actionChart: { initialStep: 'ask', steps } });
  await plant.visit(page, 'author', '/edit/PhaseTemplate/ask');
  await page.getByRole('button', { name: /step-timeout-missing/ }).click();
  await expect(field(panel(page), 'Timeout')).toBeFocused();
  await expectAccessible(page, 'form-warning');
  await page.keyboard.type('5m');
  // The button is not enabled until it is pressed, which Playwright would wait for.
  await button(page, 'Save version').click({ force: true });
  await expect(page.getByText('Saved as version 2.')).toBeVisible();
  expect((await plant.admin.get('/documents/PhaseTemplate/ask')).body.text).toMatch(/timeoutSeconds"?: 300/);
});

test('a transition becomes an interlock, and a divergence ranks its branches @thorough', async ({ page, plant }) => {
  await openRinse(page, plant);
  const form = panel(page);
  await page.locator('.chart-canvas').getByText('wet.T > litres').click();
  await field(form, 'Interlock').check();
  await expect(field(form, 'Priority')).toHaveValue('-1');
  await enter(field(form, 'Priority'), '2');
  await page.getByRole('button', { name: /interlock-priority/ }).click();
  await expect(field(form, 'Priority')).toBeFocused();
  await expect(field(form, 'Priority')).toHaveAccessibleDescription(/needs a priority of -1 or lower/);
  await expectAccessible(page, 'form-interlock');
  await field(form, 'Interlock').uncheck();

  await page.locator('.chart-canvas').getByText('open', { exact: true }).last().click();
  await button(form, 'Select the divergence').click();
  await enter(field(form, 'Name'), 'how-long');
  await enter(field(row(form, 'Branch to short'), 'Priority'), '5');
  await expectAccessible(page, 'form-divergence');

  const { actionChart } = await save(page, plant);
  expect(actionChart.transitions).toEqual([{ ...RINSE.actionChart.transitions[0], priority: 2 }]);
  expect(actionChart.divergences[0]).toMatchObject({
    name: 'how-long',
    branches: [{ to: 'long' }, { to: 'short', priority: 5 }],
  });
});

test('roles, parameters, outputs and hold conditions are declared @thorough', async ({ page, plant }) => {
  await openRinse(page, plant);
  await page.getByRole('tab', { name: 'Declarations' }).click();
  await enter(field(page, 'Budget'), '1h');
  const units = page.getByRole('list', { name: 'Units' });
  await button(page, 'Add role volume').click();
  await expect(units).toContainText('mixer-1 Can run this phase.');
  await enter(field(row(page, 'Role water'), 'Name'), 'inlet');
  await expect(units).toContainText('mixer-1 It has no role "inlet".');

  await enter(field(row(page, 'Parameter litres'), 'Name'), 'amount');
  const amount = row(page, 'Parameter amount');
  await enter(field(amount, 'Default'), '1,250');
  await expect(amount.getByRole('alert')).toContainText('Write 1.25 or 1250');
  await enter(field(amount, 'Default'), '125');
  await expect(field(amount, 'Default')).toHaveAccessibleDescription(/out of bounds/);
  await expectAccessible(page, 'form-declarations');
  await enter(field(amount, 'Default'), '12,5');
  await expect(field(amount, 'Default')).toHaveValue('12.5');
  // The arrow keys pass a type that cannot hold 12.5.
  await field(amount, 'Type').press('ArrowUp');
  await expect(field(amount, 'Default')).toHaveValue('');
  await page.keyboard.press('ArrowDown');

  await button(page, 'Add parameter').click();
  await page.keyboard.type('dwell');
  await page.keyboard.press('Tab');
  await field(row(page, 'Parameter dwell'), 'Type').selectOption('TIME');
  await enter(field(row(page, 'Parameter dwell'), 'Default'), '90');
  await button(page, 'Move dwell up').click();
  await expect(button(page, 'Move dwell up')).toBeFocused();
  await button(page, 'Add output').click();
  await button(page, 'Add output').click();
  await button(page, 'Remove output new_output').click();
  await button(page, 'Add hold condition').click();
  await page.keyboard.type('Too full');
  await row(page, 'Hold condition 1').locator('.view-lines').click();
  await page.keyboard.insertText("READ('volume.HH')");

  expect(await save(page, plant)).toMatchObject({
    timeoutSeconds: 3600,
    cmRoles: ['inlet', 'volume'],
    parameters: [
      { name: 'dwell', type: 'TIME', default: '1m30s' },
      { name: 'amount', type: 'REAL', default: 12.5, maxValue: 100 },
    ],
    outputs: [{ name: 'new_output_2' }],
    holdWhen: [{ conditionST: "READ('volume.HH')", reason: 'Too full' }],
    actionChart: {
      steps: [{ actionST: "open := READ('inlet.OPEN');" }, {}, {}, {}],
      transitions: [{ conditionST: 'wet.T > amount' }],
    },
  });
});

test('a unit’s modules, tags, roles and services are edited, and renames are followed @thorough', async ({
  page,
  plant,
}) => {
  await plant.visit(page, 'author', '/edit/Unit/mixer-1');
  await enter(field(page, 'Class'), '');
  await expect(field(page, 'Class')).toHaveAccessibleDescription(/It stays mixing-tank/);
  await enter(field(page, 'Class'), 'blender');
  await enter(field(row(page, 'Module XV101'), 'Name'), 'XV111');
  const valve = row(page, 'Module XV111');
  await enter(field(row(valve, 'Tag CMD'), 'Tag name'), 'RUN');
  await button(valve, 'Add tag').click();
  await page.keyboard.type('FLOW');
  await page.keyboard.press('Tab');
  await field(row(valve, 'Tag FLOW'), 'Writable').uncheck();
  await enter(field(row(valve, 'Tag FLOW'), 'Initial value'), '0,5');
  await expectAccessible(page, 'form-unit');
  await enter(field(row(page, 'Role water'), 'Name'), 'inlet');
  await enter(field(row(page, 'Service flush'), 'Name'), 'rinse');
  await field(row(page, 'Answer mixer-1/rinse'), 'Outcome').selectOption('Fails');
  await enter(field(page, 'Failure'), 'The skid is dry');
  await expectAccessible(page, 'form-unit-simulation');

  await field(page, 'Connected by OPC UA').check();
  await enter(field(page, 'Endpoint'), 'opc.tcp://127.0.0.1:4840');
  await field(page, 'Security').selectOption('Sign and encrypt');
  await button(page, 'Undo').click();
  await button(page, 'Undo').click();
  await expect(field(page, 'Simulated')).toBeChecked();

  const spec = await save(page, plant, 'Unit/mixer-1');
  expect(spec).toMatchObject({ class: 'blender', cmRoles: { inlet: 'XV111' }, services: [{ name: 'rinse' }] });
  expect(spec.controlModules[0]).toMatchObject({
    defaultTag: 'RUN',
    tags: { RUN: {}, FLOW: { writable: false, initial: 0.5 } },
  });
  expect(Object.keys(spec.controlModules[1].tags)).toEqual(['CMD', 'OPEN']);
  expect(spec.safeStateChart.steps[0].actionST).toContain("WRITE('inlet.RUN', FALSE);");
  expect(spec.simulation.modelST).toContain("WRITE('XV111.OPEN', READ('XV111.RUN'));");
  expect(spec.simulation.services).toEqual({ 'mixer-1/rinse': { after: '4s', fails: 'The skid is dry' } });
});

test('someone who may not edit can read every field and change none @thorough', async ({ page, plant }) => {
  await openRinse(page, plant, 'operator');
  await step(page, 'wet').click();
  await expect(field(panel(page), 'Name')).toBeDisabled();
  await expect(field(panel(page), 'Pause point')).toBeDisabled();
  await page.getByRole('tab', { name: 'Declarations' }).click();
  await expect(field(row(page, 'Parameter litres'), 'Default')).toHaveValue('40');
  await expect(page.locator('.form .input:enabled, .form .button')).toHaveCount(0);
  await expectAccessible(page, 'form-read-only');
});
