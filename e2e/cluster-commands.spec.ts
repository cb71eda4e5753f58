import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import Sqlite from 'better-sqlite3';
import { Client, RECIPES_YAML, RIG_YAML } from './support/api-client.ts';
import { createDatabase, query } from './support/postgres.ts';
import { copyOfDemo, launchServer, phaseline, temporaryFolder } from './support/server.ts';

const TRUSTED = 'opcua/pki/trusted/certs';

const refusal = (cause: string) => ({ code: 1, stderr: expect.stringContaining(cause) });
const intact = { code: 0, stdout: expect.stringContaining('The chains are intact') };

test('a site moves to PostgreSQL with a batch running, and its backup restores into either database @thorough', async () => {
  // It starts over a dozen processes.
  test.slow();
  const [data, url, other] = [copyOfDemo(), await createDatabase(), await createDatabase()];
  const move = (from: string, to: string) => phaseline(['move', '--data', from, '--database-url', to]);
  const alone = await launchServer({ data }).running;
  let admin = await Client.signIn(alone.url, 'admin');
  await admin.post('/documents', `${RIG_YAML}---\n${RECIPES_YAML}`);
  const batch = await admin.startBatch('fill-and-weigh', 'tank', 'größe 温度', { seconds: 300 });
  const step = async () => (await admin.status(`${batch}.fill`)).sfcStatus.activeSteps[0]?.name;
  await expect.poll(step).toBe('dwell');
  mkdirSync(join(data, TRUSTED), { recursive: true });
  writeFileSync(join(data, TRUSTED, 'mes.pem'), 'a certificate');

  expect(await move(data, url)).toMatchObject(refusal('in use by another server'));
  await alone.stop();
  const moved = await move(data, url);
  expect(moved).toMatchObject(intact);
  const anchor = /Anchor: (\w+)/.exec(moved.stdout)?.[1] ?? '';
  const env = { PHASELINE_DATABASE_URL: url };
  const node = await launchServer({ data, env }).running;
  admin = await Client.signIn(node.url, 'admin');
  expect([(await admin.batch(batch)).state, await step()]).toEqual(['Running', 'dwell']);
  expect((await admin.get(`/audit/chains?anchor=${anchor}`)).body.faults).toEqual([]);
  expect(await admin.items('/audit?area=system')).toMatchObject([{ type: 'move' }]);
  expect((await admin.get(`/batches/${batch}/record`)).status).toBe(200);

  const [file, config] = [join(temporaryFolder(), 'plant.backup'), join(temporaryFolder(), 'site.yaml')];
  writeFileSync(config, `databaseUrl: ${url}`);
  expect(
    await Promise.all([
      phaseline(['serve', '--data', data, '--port', '0']),
      move(copyOfDemo(), url),
      phaseline(['user', 'list', '--database-url', other]),
      phaseline(['token', 'create', 'mes', '--role', 'system', '--config', config]),
    ]),
  ).toMatchObject([
    refusal('was moved to PostgreSQL'),
    refusal('in use by a site already'),
    refusal('There is no Phaseline data in the database'),
    { code: 0 },
  ]);
  expect(await move(data, other)).toMatchObject(refusal('it was moved to the database'));
  expect(await phaseline(['backup', file, '--data', data], { env })).toMatchObject({ code: 0, stderr: '' });
  await node.kill();

  const [folder, certificates] = [temporaryFolder(), temporaryFolder()];
  expect(
    await Promise.all([
      phaseline(['restore', file, '--data', temporaryFolder()], { env }),
      phaseline(['restore', file, '--data', folder]),
      phaseline(['restore', file, '--data', certificates, '--database-url', other]),
    ]),
  ).toMatchObject([refusal('in use by a site already'), intact, intact]);
  expect(readFileSync(join(certificates, TRUSTED, 'mes.pem'), 'utf8')).toBe('a certificate');
  expect(await query(other, 'select name from tokens')).toEqual([{ name: 'mes' }]);
  const restored = await launchServer({ data: certificates, env: { PHASELINE_DATABASE_URL: other } }).running;
  admin = await Client.signIn(restored.url, 'admin');
  await expect.poll(() => admin.items(`/control-gaps?batch=${batch}`)).toMatchObject([{ verdict: 'Hold' }]);
  await restored.kill();

  new Sqlite(join(folder, 'phaseline.db')).exec(`delete from journal where runId = '${batch}' and seq = 3`).close();
  expect(await move(folder, await createDatabase())).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^Moved .*journal entry 3 is missing/s),
  });
});
