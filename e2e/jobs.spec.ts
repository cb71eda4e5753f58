import { startBroker, type TestBroker } from './support/brokers.ts';
import { button, expect, expectAccessible, phaseState, test as base } from './support/browser.ts';
import { brokerClient, untilServed } from './support/job-clients.ts';

const test = base.extend<{ broker: TestBroker }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  broker: async ({}, provide) => {
    const broker = await startBroker('mqtt');
    await provide(broker);
    await broker.stop();
  },
  env: ({ broker }, provide) => provide(broker.env),
});

test.use({ viewport: { width: 1024, height: 768 }, hasTouch: true });

test("a supervisor follows an MES's orders, and takes one of their own from Store to Clear", async ({
  page,
  plant,
  broker,
}) => {
  const row = (text: string) => page.getByRole('row').filter({ hasText: text });
  const tab = (name: string) => page.getByRole('tab', { name }).click();
  const link = (name: string) => page.getByRole('link', { name, exact: true }).click();
  const confirm = async (command: string) => {
    await button(page, command).click();
    await button(page, `${command} the order`).click();
  };
  await plant.add('Recipe', 'stir', {
    parameters: [{ name: 'speed', type: 'REAL', default: 60, minValue: 20, maxValue: 200, unit: 'rpm' }],
    procedure: {
      initialStep: 'stir',
      steps: [
        {
          name: 'stir',
          templateRef: { kind: 'PhaseTemplate', name: 'agitate' },
          parameters: { speed: { from: 'speed' }, duration: 600 },
        },
      ],
    },
  });
  await untilServed(broker);
  const mes = await brokerClient(broker);
  await plant.visit(page, 'supervisor', '/overview');
  await link('Jobs');
  await expect(page.getByText('No orders')).toBeVisible();

  await test.step('what the MES sends appears, with why it waits or was refused', async () => {
    await mes.configure('workmaster', { ID: 'stir', Parameters: [{ ID: 'speed', Value: { UaType: 11, Value: 80 } }] });
    const order = { WorkMasterID: [{ ID: 'stir' }], StartTime: '2099-01-01T06:00:00Z', Priority: 3 };
    await mes.send('StoreAndStart', { ...order, JobOrderID: 'MES-1' });
    await mes.send('Store', { ...order, JobOrderID: 'MES-2', EquipmentRequirements: [{ ID: '<b>oven</b>' }] });
    await expect(row('MES-1')).toContainText(/Allowed to start.*2099/);
    await tab('Refusals');
    await expect(row('MES-2')).toContainText(/UnableToAccept.*<b>oven<\/b>/);
    await tab('Configuration');
    await expect(row('speed 80')).toContainText('Work Master');
    await tab('Publisher');
    await expect(row('demo.line1')).toContainText('Up to date');
  });

  await test.step('the form keeps what was typed through a refusal', async () => {
    await link('New order');
    await page.getByLabel('Work Master').selectOption('stir');
    await expect(page.getByLabel('speed')).toHaveValue('80');
    await page.getByLabel('speed').fill('72,5');
    await page.getByLabel('Lot number').fill('L-7');
    await page.getByLabel('Order id').fill('MES-1');
    await button(page, 'Store').click();
    await expect(page.getByRole('alert')).toContainText('exists already');
    await expectAccessible(page, 'new-order');
    await page.getByLabel('Order id').fill('RUSH-1');
    await button(page, 'Store').click();
    await expect(phaseState(page)).toHaveText('Not allowed to start');
    await expect(button(page, 'Pause')).toHaveAccessibleDescription(/does not apply/);
    await button(page, 'Reschedule').click();
    await page.getByLabel('Priority').fill('9');
    await button(page, 'Reschedule the order').click();
    await expect(page.getByRole('region', { name: 'Order' })).toContainText(/Priority9.*L-7.*speed72\.5/);
  });

  await test.step('the job and its batch follow each other, and link to each other', async () => {
    await button(page, 'Start').click();
    await expect(phaseState(page)).toHaveText('Running');
    await button(page, 'Pause').click();
    await expect(phaseState(page)).toHaveText('Interrupted · Suspended');
    await button(page, 'Resume').click();
    await expect(phaseState(page)).toHaveText('Running');
    await link('Open the batch');
    await expect(page.getByRole('heading', { name: 'Lot L-7' })).toBeVisible();
    await button(page, 'Hold').click();
    await link('Order RUSH-1');
    await expect(phaseState(page)).toHaveText('Interrupted · Held');
    await expect(button(page, 'Resume')).toHaveAccessibleDescription(/Pause/);
    await confirm('Stop');
    await expect(page.getByRole('region', { name: 'Response' })).toContainText(/mixer-1.*BatchEndStateStopped/);
    await expectAccessible(page, 'job');
  });

  await test.step('the list filters by state, and a response outlives its order', async () => {
    await link('All orders');
    await expect(row('RUSH-1')).toContainText(/Ended · Completed.*Stopped/);
    await expectAccessible(page, 'jobs');
    await page.getByLabel('State').selectOption('Ended');
    await expect(row('MES-1')).toBeHidden();
    await link('RUSH-1');
    await confirm('Clear');
    await expect(page.getByText('has no such order now')).toBeVisible();
    await expect(page.getByRole('region', { name: 'Response' })).toContainText('Stopped');
  });

  await test.step('an operator only watches, on a tablet, and sees the broker go', async () => {
    await page.setViewportSize({ width: 1024, height: 768 });
    await plant.visit(page, 'operator', '/jobs/demo.line1/MES-1');
    await expect(button(page, 'Cancel')).toHaveAccessibleDescription(/signed in as operator/);
    expect((await page.locator('.top-bar').boundingBox())?.height).toBeLessThan(60);
    await link('All orders');
    await tab('Publisher');
    await mes.close();
    await broker.stop();
    await expect(page.getByText('cannot be reached')).toBeVisible();
    await expect(row('demo.line1')).not.toContainText('Up to date');
  });
});
