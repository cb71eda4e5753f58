/** A backup is one SQLite file: the database at one moment, with the data folder's certificates in a table of their own. */
import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import Sqlite from 'better-sqlite3';
import { messageOf } from '../failure.ts';
import { pkiFolder } from '../jobs/opcua/trust-list.ts';
import { commitFile, copyToPostgres, copyToSqlite, inSqliteFile } from '../store/copy.ts';
import type { Place } from '../store/place.ts';
import type { Act } from '../store/site-writes.ts';
import { readSnapshot } from '../store/snapshot.ts';
import { databaseFile, lockDataFolder, openSqliteStore } from '../store/sqlite.ts';
import type { Store } from '../store/store.ts';

/** It holds password hashes and a private key. */
const OWNER_ONLY = 0o600;

interface KeptFile {
  /** Below the certificates' folder, with forward slashes. */
  path: string;
  content: Buffer;
}

function withDatabase<Result>(file: string, work: (sqlite: Sqlite.Database) => Result): Result {
  const sqlite = new Sqlite(file, { fileMustExist: true });
  try {
    return work(sqlite);
  } finally {
    sqlite.close();
  }
}

function certificateFiles(dataFolder: string): KeptFile[] {
  const folder = pkiFolder(dataFolder);
  if (!fs.existsSync(folder)) return [];
  return fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .map((file) => ({ path: relative(folder, file).replaceAll(sep, '/'), content: fs.readFileSync(file) }));
}

function keepFiles(sqlite: Sqlite.Database, files: KeptFile[]): void {
  sqlite.exec('begin; create table "backupFiles" (path text primary key, content blob not null)');
  for (const file of files) sqlite.prepare('insert into "backupFiles" values (:path, :content)').run(file);
  sqlite.exec('commit');
}

async function copyOut(place: Place, file: string): Promise<void> {
  if (!place.databaseUrl)
    return void withDatabase(databaseFile(place.data), (sqlite) => sqlite.prepare('vacuum into ?').run(file));
  await inSqliteFile(file, async (sqlite) => {
    await readSnapshot(place, (postgres) => copyToSqlite(postgres, sqlite));
    await commitFile(sqlite);
  });
}

/** A server may be writing meanwhile. The file appears whole, or not at all. */
export async function backUp(store: Store, place: Place, file: string, act: Act): Promise<void> {
  const present = fs.statSync(file, { throwIfNoEntry: false });
  if (present?.isDirectory()) throw new Error(`${file} is a folder. Name the file to write`);
  if (present && (present.size > 0 || !present.isFile()))
    throw new Error(`${file} exists already, and a backup replaces nothing. Choose another name`);
  const partial = `${resolve(file)}.${randomUUID()}.partial`;
  try {
    fs.mkdirSync(dirname(partial), { recursive: true });
    fs.writeFileSync(partial, '', { mode: OWNER_ONLY });
    await store.write('audit', { ...act, type: 'backup', file: resolve(file) });
    await copyOut(place, partial);
    withDatabase(partial, (sqlite) => keepFiles(sqlite, certificateFiles(place.data)));
    fs.renameSync(partial, file);
  } catch (cause) {
    if (fs.existsSync(partial)) fs.rmSync(partial);
    throw new Error(`Cannot write the backup ${file}: ${messageOf(cause)}`, { cause });
  }
}

function takeFiles(sqlite: Sqlite.Database): KeptFile[] {
  const soundness = sqlite.pragma('integrity_check(1)', { simple: true });
  if (soundness !== 'ok') throw new Error('it is damaged');
  if (!sqlite.prepare(`select 1 from sqlite_schema where name = 'backupFiles'`).get())
    throw new Error('it is not a file that phaseline backup wrote');
  const files = sqlite.prepare<[], KeptFile>('select path, content from "backupFiles"').all();
  sqlite.exec('drop table "backupFiles"');
  return files;
}

async function unpack(file: string, folder: string, act: Act): Promise<void> {
  fs.copyFileSync(file, databaseFile(folder));
  fs.chmodSync(databaseFile(folder), OWNER_ONLY);
  for (const { path, content } of withDatabase(databaseFile(folder), takeFiles)) {
    const target = join(pkiFolder(folder), path);
    if (!target.startsWith(pkiFolder(folder) + sep)) throw new Error('it names a file outside the data folder');
    fs.mkdirSync(dirname(target), { recursive: true });
    fs.writeFileSync(target, content, { mode: OWNER_ONLY, flush: true });
  }
  const store = await openSqliteStore(folder);
  await store.write('markRestored', resolve(file), act).finally(() => store.close());
}

async function copyIn(folder: string, url: string): Promise<void> {
  const { writePostgresAlone } = await import('../store/postgres.ts');
  await inSqliteFile(databaseFile(folder), (sqlite) => writePostgresAlone(url, (db) => copyToPostgres(sqlite, db)));
}

/** The database appears in one step, so that a restore that is cut short leaves none for a server to run. */
export async function restoreInto({ data: dataFolder, databaseUrl }: Place, file: string, act: Act): Promise<void> {
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) throw new Error(`There is no file ${file}`);
  const contents = (): string[] => fs.readdirSync(dataFolder).filter((name) => name !== 'lost+found');
  if (fs.existsSync(dataFolder) && contents().length > 0)
    throw new Error(`${dataFolder} is not empty. Restore into a new or empty folder`);
  const unlock = lockDataFolder(dataFolder);
  const lockFiles = contents();
  const staging = fs.mkdtempSync(join(dataFolder, 'restoring-'));
  try {
    await unpack(file, staging, act);
    if (databaseUrl) await copyIn(staging, databaseUrl);
    const certificates = dirname(pkiFolder(staging));
    if (fs.existsSync(certificates)) fs.renameSync(certificates, dirname(pkiFolder(dataFolder)));
    if (!databaseUrl) fs.renameSync(databaseFile(staging), databaseFile(dataFolder));
  } catch (cause) {
    throw new Error(`Cannot restore ${file}: ${messageOf(cause)}`, { cause });
  } finally {
    fs.rmSync(staging, { recursive: true });
    unlock();
    // A restore that failed can then be tried again.
    if (!fs.existsSync(databaseFile(dataFolder))) for (const name of lockFiles) fs.rmSync(join(dataFolder, name));
  }
}
