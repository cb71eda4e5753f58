import Sqlite from 'better-sqlite3';
import { Kysely, SqliteDialect } from 'kysely';
import type { Place } from './place.ts';
import type { Database } from './schema.ts';
import { databaseFile } from './sqlite.ts';

/** All of `work`'s queries see the database as it was at one moment. On SQLite they block, so this is for a worker thread. */
export async function readSnapshot<Result>(
  { data, databaseUrl }: Place,
  work: (db: Database) => Promise<Result>,
): Promise<Result> {
  if (databaseUrl) return (await import('./postgres.ts')).readPostgresSnapshot(databaseUrl, work);
  const database = new Sqlite(databaseFile(data), { readonly: true });
  try {
    database.exec('begin');
    return await work(new Kysely({ dialect: new SqliteDialect({ database }) }));
  } finally {
    database.close();
  }
}
