import { button, expect, expectAccessible, phaseState, test } from './support/browser.ts';

test('the start form offers the units that fit, reads what is typed, and starts', async ({ page, plant }) => {
  await plant.add('PhaseTemplate', 'dose', {
    cmRoles: ['conductivity'],
    parameters: [
      { name: 'amount', type: 'REAL', default: 20, minValue: 1, maxValue: 2000, unit: 'L', description: 'Concentrate' },
      { name: 'soak', type: 'TIME', default: '2m', maxValue: '1h' },
      { name: 'rinse', type: 'BOOL', default: false },
      { name: 'lot', type: 'STRING' },
    ],
    actionChart: { initialStep: 'soaking', steps: [{ name: 'soaking', actionST: 'WAIT(soak);' }] },
  });
  await plant.visit(page, 'operator', '/overview');
  await page.getByRole('link', { name: 'Start a phase', exact: true }).click();
  await page.getByLabel('Phase', { exact: true }).selectOption('dose');
  await expect(page.getByRole('radio')).toHaveCount(1);

  await page.getByLabel('amount').fill('2500');
  await page.getByLabel('soak').fill('1m30s');
  await button(page, 'Start on mixer-1').click();
  await expect(page.getByRole('alert')).toHaveText([
    '2500 L is out of range. It must be 1 to 2000 L.',
    'Enter a value.',
  ]);
  await page.getByLabel('amount').fill('1,250');
  await page.getByLabel('lot').fill('L-17');
  await expectAccessible(page, 'start');
  await button(page, '1250 L').click();
  await button(page, 'Start on mixer-1').click();

  await expect(phaseState(page)).toHaveText('Running');
  const items = await plant.admin.items('/phases');
  expect(items).toHaveLength(1);
  const status = await plant.admin.status(items[0].id);
  expect(status.parameters).toEqual({ amount: 1250, soak: 90, rinse: false, lot: 'L-17' });
  await page.getByRole('tab', { name: 'Values' }).click();
  await expect(page.getByRole('region', { name: 'Parameters' })).toContainText('1m30s');
  await expectAccessible(page, 'phase-values');
});

test('a refused Start names its cause, and trying again starts the same phase', async ({ page, plant }) => {
  const step = (actionST: string): object => ({ initialStep: 'work', steps: [{ name: 'work', actionST }] });
  const holdWhen = [{ conditionST: "READ('agitator.SP') = 0", reason: 'The agitator is off' }];
  await plant.add('PhaseTemplate', 'charge', { cmRoles: ['agitator'], holdWhen, actionChart: step('WAIT(100);') });
  await plant.add('PhaseTemplate', 'stir', { cmRoles: ['agitator'], actionChart: step("WRITE('agitator.SP', 50);") });
  await plant.visit(page, 'operator', '/start?template=charge&unit=mixer-1');
  await button(page, 'Start on mixer-1').click();
  await expect(page.getByRole('alert')).toContainText('The agitator is off');
  await expectAccessible(page, 'start-refused');

  const stir = await plant.start('stir');
  await plant.admin.reaches(stir, 'Complete');
  await button(page, 'Start on mixer-1').click();
  await expect(phaseState(page)).toHaveText('Running');
  expect(await plant.admin.items('/phases')).toMatchObject([{ template: 'stir' }, { template: 'charge' }]);
});

test.describe('on a tablet', () => {
  test.use({ hasTouch: true, viewport: { width: 1024, height: 768 } });

  test('commands say why they are disabled, and Abort asks first', async ({ page, plant }) => {
    await plant.add('PhaseTemplate', 'soak', {
      actionChart: {
        initialStep: 'soaking',
        steps: [{ name: 'soaking', actionST: "x := AWAIT_RESULT('assay', 0, 5, 'g/L');" }],
      },
      holdingChart: {
        initialStep: 'secure',
        steps: [{ name: 'secure', actionST: "who := PROMPT('Is the lid on?');" }],
      },
    });
    const id = await plant.start('soak');
    await plant.visit(page, 'operator', `/phases/${id}`);
    await expect(page.getByRole('region', { name: 'Awaited results' })).toContainText('0 to 5 g/L');
    await button(page, 'Restart').tap({ force: true });
    await expect(page.getByRole('tooltip')).toContainText('Restart is refused while the phase is Running');
    await button(page, 'Resume').focus();
    await expect(page.getByRole('tooltip', { name: /Resume is refused/ })).toBeVisible();

    await button(page, 'Hold').tap();
    await expect(phaseState(page)).toHaveText('Holding');
    await expect(page.locator('[data-step="secure"]')).toHaveAttribute('data-state', 'active');
    await expectAccessible(page, 'phase-holding-touch');

    await button(page, 'Abort').tap();
    await button(page, 'Cancel').tap();
    await expect(button(page, 'Abort')).toBeFocused();
    expect(await plant.admin.journal(id, 'command')).toHaveLength(2);
    await button(page, 'Abort').tap();
    await page.getByLabel('Reason').fill('Wrong lot');
    await expectAccessible(page, 'abort');
    await button(page, 'Abort the phase').tap();
    await expect(phaseState(page)).toHaveText('Aborted');
    await expect(page.getByRole('region', { name: 'Now' })).toContainText('Wrong lot');
  });
});

