import Sqlite from 'better-sqlite3';
import { Client } from './support/api-client.ts';
import { button, expect, expectAccessible, signIn, test } from './support/browser.ts';

test.use({ env: { PHASELINE_ACCOUNTS__IDLE_SIGN_OUT: '15m', PHASELINE_ACCOUNTS__LOCK_AFTER: '2' } });

test('an admin lets a person and a program in, and the person is signed out when idle @thorough', async ({
  page,
  plant,
}) => {
  const { url, data } = plant.server;
  const dialog = page.getByRole('dialog');
  const row = page.getByRole('row', { name: /^night/ });
  const typeTwice = async (label: string, password: string): Promise<void> => {
    await page.getByLabel(label, { exact: true }).fill(password);
    await page.getByLabel(`${label} again`).fill(password);
  };
  const idleFor = (minutes: number): void => {
    const db = new Sqlite(`${data}/phaseline.db`);
    const activeAt = new Date(Date.now() - minutes * 60_000).toISOString();
    db.prepare(`update sessions set "activeAt" = ? where account = 'night'`).run(activeAt);
    db.close();
  };

  await plant.visit(page, 'admin', '/admin');
  await button(page, 'Add a user').click();
  await dialog.getByLabel('User name').fill('Night');
  await dialog.getByLabel('Full name').fill('<script> größe 温度');
  await typeTwice('Password', 'first password');
  await button(dialog, 'Add').click();
  await expect(row).toContainText('<script> größe 温度');

  for (const password of ['one', 'two']) await new Client(url).post('/login', { user: 'night', password });
  await button(page, 'Edit: admin').click();
  await dialog.getByLabel('Role').selectOption('viewer');
  await button(dialog, 'Save').click();
  await expect(dialog.getByRole('alert')).toContainText('last admin');
  await button(dialog, 'Cancel').click();
  await expect(row).toContainText('Locked until');

  await button(page, 'Make a token').click();
  await dialog.getByLabel('Name').fill('mes');
  await button(dialog, 'Make').click();
  const socket = new Client(url, { authorization: `Bearer ${await page.getByText(/^pl_/).textContent()}` }).connect();
  await expect.poll(() => socket.connected).toBe(true);
  await expectAccessible(page, 'admin');
  await button(page, 'Revoke: mes').click();
  await button(dialog, 'Revoke').click();
  await expect.poll(() => socket.connected).toBe(false);
  await button(page, 'Unlock: night').click();
  await button(dialog, 'Unlock').click();
  await expect(row).toContainText('Enabled');

  await button(page, 'Sign out').click();
  await signIn(page, 'night', 'first password');
  await page.getByRole('link', { name: /größe/ }).click();
  await expect(page.getByText('signed out after 15 min')).toBeVisible();
  await page.getByLabel('Current password').fill('first password');
  await typeTwice('New password', 'my own password');
  await expectAccessible(page, 'account');
  await button(page, 'Change password').click();
  await expect(page.getByText('Your password has been changed')).toBeVisible();

  // The last click is reported a moment later, and makes the session young again.
  const warning = page.getByText('You will be signed out');
  await expect(async () => {
    idleFor(14);
    await expect(warning).toBeVisible({ timeout: 7_000 });
  }).toPass();
  await page.keyboard.press('Shift');
  await expect(warning).toBeHidden();
  idleFor(15);
  await expect(page.getByText('this screen shows no alarms')).toBeVisible();
  await signIn(page, 'night', 'my own password');
  await expect(page.getByRole('heading', { name: 'Your account' })).toBeVisible();
});
