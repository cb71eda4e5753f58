import { button, expect, expectAccessible, signIn, test } from './support/browser.ts';
import { startServer } from './support/server.ts';

test('each role lands on its own page, and a wrong password gets one message', async ({ page, plant }) => {
  await page.goto(plant.server.url);
  await expect(page.getByText('Each demo account has the password')).toBeVisible();
  await signIn(page, 'operator', 'wrong');
  await expect(page.getByRole('alert')).toHaveText([/password/]);
  await expectAccessible(page, 'sign-in');

  for (const [user, path] of Object.entries({
    operator: '/overview',
    supervisor: '/review',
    author: '/library',
  })) {
    await signIn(page, user);
    await expect(page).toHaveURL(`${plant.server.url}${path}`);
    await button(page, 'Sign out').click();
    await expect(page).toHaveURL(/\/login$/);
  }
});

test('an ended session leads back to the page that it was on', async ({ page, plant }) => {
  await plant.visit(page, 'operator', '/start?template=blend-buffer');
  await expect(page.getByLabel('batch_volume')).toBeVisible();
  await page.request.post(`${plant.server.url}/api/v1/logout`);

  await expect(page.getByText('Your session has ended')).toBeVisible();
  await signIn(page, 'operator');
  await expect(page.getByLabel('batch_volume')).toBeVisible();
});

test('a chosen theme outlasts a reload', async ({ page, plant }) => {
  await plant.visit(page, 'operator', '/overview');
  await button(page, 'Use the dark theme').click();
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
});

test('a new server asks for its first admin, and its empty pages say what comes next', async ({ page }) => {
  const server = await startServer({ demo: false });
  await page.goto(server.url);
  await expect(page).toHaveURL(/\/setup$/);
  await page.getByLabel('User name').fill('first');
  await page.getByLabel('Full name').fill('Site Admin');
  await page.getByLabel('Password', { exact: true }).fill('a long enough password');
  await page.getByLabel('Password again').fill('another');
  await button(page, 'Create and sign in').click();
  await expect(page.getByRole('alert')).toContainText('differ');
  await expectAccessible(page, 'setup');
  await page.getByLabel('Password again').fill('a long enough password');
  await button(page, 'Create and sign in').click();
  await expect(page).toHaveURL(/\/overview$/);

  const empty = {
    overview: 'No units yet',
    start: 'There is no phase to start',
    prompts: 'No open prompts',
    alarms: 'No past alarms',
    'control-gaps': 'No control gaps',
    'phases/none': 'There is nothing at this address',
  };
  for (const [path, text] of Object.entries(empty)) {
    await page.goto(`${server.url}/${path}`);
    await expect(page.getByText(text)).toBeVisible();
    await expectAccessible(page, `empty-${path.split('/')[0]}`);
  }
  await server.kill();
});
