import { writeFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { verifyChains } from '../records/verify.ts';
import { temporaryFolder } from '../testing/rig.ts';
import { databaseFile, lockDataFolder, openSqliteStore } from './sqlite.ts';

test('a database from a newer release is refused', async () => {
  const folder = temporaryFolder();
  await (await openSqliteStore(folder)).close();
  new Sqlite(databaseFile(folder)).exec('insert into schemaVersions values (1000)').close();
  await expect(openSqliteStore(folder)).rejects.toThrow('newer release');
});

test('a file that is no database is refused, with the cause', async () => {
  const folder = temporaryFolder();
  writeFileSync(databaseFile(folder), 'Not what it seems. '.repeat(20));
  await expect(openSqliteStore(folder)).rejects.toThrow('not a database');
});

test('a data folder is locked until it is let go', () => {
  const folder = temporaryFolder();
  const unlock = lockDataFolder(folder);
  expect(() => lockDataFolder(folder)).toThrow('in use by another server');
  unlock();
  lockDataFolder(folder)();
});

test('two writers share one site chain, and a write that fails leaves nothing', async () => {
  const folder = temporaryFolder();
  const stores = await Promise.all([openSqliteStore(folder), openSqliteStore(folder)]);
  for (const store of stores) onTestFinished(() => store.close());
  const entry = { at: '', actor: 'operator', type: 'logout' } as const;
  await Promise.all(stores.flatMap((store) => Array.from({ length: 25 }, () => store.write('audit', entry))));

  const row = {
    kind: 'Unit',
    name: 'a',
    version: 1,
    description: '',
    author: '',
    createdAt: '',
    text: '',
    document: '',
  } as const;
  await expect(stores[0].write('addVersions', [row, row], undefined)).rejects.toThrow('UNIQUE');
  expect(await verifyChains(stores[1].reads)).toMatchObject({ faults: [], siteEntries: 50 });
});
