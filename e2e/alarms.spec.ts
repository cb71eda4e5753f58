import { join } from 'node:path';
import type { Page } from '@playwright/test';
import Sqlite from 'better-sqlite3';
import { Client } from './support/api-client.ts';
import { button, expect, expectAccessible, test, type Plant } from './support/browser.ts';
import { phaseline } from './support/server.ts';

const FLOOD = 1_200;

/** Gives a real alarm older companions, `Valve 1 is stuck` being the oldest. Raising them one by one would take minutes. */
function flood({ server }: Plant): void {
  const db = new Sqlite(join(server.data, 'phaseline.db'));
  db.exec(`
    with recursive n(i) as (select 1 union all select i + 1 from n where i < ${FLOOD})
    insert into alarms (id, runId, position, number, kind, text, raisedAt)
    select 'flood-' || i, runId, printf('0%05d', i), 1000 + i, 'step-overdue', 'Valve ' || i || ' is stuck', raisedAt
    from n, (select * from alarms limit 1)`);
  db.close();
}

async function raise(plant: Plant): Promise<string> {
  const id = await plant.run({ actionST: 'zero := 0; x := 1 / zero;' });
  await plant.admin.reaches(id, 'Held');
  return id;
}

/** Counts the tones that the page plays. */
async function listen(page: Page): Promise<() => Promise<number>> {
  await page.addInitScript(`
    window.tones = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { window.tones++; start.call(this, when); };`);
  return () => page.evaluate<number>('window.tones');
}

test('an operator works through a flood of alarms, and a power cut undoes none of it @thorough', async ({
  page,
  plant,
}) => {
  await raise(plant);
  flood(plant);
  const tones = await listen(page);
  await plant.visit(page, 'operator', '/alarms');
  const banner = page.getByRole('region', { name: 'Alarm banner' });
  const open = page.getByRole('region', { name: 'Open', exact: true });
  const shelf = page.getByRole('region', { name: 'Shelved' });
  const row = (text: string) => open.getByRole('row').filter({ hasText: text });
  const dialog = page.getByRole('dialog');

  await expect(banner).toContainText('1201 open, 1201 unacknowledged');
  await expect(open.getByRole('table')).toHaveAttribute('aria-rowcount', '1202');
  await expect(row('action-fault')).toBeVisible();
  expect(await open.getByRole('row').count()).toBeLessThan(40);

  await page.getByRole('heading', { name: 'Alarms' }).click();
  await expect.poll(tones).toBeGreaterThan(0);
  await button(banner, 'Mute alarms').click();

  await row('action-fault').hover();
  await expect(async () => {
    await page.mouse.wheel(0, 200_000);
    await expect(row('Valve 1 is stuck')).toBeInViewport({ timeout: 500 });
  }).toPass();
  await button(row('Valve 1 is stuck'), 'Acknowledge').click();
  await expect(row('Valve 1 is stuck')).toContainText('Acknowledged by operator');

  await button(row('Valve 2 is stuck'), 'Shelve').click();
  await dialog.getByLabel('Reason').fill('<b>Fitter</b> is on the way');
  await button(dialog, 'Shelve').click();
  await expect(shelf).toContainText(/Valve 2 is stuck.*Shelved by operator until .*: <b>Fitter<\/b> is on the way/);

  await plant.restart();
  await page.reload();
  await expect(banner).toContainText('1200 open, 1199 unacknowledged, 1 shelved');
  await expect(shelf).toContainText('Valve 2 is stuck');
  await expect(button(banner, 'Unmute')).toBeVisible();
  await expectAccessible(page, 'alarm-flood');
  await open.getByRole('searchbox').fill('VALVE 1199');
  await expect(open.getByRole('row')).toHaveText([/Priority/, /Valve 1199 is stuck.*Unacknowledged/]);
  await open.getByRole('searchbox').clear();
  expect(await tones()).toBe(0);

  await button(open, 'Acknowledge all 1199').click();
  await button(dialog, 'Acknowledge').click();
  await expect(banner).toContainText('1200 open, 0 unacknowledged, 1 shelved');
  await button(shelf, 'Unshelve').click();
  await expect(banner).toContainText(/Valve 2 is stuck.*1201 open, 1 unacknowledged/);
});

test('acknowledging and shelving outlast kill -9, and a wrong request says why and changes nothing', async ({
  plant,
}) => {
  const phase = await raise(plant);
  flood(plant);
  const operator = await Client.signIn(plant.server.url, 'operator');
  const author = await Client.signIn(plant.server.url, 'author');
  const shelving = { seconds: 600, reason: 'Known' };
  const refusals: [Client, string, object, number, string][] = [
    [operator, 'flood-1/shelve', { seconds: 600, reason: ' ' }, 422, 'must say why'],
    [operator, 'flood-1/shelve', { seconds: 86_401, reason: 'Known' }, 422, 'limit of 86400 seconds'],
    [operator, 'nothing/shelve', shelving, 404, 'no alarm nothing'],
    [operator, 'acknowledge', { ids: ['flood-1', 'nothing'] }, 404, 'no alarm nothing'],
    [author, 'flood-1/shelve', shelving, 403, 'operator'],
  ];
  for (const [client, path, body, status, cause] of refusals) {
    expect((await client.post(`/alarms/${path}`, body)).body).toMatchObject({
      status,
      detail: expect.stringContaining(cause),
    });
  }
  const { shelved } = (await operator.post('/alarms/flood-2/shelve', shelving)).body;
  expect(shelved).toMatchObject({ by: 'operator', reason: 'Known' });
  expect((await operator.post('/alarms/acknowledge', { ids: ['flood-3', 'flood-4'] })).body.acknowledged).toBe(2);

  await plant.restart();
  expect(await operator.items('/alarms?after=000005')).toMatchObject([
    { id: 'flood-4', acknowledgedBy: 'operator', shelved: null },
    { id: 'flood-3', acknowledgedBy: 'operator', shelved: null },
    { id: 'flood-2', acknowledgedBy: null, shelved },
    { id: 'flood-1', acknowledgedBy: null, shelved: null },
  ]);

  await operator.command(phase, 'Stop');
  await operator.reaches(phase, 'Stopped');
  const [real] = await operator.items('/alarms?limit=1');
  await operator.post(`/alarms/${real.id}/acknowledge`);
  expect((await operator.post(`/alarms/${real.id}/shelve`, shelving)).body).toMatchObject({
    status: 409,
    code: 'alarm-closed',
  });
  expect((await phaseline(['verify', '--data', plant.server.data])).code).toBe(0);
});
