import Sqlite from 'better-sqlite3';
import { Kysely, SqliteDialect } from 'kysely';
import type { Database } from './schema.ts';
import { databaseFile } from './sqlite.ts';

/** All of `work`'s queries see the database as it was at one moment. They block, so this is for a worker thread. */
export async function readSnapshot<Result>(
  dataFolder: string,
  work: (db: Database) => Promise<Result>,
): Promise<Result> {
  const database = new Sqlite(databaseFile(dataFolder), { readonly: true });
  try {
    database.exec('begin');
    return await work(new Kysely({ dialect: new SqliteDialect({ database }) }));
  } finally {
    database.close();
  }
}
