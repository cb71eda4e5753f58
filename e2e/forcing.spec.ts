import { button, expect, expectAccessible, phaseState, sign, test } from './support/browser.ts';

test.use({ hasTouch: true, viewport: { width: 1024, height: 768 } });

const TANK = {
  class: 'tank',
  simulation: {},
  cmRoles: { level: 'LT1', inlet: 'XV1' },
  controlModules: [
    { name: 'LT1', tags: { PV: { type: 'REAL', unit: '%', initial: 42.5 }, HH: { type: 'BOOL' } } },
    { name: 'XV1', tags: { CMD: { type: 'BOOL', writable: true } } },
  ],
  safeStateChart: {
    initialStep: 'vent',
    steps: [{ name: 'vent', actionST: "WRITE('inlet.CMD', FALSE);" }, { name: 'vented' }],
    transitions: [{ from: 'vent', to: 'vented', conditionST: "READ('level.PV') < 1" }],
  },
};

const CHARGE = {
  cmRoles: ['level', 'inlet'],
  parameters: [{ name: 'target', type: 'REAL', default: 60 }],
  actionChart: {
    initialStep: 'fill',
    steps: [
      { name: 'fill', description: 'Fill the tank', actionST: "WRITE('inlet.CMD', TRUE);", timeoutSeconds: 500 },
      { name: 'settle', actionST: "WRITE('inlet.CMD', FALSE);\nWAIT(400);" },
      { name: 'sample', actionST: "MESSAGE('Sampling'); WAIT(400);" },
      { name: 'trip' },
    ],
    transitions: [
      { from: 'fill', to: 'settle', conditionST: "READ('level.PV') >= target AND READ('inlet.CMD')" },
      { from: 'fill', to: 'trip', conditionST: "READ('level.HH')", interlock: true, priority: -1 },
      { from: 'settle', to: 'sample' },
    ],
  },
  holdingChart: { initialStep: 'shut', steps: [{ name: 'shut', actionST: "WAIT(0.1); WRITE('inlet.CMD', FALSE);" }] },
};

test('an operator sees why a step waits, forces it, moves another while Held, and stops', async ({ page, plant }) => {
  await plant.add('Unit', 'tank', TANK);
  await plant.add('PhaseTemplate', 'charge', CHARGE);
  const id = await plant.start('charge', 'tank');
  await plant.visit(page, 'operator', `/phases/${id}`);
  const active = page.getByRole('region', { name: 'Active steps' });
  const dialog = page.getByRole('dialog');

  await test.step('each term shows its live value', async () => {
    await expect(active.locator('.term')).toHaveText([
      /level\.HH.*false/,
      /level\.PV.* >= target.*false.*42\.5 %.*target.*60/,
      /inlet\.CMD.*true/,
    ]);
    await expect(active).toContainText(/Times out at 8m 20s.* left.*Waiting for a condition, since \d/);
    await expect(page.getByText('The holding chart cannot be armed at the edge: it calls WAIT')).toBeVisible();
    await expect(button(active, 'Force or move fill')).toBeHidden();
  });

  await test.step('in Manual a transition is forced, with a reason and a signature', async () => {
    await button(page, 'Manual').tap();
    await expect(button(active, 'Force or move fill')).toBeVisible();
    await expectAccessible(page, 'phase-waiting');
    await button(active, 'Force or move fill').tap();
    await dialog.getByRole('radio', { name: /transition to settle/ }).tap();
    await sign(page);
    await expect(dialog.getByLabel('Reason')).toBeFocused();
    await dialog.getByLabel('Reason').fill('The probe is stuck');
    await sign(page, 'wrong');
    await expect(dialog.getByRole('alert')).toContainText('password');
    await expectAccessible(page, 'force');
    await sign(page);
    await expect(active).toContainText('Line 2 WAIT(400);');
  });

  await test.step('a move while Held waits for the Restart', async () => {
    await button(page, 'Auto').tap();
    await expect(button(active, 'Force or move settle')).toBeHidden();
    await button(page, 'Hold').tap();
    await button(active, 'Force or move settle').tap();
    await dialog.getByRole('radio', { name: 'Move to any step' }).tap();
    await dialog.getByLabel('Step', { exact: true }).selectOption('sample');
    await dialog.getByLabel('Reason').fill('It has settled');
    await sign(page);
    await expect(active).toContainText('After the Restart it goes to sample.');
    await button(page, 'Restart').tap();
    await expect(page.getByRole('tabpanel', { name: /Messages/ })).toContainText('Sampling');
    expect(await plant.admin.journal(id, 'force')).toMatchObject([
      { from: 'fill', to: 'settle', reason: 'The probe is stuck', signature: { user: 'operator' } },
      { from: 'settle', to: 'sample', reason: 'It has settled', signature: { user: 'operator' } },
    ]);
  });

  await test.step("with no stopping chart, the unit's safe-state chart is drawn", async () => {
    await plant.admin.command(id, 'Stop');
    await expect(phaseState(page)).toHaveText('Stopping');
    await expect(page.getByRole('tab', { name: /Safe-state chart/ })).toHaveAttribute('aria-selected', 'true');
    await expect(page.locator('[data-step="vent"]')).toHaveAttribute('data-state', 'active');
    await expect(active.locator('.term')).toHaveText([/level\.PV.* < 1.*false.*42\.5 %/]);
  });
});
