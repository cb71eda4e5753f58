import { button, expect, phaseState, test } from './support/browser.ts';

test.use({ viewport: { width: 1024, height: 768 }, hasTouch: true });

test('Abort, pressed while the tablet is offline, is never sent, and the pages catch up', async ({ page, plant }) => {
  const { body: batch } = await plant.admin.post('/batches', {
    recipe: 'buffered-product',
    unit: 'mixer-1',
    lotId: 'A-1',
  });
  const command = (name: string) => plant.admin.post(`/batches/${batch.id}/commands`, { command: name });
  await command('Start');
  await plant.visit(page, 'operator', `/batches/${batch.id}`);
  await expect(phaseState(page)).toHaveText('Running');
  const writes: string[] = [];
  page.on('request', (request) => request.method() === 'POST' && writes.push(request.url()));

  await test.step('the network goes while the question is open', async () => {
    await button(page, 'Abort').tap();
    await page.context().setOffline(true);
    // Whether or not the page has noticed yet.
    await button(page, 'Abort the batch').tap({ force: true });
    await expect(page.getByText('Connection lost')).toBeVisible();
    await expect(button(page, 'Abort the batch')).toBeDisabled();
    await button(page, 'Cancel').tap();
  });

  await test.step('what is shown is marked stale, and Abort says why it cannot be used', async () => {
    await expect(phaseState(page).getByText('Running')).toHaveCSS('text-decoration-line', 'line-through');
    await button(page, 'Abort').tap({ force: true });
    await expect(page.getByRole('tooltip')).toHaveText('There is no connection to the server.');
    await expect(page.getByRole('dialog')).toBeHidden();
  });

  await test.step('a page opened meanwhile does not pass for an empty plant', async () => {
    for (const name of ['Prompts', 'Overview']) {
      await page.getByRole('link', { name }).tap();
      await expect(page.getByRole('heading', { name })).toBeVisible();
      await expect(page.getByText('Nothing is known about')).toBeVisible();
    }
  });

  await command('Hold');
  await page.context().setOffline(false);
  await expect(page.getByRole('region', { name: 'Running batches' })).toContainText(/Held.*Lot A-1/);
  await expect(page.getByText('Connection lost')).toBeHidden();
  expect(writes).toEqual([]);
  expect((await plant.admin.get(`/batches/${batch.id}`)).body.status.state).toBe('Held');
});
