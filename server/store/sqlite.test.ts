import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../testing/rig.ts';
import { databaseFile, lockDataFolder, openSqliteStore } from './sqlite.ts';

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
