/** A thread with one connection to the database: the writer, or one of the readers. */
import { workerData } from 'piscina';
import Sqlite from 'better-sqlite3';
import { CompiledQuery, Kysely, SqliteDialect, SqliteDriver, type DatabaseConnection, type Driver } from 'kysely';
import { messageOf } from '../failure.ts';
import type { Database } from './schema.ts';
import { statementCache } from './statement-cache.ts';
import { BUG } from './store.ts';
import { transact, type WriteName } from './writes.ts';

export interface ConnectionOptions {
  file: string;
  readonly: boolean;
}

/** Takes the write lock at once. A transaction that read first would fail, not wait, beside a command-line write. */
class ImmediateDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('begin immediate'));
  }

  /** After some errors, a full disk among them, SQLite has rolled back already, and saying so would hide the cause. */
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    if (connect().inTransaction) await super.rollbackTransaction(connection);
  }
}

let sqlite: Sqlite.Database | undefined;

function connect(): Sqlite.Database {
  if (sqlite) return sqlite;
  const { file, readonly } = workerData as ConnectionOptions;
  sqlite = new Sqlite(file, { readonly });
  if (!readonly) {
    sqlite.pragma('journal_mode = WAL');
    sqlite.pragma('synchronous = FULL');
  }
  return sqlite;
}

const prepare = statementCache((sql): Sqlite.Statement => connect().prepare(sql));

export function close(): void {
  sqlite?.close();
}

const config = { database: { prepare, close } };

class ImmediateDialect extends SqliteDialect {
  override createDriver(): Driver {
    return new ImmediateDriver(config);
  }
}

const db: Database = new Kysely({ dialect: new ImmediateDialect(config) });

/** The driver's own errors arrive in another thread without their message. */
async function withPlainErrors<Result>(work: () => Result): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw new Error(messageOf(error), error instanceof Sqlite.SqliteError ? {} : { cause: BUG });
  }
}

export function write({ name, args }: { name: WriteName; args: unknown[] }): Promise<unknown> {
  return withPlainErrors(() => transact(db, name, args));
}

export function read({ sql, parameters }: { sql: string; parameters: unknown[] }): Promise<unknown[]> {
  return withPlainErrors(() => prepare(sql).all(parameters));
}
