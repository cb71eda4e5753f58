import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Client, RECIPES_YAML, RIG_YAML, signedBy } from './support/api-client.ts';
import { button, expect, expectAccessible, test } from './support/browser.ts';
import { phaseline, startServer, temporaryFolder } from './support/server.ts';

const LOT = '=1+1 <script> größe 温度';
const TRUSTED = 'opcua/pki/trusted/certs';

test('a backup taken while a batch runs restores whole, with a control gap, and the trail tells of it', async ({
  plant,
  page,
}) => {
  const { admin, server } = plant;
  await admin.post('/documents', `${RIG_YAML}---\n${RECIPES_YAML}`);
  const batch = await admin.startBatch('fill-and-weigh', 'tank', LOT, { seconds: 300 });
  const witnessed = await admin.start('witness', 'bench');
  await expect.poll(() => admin.promptOf(witnessed)).toBeDefined();
  const prompt = (await admin.promptOf(witnessed)).id;
  await admin.post(`/prompts/${prompt}/answer`, { unit: 'kg', ...signedBy('operator') });
  await expect.poll(async () => (await admin.status(`${batch}.fill`)).sfcStatus.activeSteps[0]?.name).toBe('dwell');
  mkdirSync(join(server.data, TRUSTED), { recursive: true });
  writeFileSync(join(server.data, TRUSTED, 'mes.pem'), 'a certificate');

  const [file, data] = [join(temporaryFolder(), 'plant.backup'), join(temporaryFolder(), 'restored')];
  expect(await phaseline(['backup', file, '--data', server.data])).toMatchObject({ code: 0, stderr: '' });
  expect((await admin.batch(batch)).state).toBe('Running');
  await server.kill();

  await test.step('nothing is overwritten, and a damaged file leaves the folder empty', async () => {
    writeFileSync(`${file}.cut`, readFileSync(file).subarray(0, 50_000));
    const refusals = await Promise.all([
      phaseline(['backup', file, '--data', server.data]),
      phaseline(['restore', file, '--data', server.data]),
      phaseline(['restore', `${file}.cut`, '--data', data]),
    ]);
    expect(refusals).toMatchObject(
      ['exists already', 'is not empty', 'Cannot restore'].map((cause) => ({
        code: 1,
        stderr: expect.stringContaining(cause),
      })),
    );
    expect(existsSync(data) ? readdirSync(data) : []).toEqual([]);
  });

  expect(await phaseline(['restore', file, '--data', data])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('intact'),
  });
  expect(readFileSync(join(data, TRUSTED, 'mes.pem'), 'utf8')).toBe('a certificate');
  plant.server = await startServer({ data });
  const operator = await Client.signIn(plant.server.url, 'operator');
  expect(await operator.items(`/control-gaps?batch=${batch}`)).toMatchObject([{ verdict: 'Hold', steps: ['dwell'] }]);
  await operator.reaches(`${batch}.fill`, 'Held');
  const signedRequests = [
    [`/phases/${batch}.fill/move`, { to: 'shut', reason: 'It is full' }],
    [`/batches/${batch}/commands`, { command: 'Restart', resolve: 'Skip', value: 3 }],
    [`/phases/${witnessed}/commands`, { command: 'Restart', reason: '' }],
    [`/prompts/${prompt}/countersign`, {}],
  ] as const;
  for (const [path, body] of signedRequests)
    expect((await operator.post(path, { ...body, ...signedBy('supervisor') })).body.detail, path).toBeUndefined();
  await operator.get('/audit');

  await plant.visit(page, 'supervisor', '/audit');
  await expect(page.getByText('The hash chains are intact')).toBeVisible();
  await expect(page.getByRole('row', { name: 'Restored this data' })).toBeVisible();
  await expect(page.getByRole('row', { name: LOT }).first()).toContainText(/Demo Supervisor.*Commanded Restart/);
  await expectAccessible(page, 'audit');
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'CSV' }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).toContain(`'${LOT}`);
  await page.getByLabel('Outcome').selectOption('Refused');
  await button(page, 'Show').click();
  await expect(page.locator('tbody tr')).toHaveText([/operator.*GET \/api\/v1\/audit/]);

  new Sqlite(join(data, 'phaseline.db')).exec(`delete from journal where runId = '${batch}' and seq = 3`).close();
  const fault = `Run ${batch}: journal entry 3 is missing`;
  await button(page, 'Check again').click();
  await expect(page.getByRole('alert').filter({ hasText: 'The record has been altered' })).toContainText(fault);
  expect(await phaseline(['verify', '--data', data])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(fault),
  });
});
