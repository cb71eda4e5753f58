import { button, expect, expectAccessible, phaseState, sign, signIn, test } from './support/browser.ts';

// However slowly the server comes back, the outage stays short of a control gap, which has tests of its own.
test.use({ env: { PHASELINE_ENGINE__CONTROL_GAP_SECONDS: '600' } });

test('a phase is edited, started and answered in the browser, and survives a power cut @thorough', async ({
  page,
  plant,
}) => {
  test.slow();
  const step = (name: string) => page.locator(`[data-step="${name}"]`);
  const messages = page.getByRole('tabpanel', { name: /Messages/ });

  await test.step('the author changes a step', async () => {
    await page.goto(plant.server.url);
    await signIn(page, 'author');
    await page.locator('a[href="/edit/PhaseTemplate/blend-buffer"]').click();
    await step('prepare').click();
    await page.getByRole('textbox', { name: /^Action of/ }).focus();
    await page.keyboard.press('ControlOrMeta+Home');
    await page.keyboard.insertText("MESSAGE('Edited in the browser');\n");
    await button(page, 'Save version').click();
    await expect(page.getByText('Saved as version 2')).toBeVisible();
    await button(page, 'Sign out').click();
  });

  await test.step('the operator starts it and answers its prompt', async () => {
    await signIn(page, 'operator');
    await page.getByRole('region', { name: 'mixer-1' }).getByRole('link', { name: 'Start a phase here' }).click();
    await page.getByLabel('Phase', { exact: true }).selectOption('blend-buffer');
    await page.getByLabel('batch_volume').fill('150');
    await page.getByLabel('concentrate').fill('7,5');
    await button(page, 'Start on mixer-1').click();
    await expect(step('prepare')).toHaveAttribute('data-state', 'active');
    await expect(messages).toContainText('Edited in the browser');
    await expectAccessible(page, 'phase-prompt');
    await button(page, 'Acknowledge').click();
    await sign(page);
  });

  const [{ id }] = await plant.admin.items('/phases');
  const dwellSeconds = async (): Promise<number> => {
    const { activeSteps } = (await plant.admin.status(id)).sfcStatus;
    return activeSteps[0]?.name === 'mix' ? activeSteps[0].elapsedSeconds : 0;
  };

  await test.step('the power is cut mid-dwell, and the page finds the phase where it was', async () => {
    await expect(step('mix')).toHaveAttribute('data-state', 'active');
    await expect.poll(dwellSeconds).toBeGreaterThan(6);
    await plant.server.kill();
    await expect(page.getByText('Connection lost')).toBeVisible();
    await plant.restart();

    // The scan stamp is made durable about once a second, so a little dwell may be served again, but not all of it.
    expect(await dwellSeconds()).toBeGreaterThan(3);
    await expect(page.getByText('Connection lost')).toBeHidden();
    await expect(phaseState(page)).toHaveText('Running');
    await expect(step('mix')).toHaveAttribute('data-state', 'active');
    await expect(step('prepare')).toHaveAttribute('data-state', 'completed');
  });

  await test.step('it completes with nothing repeated and nothing lost', async () => {
    await expect(phaseState(page)).toHaveText('Complete', { timeout: 90_000 });
    const said = ['Edited in the browser', 'Preparing the tank', 'Mixing for 30 s', 'Buffer sent'];
    await expect(messages.getByRole('listitem')).toContainText(said.toReversed());
    expect(await plant.admin.messages(id)).toEqual(said);
    expect(await plant.admin.journal(id, 'prompt')).toHaveLength(1);
    expect(await plant.admin.journal(id, 'answer')).toMatchObject([{ signature: { user: 'operator' } }]);
    expect((await plant.admin.status(id)).outputs.batch_volume_actual).toBeGreaterThanOrEqual(150);
    await expectAccessible(page, 'phase-complete');
  });
});