test('in SemiAutomatic a ready step waits for Advance', async ({ page, plant }) => {
  const steps = [{ name: 'first' }, { name: 'second', actionST: 'WAIT(100);' }];
  await plant.add('PhaseTemplate', 'pair', {
    actionChart: { initialStep: 'first', steps, transitions: [{ from: 'first', to: 'second' }] },
  });
  const { body: created } = await plant.admin.post('/phases', { template: 'pair', unit: 'mixer-1' });
  await plant.visit(page, 'operator', `/phases/${created.id}`);
  await button(page, 'Semi-auto').click();
  await expect(button(page, 'Semi-auto')).toHaveAttribute('aria-pressed', 'true');
  await button(page, 'Start').click();
  await expect(page.getByRole('region', { name: 'Active steps' })).toContainText("Waiting for the operator's Advance");
  await button(page, 'Advance').click();
  await expect(page.locator('[data-step="second"]')).toHaveAttribute('data-state', 'active');
});

test('an alarm shows on every page, and first on the overview, until it is dealt with', async ({ page, plant }) => {
  await plant.start('blend-buffer');
  const id = await plant.run({ actionST: 'zero := 0; x := 1 / zero;' }, 'reactor-1');
  await plant.visit(page, 'operator', '/overview');
  await expect(page.getByRole('region', { name: 'Needs a person' }).getByRole('link')).toHaveText([
    /zero/,
    /Held/,
    /drum/,
  ]);
  await expectAccessible(page, 'overview');

  const banner = page.getByRole('region', { name: 'Alarm banner' });
  await banner.getByRole('link', { name: '1 open, 1 unacknowledged' }).click();
  const open = page.getByRole('region', { name: 'Open', exact: true });
  await expect(open).toContainText('action-fault');
  await expectAccessible(page, 'alarms');
  await button(open, 'Acknowledge').click();
  await expect(banner).toContainText('1 open, 0 unacknowledged');

  await plant.admin.command(id, 'Stop');
  await expect(banner).toHaveText('No open alarms');
  await expect(page.getByRole('region', { name: 'Past' })).toContainText('action-fault');
});

test('a role that may not act is told why', async ({ page, plant }) => {
  const id = await plant.start('blend-buffer');
  await plant.visit(page, 'author', `/phases/${id}`);
  await expect(page.getByText('You cannot answer prompts. You are signed in as author.')).toBeVisible();
  await expect(button(page, 'Acknowledge')).toBeDisabled();
  await expect(button(page, 'Hold')).toBeDisabled();
  await expect(button(page, 'Hold')).toHaveAccessibleDescription(/needs the role operator, supervisor or admin/);
});

test('with 10,000 journal entries the page draws only those in view, and can be operated @thorough', async ({
  page,
  plant,
}) => {
  const id = await plant.run({
    actionST: "FOR n := 1 TO 10000 DO MESSAGE(CONCAT('Reading ', n, '.')); END_FOR; WAIT(500);",
  });
  await plant.visit(page, 'operator', `/phases/${id}`);
  const list = page.getByRole('list', { name: 'Entries, newest first' });
  const rows = list.getByRole('listitem');
  await expect(page.getByRole('tab', { name: 'Messages 10000' })).toBeVisible({ timeout: 60_000 });
  await expect(rows.first()).toContainText('Reading 10000.');
  expect(await rows.count()).toBeLessThan(50);

  await page.getByRole('tab', { name: 'Journal' }).click();
  await list.press('End');
  await expect(rows.last()).toContainText('created');
  expect(await rows.count()).toBeLessThan(50);
  await button(page, 'Hold').click();
  await expect(phaseState(page)).toHaveText('Held');
  await expect(list.getByText('Reading 1.')).toBeVisible();
  await page.getByRole('button', { name: /^\d+ newer$/ }).click();
  await expect(list.getByText('Hold by operator')).toBeInViewport();

  await page.getByLabel('Search the journal').fill('reading 4711.');
  await expect(rows).toHaveText([/Reading 4711\./]);
  await button(page, 'Abnormal').click();
  await expect(page.getByText('No such entries')).toBeVisible();
});
