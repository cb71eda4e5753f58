import { Client, signedBy } from './support/api-client.ts';
import { button, expect, expectAccessible, phaseState, sign, test } from './support/browser.ts';

const TABLET = { width: 1024, height: 768 };
/** The equipment is simulated in real time. */
const PROCESS = { timeout: 150_000 };

test.use({ viewport: TABLET, hasTouch: true });

test('the demo batch runs to Complete on a tablet, through a Hold, while a second waits for the mixer', async ({
  page,
  plant,
}) => {
  test.setTimeout(360_000);
  const link = (name: string | RegExp) => page.getByRole('link', { name });
  const region = (name: string) => page.getByRole('region', { name, exact: true });
  const tree = page.getByRole('navigation', { name: 'Elements' });
  const heading = region('Element').getByRole('heading').first();
  const look = async (name: string): Promise<void> => {
    await expectAccessible(page, name);
    await page.setViewportSize(TABLET);
  };

  await test.step('the form wants a lot number, and lists what a unit lacks', async () => {
    await plant.visit(page, 'operator', '/overview');
    await link('Start a batch').tap();
    await button(page, 'Start on mixer-1').tap();
    await expect(page.getByRole('alert')).toHaveText('Enter the lot number.');
    await expect(page.getByLabel('Lot number')).toBeFocused();
    await page.getByLabel('Lot number').fill('A-1');
    await page.getByLabel('buffer_volume').fill('200');
    await page.getByLabel('concentrate').fill('10');
    await page.getByLabel('mix_time').fill('1');
    await page.getByLabel('reaction_temperature').fill('30');
    await page.getByLabel('reaction_time').fill('1,5');
    await look('start-batch');
    await page.getByRole('radio', { name: /reactor-1.*Does not fit/ }).tap();
    await expect(page.getByText('no role "dosing"')).toBeVisible();
    await button(page, 'Start on reactor-1').tap();
    await expect(page.getByRole('alert')).toContainText(/has not started.*"dosing".*"water"/);
    await page.getByRole('radio', { name: /mixer-1/ }).tap();
    await button(page, 'Start on mixer-1').tap();
    await expect(page.getByText('Is the concentrate drum connected?').first()).toBeVisible();
    await look('batch-phase');
  });
  const id = page.url().split('/').at(-1);

  await test.step('a second batch waits, and every page says for whom', async () => {
    await link('Batches').tap();
    await link('Start a batch').tap();
    await page.getByLabel('Lot number').fill('A-2');
    await page.getByRole('radio', { name: /mixer-1 · in use by Lot A-1/ }).tap();
    await button(page, 'Start on mixer-1').tap();
    await expect(phaseState(page)).toHaveText('Waiting');
    await expect(page.getByText('mixer-1 is in use by Lot A-1')).toBeVisible();

    await link('Overview').tap();
    await expect(region('mixer-1')).toContainText(/Running.*Lot A-1.*Next.*Lot A-2/);
    await look('overview-batches');
    await region('Needs a person')
      .getByRole('link', { name: /Lot A-1.*drum/ })
      .tap();
  });

  await test.step('a Hold shows at every level, and the unit stays with the batch', async () => {
    await button(page, 'Hold').tap();
    await expect(phaseState(page)).toHaveText('Held');
    await tree.getByRole('button', { name: /^buffered-product/ }).tap();
    await expect(page.locator('[data-step="buffer"]')).toHaveAttribute('data-state', 'active');
    await expect(region('Parameters')).toContainText(/reaction_time1.5 s/);
    const lab = await Client.withToken(plant.server, 'system');
    await lab.post('/results', { batch: id, name: 'assay', value: 99.5, unit: '%' });
    await expect(region('Results')).toContainText('99.5 %, kept until awaited');
    await look('batch-recipe');
    await button(page, 'Open buffer').tap();
    await expect(page).toHaveURL(/\/buffer$/);
    await expect(page.locator('[data-step="charge"]')).toHaveAttribute('data-state', 'active');
    await expect(tree.getByRole('button', { name: /^Prepare the buffer/ })).toContainText('Held');
    expect((await plant.admin.get('/units/mixer-1')).body).toMatchObject({ owner: { id }, queue: [{ lotId: 'A-2' }] });
    await button(page, 'Restart').tap();
    await button(page, 'Follow the batch').tap();
    await expect(phaseState(page)).toHaveText('Running');
    await button(region('Element'), 'Acknowledge').tap();
    await sign(page);
    await expect(page.getByRole('dialog')).toBeHidden();
  });

  await test.step('the page follows it into the reactor, where a second person countersigns', async () => {
    await expect(heading).toHaveText('Sample, and wait for the assay', PROCESS);
    await expect(page.getByText('Has reactor-1')).toBeVisible();
    for (const [prompt, answer] of [
      [/Scan the label/, 'S-17'],
      [/Net mass/, '100'],
    ] as const) {
      await expect(region('Now')).toContainText(prompt);
      await region('Now').getByRole('textbox').fill(answer);
      await region('Now').getByRole('textbox').press('Enter');
      await sign(page);
      await expect(page.getByRole('dialog')).toBeHidden();
    }
    await button(page, 'Countersign').tap();
    await page.getByLabel('User name').fill('supervisor');
    await sign(page);
    await expect(page.getByRole('dialog')).toBeHidden();
  });

  await test.step('it doses from the result that was kept, and completes', async () => {
    await expect(phaseState(page)).toHaveText('Complete', PROCESS);
    await expect(region('Outputs')).toContainText('product/finish/test/sample.assay99.5 %');
    await expect(page.locator('[data-step="product"]')).toHaveAttribute('data-state', 'completed');
    await link('Batches').tap();
    await expect(page.getByRole('row')).toContainText([/Lot/, /A-2.*Running/, /A-1.*Complete/]);
    await look('batches');
  });
});

test('the page stays with an operator whose prompt another answers, though the batch goes on', async ({
  page,
  plant,
}) => {
  const steps = [{ name: 'ask', actionST: "ok := PROMPT('Lid shut?');" }];
  await plant.add('PhaseTemplate', 'check', { actionChart: { initialStep: 'ask', steps } });
  const checks = ['first', 'second'].map((name) => ({ name, templateRef: { kind: 'PhaseTemplate', name: 'check' } }));
  await plant.add('Recipe', 'checks', {
    procedure: { initialStep: 'first', steps: checks, transitions: [{ from: 'first', to: 'second' }] },
  });
  const { body: batch } = await plant.admin.post('/batches', { recipe: 'checks', unit: 'mixer-1', lotId: 'B-1' });
  await plant.visit(page, 'operator', `/batches/${batch.id}`);
  await button(page, 'Start').tap();
  await button(page, 'Acknowledge').tap();

  const prompt = await plant.admin.promptOf(`${batch.id}.first`);
  await plant.admin.post(`/prompts/${encodeURIComponent(prompt.id)}/answer`, { value: true, ...signedBy('admin') });
  await expect(page.getByText('1 of 2 phases done')).toBeVisible();
  await expect(page.getByText(/answered first/)).toBeVisible();
  await button(page, 'Go to the phase').tap();
  await expect(page.getByRole('heading', { name: 'second', exact: true })).toBeVisible();
});
