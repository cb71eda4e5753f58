/** The store of a cluster. One advisory lock orders the writes of all nodes, as SQLite's write lock does on one machine. */
import { sql } from 'kysely';
import { messageOf } from '../failure.ts';
import { migrate } from './migrations.ts';
import { nameOfDatabase } from './place.ts';
import { Connections, Unreachable, type Purpose } from './postgres/connections.ts';
import { databaseOn } from './postgres/dialect.ts';
import type { Database } from './schema.ts';
import type { Store } from './store.ts';
import { isShared, transact, type WriteName, type WriteResult } from './writes.ts';

/** Any number that no other program uses in the same database. */
export const WRITE_LOCK = 0x70_68_61_73;
/** How long a node may keep the others waiting while it says nothing. */
const IDLE_MS = 3_000;

/** At this level each statement after the lock sees all that was committed before it. */
const BEGIN = 'begin isolation level read committed';
const BEGIN_ALONE = `${BEGIN}; select pg_advisory_xact_lock(${WRITE_LOCK})`;
const BEGIN_SHARED = `${BEGIN}; select pg_advisory_xact_lock_shared(${WRITE_LOCK})`;

const WRITING: Purpose = {
  connections: 1,
  statementMs: 8_000,
  idleMs: IDLE_MS,
  prepares: true,
  // A plan that was prepared while a table was small would go on reading all of it as it grows.
  settings: { enable_seqscan: 'off', enable_hashjoin: 'off', enable_mergejoin: 'off', random_page_cost: '1.1' },
};
const READING: Purpose = {
  connections: 4,
  statementMs: 60_000,
  idleMs: 0,
  settings: { default_transaction_read_only: 'on' },
};
const UNHURRIED: Purpose = { connections: 1, statementMs: 0, idleMs: 0, prepares: true };

/** The server's own time-out misses a node that froze halfway through sending a statement, or reading its result. */
const END_SILENT_HOLDERS = sql`
  select pg_terminate_backend(pid) from pg_locks join pg_stat_activity using (pid)
  where locktype = 'advisory' and classid = 0 and objid = ${WRITE_LOCK} and granted
    and datname = current_database() and usename = session_user and wait_event in ('ClientRead', 'ClientWrite')
    and state_change < now() - ${IDLE_MS} * interval '1 millisecond'`;

async function inTransaction<Result>(
  url: string,
  purpose: Purpose,
  opening: string,
  work: (db: Database) => Promise<Result>,
): Promise<Result> {
  const connections = Object.assign(new Connections(url, purpose), { opening });
  try {
    return await databaseOn(connections).transaction().execute(work);
  } finally {
    await connections.destroy();
  }
}

export function readPostgresSnapshot<Result>(url: string, work: (db: Database) => Promise<Result>): Promise<Result> {
  return inTransaction(url, READING, 'begin isolation level repeatable read', work);
}

/** One transaction that may take any time, and keeps every other writer out. */
export function writePostgresAlone<Result>(url: string, work: (db: Database) => Promise<Result>): Promise<Result> {
  return inTransaction(url, UNHURRIED, BEGIN_ALONE, async (db) => {
    const { rows } = await sql<{ server_encoding: string }>`show server_encoding`.execute(db);
    const encoding = rows[0]?.server_encoding;
    if (encoding !== 'UTF8') throw new Error(`its encoding is ${encoding}, and must be UTF8`);
    return work(db);
  });
}

function unusable(url: string): (error: unknown) => never {
  const name = nameOfDatabase(url);
  return (error) => {
    throw new Error(`Cannot use ${name}: ${messageOf(error)}`);
  };
}

export async function hasPostgresStore(url: string): Promise<boolean> {
  const refuse = unusable(url);
  const found = sql`select 1 where to_regclass('"schemaVersions"') is not null`;
  return (await readPostgresSnapshot(url, (db) => found.execute(db)).catch(refuse)).rows.length > 0;
}

/** Makes the tables if there are none, and brings them up to date. */
export async function openPostgresStore(url: string): Promise<Store> {
  const refuse = unusable(url);
  await writePostgresAlone(url, migrate).catch(refuse);
  const [writer, readers] = [new Connections(url, WRITING), new Connections(url, READING)];
  const [writes, reads] = [databaseOn(writer), databaseOn(readers)];
  let last: Promise<unknown> = Promise.resolve();
  let outage: Unreachable | undefined;

  async function write(name: WriteName, args: unknown[], outageWhenAsked: Unreachable | undefined): Promise<unknown> {
    if (outage !== outageWhenAsked) throw outage;
    writer.opening = isShared(name, args) ? BEGIN_SHARED : BEGIN_ALONE;
    const watch = setInterval(() => void END_SILENT_HOLDERS.execute(reads).catch(() => {}), IDLE_MS / 3);
    try {
      return await transact(writes, name, args);
    } catch (error) {
      if (error instanceof Unreachable) {
        outage = error;
        // Reads may take long, so by themselves they would be slow to notice.
        readers.hangUp();
      }
      throw error;
    } finally {
      clearInterval(watch);
    }
  }

  return {
    reads,
    write(name, ...args) {
      const outageWhenAsked = outage;
      const written = last.then(() => write(name, args, outageWhenAsked));
      last = written.catch(() => {});
      return written as Promise<WriteResult<typeof name>>;
    },
    async close() {
      await last;
      await Promise.all([writer.destroy(), readers.destroy()]);
    },
  };
}
