import { button, expect, expectAccessible, phaseState, signIn, test } from './support/browser.ts';

test('a phase is built from nothing, simulated through an outage, saved, and run on a unit', async ({
  page,
  plant,
}) => {
  test.slow();
  const step = (name: string) => page.locator(`[data-step="${name}"]`);
  const select = (name: string) =>
    step(name)
      .locator('.chart-step-body')
      .click({ position: { x: 30, y: 12 } });
  const element = (label: string) => page.locator(`.chart-canvas [aria-label^="${label}"]`);
  const field = (label: string) =>
    page.getByRole('region', { name: 'Selection', exact: true }).getByLabel(label, { exact: true });
  const problems = page.getByRole('region', { name: 'Problems', exact: true });
  const write = async (label: RegExp, text: string): Promise<void> => {
    await page.getByRole('textbox', { name: label }).focus();
    await page.keyboard.insertText(text);
  };
  const rename = async (from: string, to: string): Promise<void> => {
    await select(from);
    await field('Name').fill(to);
    await field('Name').press('Enter');
    await expect(step(to)).toBeAttached();
  };

  await test.step('a new phase, with a role', async () => {
    await plant.visit(page, 'author', '/library');
    await button(page, 'New phase').click();
    await page.getByRole('textbox', { name: 'Name' }).fill('top-up');
    await button(page, 'Create').click();
    await page.getByRole('tab', { name: 'Declarations' }).click();
    await button(page, 'Add role volume').click();
    await page.getByRole('tab', { name: 'Action' }).click();
  });

  await test.step('a Simultaneous bar, flipped to Selective with a condition on each branch', async () => {
    await select('start');
    await button(page, 'Add Simultaneous divergence').click();
    await expect(element('Simultaneous divergence split')).toBeAttached();
    await rename('step_2', 'low');
    await rename('step_3', 'high');
    await element('Simultaneous divergence split').locator('.chart-bar').click();
    await button(page, 'Flip divergence').click();
    await expect(element('Selective divergence split')).toBeAttached();
    await element('Branch of split to low').locator('.chart-bar').click();
    await write(/^Condition of/, "READ('volume.PV') < 100");
    await element('Branch of split to high').locator('.chart-bar').click();
    await write(/^Condition of/, "READ('volume.PV') >= 100");
  });

  await test.step('a background step with an interlock', async () => {
    await element('Transition from low to step_4').locator('.chart-bar').click();
    await write(/^Condition of/, 'low.T >= T#3s');
    await select('low');
    await field('Background action').check();
    await expect(step('low').locator('[data-kind="background"]')).toBeVisible();
    await button(page, 'Add interlock').click();
    await write(/^Condition of/, "READ('volume.HH')");
  });

  await test.step('an error, mended from its squiggle', async () => {
    await select('low');
    await write(/^Action of low/, "MESAGE('Topping up'); WAIT(60);");
    await expect(problems).toContainText('unknown-function');
    await expect(button(page, 'Save version')).toBeDisabled();
    await page.locator('.squiggly-error').hover({ force: true });
    await page.locator('.monaco-hover:visible').getByText('Quick Fix').click();
    await expect(page.locator('.context-view > .action-widget')).toContainText('MESSAGE');
    await page.keyboard.press('Enter');
    await expect(step('low')).toContainText("MESSAGE('Topping up')");
    await expect(problems.getByRole('listitem')).toHaveCount(0);
    await expectAccessible(page, 'authoring-built');
  });

  await test.step('an outage, simulated', async () => {
    const state = page.getByRole('status', { name: 'Simulated state' });
    await page.getByRole('tab', { name: 'Simulate' }).click();
    await button(page, 'Start').click();
    await expect(step('low')).toHaveAttribute('data-state', 'active');
    await button(page, 'Cut the power').click();
    await expect(state).toHaveText('Held');
    await button(page, 'Restart').click();
    await button(page, 'Next change').click();
    await expect(state).toHaveText('Complete');
  });

  await test.step('saved, and run on the mixer', async () => {
    await button(page, 'Save version').click();
    await expect(page.getByText('Saved as version 1.')).toBeVisible();
    await button(page, 'Sign out').click();
    await signIn(page, 'operator');
    await page.getByRole('region', { name: 'mixer-1' }).getByRole('link', { name: 'Start a phase here' }).click();
    await page.getByLabel('Phase', { exact: true }).selectOption('top-up');
    await button(page, 'Start on mixer-1').click();
    await expect(phaseState(page)).toHaveText('Complete');
    await expect(step('low')).toHaveAttribute('data-state', 'completed');
    await expect(step('high')).toHaveAttribute('data-state', 'idle');
    await expect(page.getByRole('tabpanel', { name: /Messages/ })).toContainText('Topping up');
  });
});
