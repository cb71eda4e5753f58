import { button, expect, expectAccessible, phaseState, sign, test } from './support/browser.ts';

test('a frozen server shows as lost, nothing clicked is sent later, and the page catches up', async ({
  page,
  plant,
}) => {
  const id = await plant.start('blend-buffer');
  await plant.visit(page, 'operator', `/phases/${id}`);
  await expect(page.locator('[data-step="prepare"]')).toHaveAttribute('data-state', 'active');

  process.kill(plant.server.pid, 'SIGSTOP');
  await button(page, 'Hold').click({ force: true });
  await expect(page.getByText('Connection lost')).toBeVisible();
  await expect(phaseState(page).getByText('Running')).toHaveCSS('text-decoration-line', 'line-through');
  await expect(button(page, 'Acknowledge')).toBeDisabled();
  await expect(button(page, 'Pause')).toHaveAccessibleDescription('There is no connection to the server.');
  await button(page, 'Pause').click({ force: true });
  await expectAccessible(page, 'connection-lost');

  process.kill(plant.server.pid, 'SIGCONT');
  await expect(page.getByText('Connection lost')).toBeHidden();
  await expect(page.getByRole('alert')).toContainText('Nothing was sent');
  await plant.admin.command(id, 'Stop');
  await expect(phaseState(page)).toHaveText('Stopped');
  expect(await plant.admin.journal(id, 'command')).toMatchObject([{ command: 'Start' }, { command: 'Stop' }]);
  expect(await plant.admin.journal(id, 'refusal')).toEqual([]);
});

test('after a crash in a service call, Restart asks what became of it', async ({ page, plant }) => {
  const spec = { class: 'skid', services: [{ name: 'flush' }], simulation: { services: { flush: { hangs: true } } } };
  await plant.add('Unit', 'skid', spec);
  const id = await plant.run(
    { actionST: "used := CALL_SERVICE('skid', 'flush'); MESSAGE(CONCAT('Used ', used));" },
    'skid',
  );
  await plant.visit(page, 'operator', `/phases/${id}`);
  await expect(page.getByText('a reply from skid/flush')).toBeVisible();
  await plant.restart();

  await expect(phaseState(page)).toHaveText('Held');
  await button(page, 'Restart').click();
  await page.getByRole('radio', { name: /Skip/ }).check();
  await page.getByLabel('Result', { exact: true }).fill('35,5');
  await expectAccessible(page, 'restart-unknown-call');
  await button(page, 'Restart the phase').click();
  await expect(page.getByText('Used 35.5')).toBeVisible();
});

test.describe('with a short threshold', () => {
  test.use({ env: { PHASELINE_ENGINE__CONTROL_GAP_SECONDS: '5' } });

  test('a control gap is told plainly, and its Restart is signed', async ({ page, plant }) => {
    const id = await plant.run({ description: 'Hold at temperature', onControlGap: 'Hold', actionST: 'WAIT(200);' });
    await plant.visit(page, 'supervisor', '/control-gaps');
    await expect(page.getByText('No open alarms')).toBeVisible();
    await plant.server.kill();
    const killedAt = Date.now();
    await expect.poll(() => Date.now() - killedAt).toBeGreaterThan(5_000);
    await plant.restart();

    await page.getByRole('table').getByRole('link', { name: 'trial on mixer-1' }).click();
    const gap = page.getByRole('region', { name: 'What happened' });
    await expect(gap).toContainText(/Nothing was in control for \d+s, from .*Verdict: Hold/);
    await page.getByRole('link', { name: 'Open the phase' }).click();
    await expect(phaseState(page)).toHaveText('Held');
    await page.getByRole('tab', { name: 'Journal' }).click();
    await expectAccessible(page, 'phase-gap');

    await button(page, 'Restart').click();
    await sign(page, 'wrong');
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText('password');
    await expectAccessible(page, 'restart-signed');
    await sign(page);
    await expect(page.getByRole('dialog')).toBeHidden();
    expect(await plant.admin.journal(id, 'command')).toMatchObject([
      { command: 'Start' },
      { command: 'Restart', signature: { user: 'supervisor' } },
    ]);
  });
});
