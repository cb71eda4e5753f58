import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import {
  DummyDriver,
  Kysely,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type CompiledQuery,
  type DatabaseConnection,
  type QueryResult,
} from 'kysely';
import type { Piscina } from 'piscina';
import { messageOf } from '../failure.ts';
import { startWorkers } from '../workers.ts';
import type { Database } from './schema.ts';
import type { ConnectionOptions } from './sqlite-worker.ts';
import { BUG, StoreError, type Store } from './store.ts';
import type { WriteResult } from './writes.ts';

const READERS = 2;

export function databaseFile(dataFolder: string): string {
  return join(dataFolder, 'phaseline.db');
}

function ensureFolder(dataFolder: string): void {
  mkdirSync(dataFolder, { recursive: true, mode: 0o700 });
}

function unusable(dataFolder: string, error: unknown): Error {
  return new Error(`Cannot use the data folder ${dataFolder}: ${messageOf(error)}`);
}

/** Keeps other servers out until the returned function is called, or the process dies in whatever way. */
export function lockDataFolder(dataFolder: string): () => void {
  let lock: Sqlite.Database | undefined;
  try {
    ensureFolder(dataFolder);
    lock = new Sqlite(join(dataFolder, 'server.lock'), { timeout: 0 });
    lock.exec('pragma journal_mode = MEMORY; begin exclusive');
    return lock.close.bind(lock);
  } catch (error) {
    lock?.close();
    const taken = error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY';
    throw unusable(dataFolder, taken ? 'it is already in use by another server' : error);
  }
}

function ask(threads: Piscina, name: 'read' | 'write', task: object): Promise<unknown> {
  return threads.run(task, { name }).catch((error: unknown) => {
    throw error instanceof Error && error.cause === BUG ? error : new StoreError(messageOf(error));
  });
}

/** Has no transactions: each query goes to whichever reader is free. */
class ReaderDriver extends DummyDriver {
  readonly #readers: Piscina;

  constructor(readers: Piscina) {
    super();
    this.#readers = readers;
  }

  override acquireConnection(): Promise<DatabaseConnection> {
    return Promise.resolve({
      executeQuery: async <Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> => ({
        rows: (await ask(this.#readers, 'read', { sql, parameters })) as Row[],
      }),
      streamQuery() {
        throw new Error('Read long results a page at a time');
      },
    });
  }
}

function connections(workerData: ConnectionOptions, maxThreads: number): Piscina {
  // By default, a task that finds no free thread goes to the back of the queue.
  return startWorkers('store/sqlite-worker', { workerData, maxThreads, name: 'read', stricterFIFO: true });
}

/** Creates the database if there is none, and brings it up to date. */
export async function openSqliteStore(dataFolder: string): Promise<Store> {
  const file = databaseFile(dataFolder);
  const writer = connections({ file, readonly: false }, 1);
  const readers = connections({ file, readonly: true }, READERS);
  const reads: Database = new Kysely({
    dialect: {
      createAdapter: () => new SqliteAdapter(),
      createDriver: () => new ReaderDriver(readers),
      createIntrospector: (db) => new SqliteIntrospector(db),
      createQueryCompiler: () => new SqliteQueryCompiler(),
    },
  });
  const store: Store = {
    reads,
    write: (name, ...args) => ask(writer, 'write', { name, args }) as Promise<WriteResult<typeof name>>,
    async close() {
      // The last connection to close folds the WAL into the database file, and only the writer can.
      await readers.close();
      await writer.run(null, { name: 'close' });
      await writer.close();
    },
  };
  try {
    ensureFolder(dataFolder);
    await store.write('migrate');
  } catch (error) {
    await store.close();
    throw unusable(dataFolder, error);
  }
  return store;
}
