/** Copies a site between SQLite and PostgreSQL, row for row, so that every hash still holds. */
import Sqlite from 'better-sqlite3';
import { Kysely, sql, SqliteDialect } from 'kysely';
import { bulk } from './bulk.ts';
import { migrate } from './migrations.ts';
import { PAGE_ROWS } from './paged.ts';
import type { Database } from './schema.ts';

type Row = Record<string, unknown>;

/** The migrations fill these. */
const PREFILLED = ['schemaVersions', 'siteLength'];
/** The target has its own version, and the rest are about nodes that will not be there. */
const LEFT_BEHIND = ['schemaVersions', 'nodes', 'turns', 'letters', 'shownRuns', 'jobNotes'];

/** `work` has the write lock, and all that it does to the file is one transaction. It blocks, so this is for a command. */
export async function inSqliteFile<Result>(file: string, work: (db: Database) => Promise<Result>): Promise<Result> {
  const database = new Sqlite(file, { fileMustExist: true });
  try {
    database.exec('pragma synchronous = FULL; begin immediate');
    return await work(new Kysely({ dialect: new SqliteDialect({ database }) }));
  } finally {
    database.close();
  }
}

/** Without this, what was done in `inSqliteFile` is undone. */
export async function commitFile(sqlite: Database): Promise<void> {
  await sql`commit`.execute(sqlite);
}

async function tablesOf(sqlite: Database): Promise<string[]> {
  return (await sqlite.introspection.getTables()).map(({ name }) => name);
}

async function* pagesInSqlite(db: Database, table: string): AsyncGenerator<Row[]> {
  for (let after: unknown = 0; ;) {
    const { rows } = await sql<Row>`select rowid as "rowNumber", * from ${sql.id(table)}
      where rowid > ${after} order by rowid limit ${PAGE_ROWS}`.execute(db);
    if (rows.length === 0) return;
    yield rows.map(({ rowNumber, ...row }) => {
      after = rowNumber;
      return row;
    });
  }
}

async function* pagesInPostgres(db: Database, table: string): AsyncGenerator<Row[]> {
  await sql`declare pages no scroll cursor for select * from ${sql.id(table)}`.execute(db);
  const next = async (): Promise<Row[]> => (await sql<Row>`fetch ${sql.lit(PAGE_ROWS)} from pages`.execute(db)).rows;
  for (let rows = await next(); rows.length > 0; rows = await next()) yield rows;
  await sql`close pages`.execute(db);
}

async function fill(db: Database, tables: string[], pagesOf: (table: string) => AsyncGenerator<Row[]>): Promise<void> {
  await db.deleteFrom('siteLength').execute();
  for (const table of tables.filter((name) => !LEFT_BEHIND.includes(name))) {
    const insert = bulk<Row>((into, rows) => into.withTables<Record<string, Row>>().insertInto(table).values(rows));
    for await (const rows of pagesOf(table)) await insert(db, rows);
  }
}

/** The file is new, and `postgres` is a snapshot. */
export async function copyToSqlite(postgres: Database, sqlite: Database): Promise<void> {
  await migrate(sqlite);
  await fill(sqlite, await tablesOf(sqlite), (table) => pagesInPostgres(postgres, table));
}

/** `sqlite` is up to date. Refuses a database that holds anything of a site. */
export async function copyToPostgres(sqlite: Database, postgres: Database): Promise<void> {
  await migrate(postgres);
  const tables = await tablesOf(sqlite);
  for (const table of tables.filter((name) => !PREFILLED.includes(name))) {
    const { rows } = await sql`select 1 from ${sql.id(table)} limit 1`.execute(postgres);
    if (rows.length > 0) throw new Error('the database is in use by a site already. Give a new, empty one');
  }
  await fill(postgres, tables, (table) => pagesInSqlite(sqlite, table));
  await sql`analyze ${sql.join(tables.map((table) => sql.id(table)))}`.execute(postgres);
}
