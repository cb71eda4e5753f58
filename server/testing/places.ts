/** Where a test's store is: on SQLite, or on PostgreSQL in the Vitest project of that name. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { onTestFinished } from 'vitest';
import { programPath } from '../../e2e/support/programs.ts';
import type { Place } from '../store/place.ts';
import { databaseFile } from '../store/sqlite.ts';

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'phaseline-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function temporaryPlace(): Promise<Place> {
  const data = temporaryFolder();
  if (process.env.TEST_DATABASE !== 'postgres') return { data };
  const { createDatabase } = await import('../../e2e/support/postgres.ts');
  return { data, databaseUrl: await createDatabase() };
}

function onSqlite(data: string, statement: string, parameters: unknown[]): unknown[] {
  const sqlite = new Sqlite(databaseFile(data));
  try {
    const prepared = sqlite.prepare(statement);
    return prepared.reader ? prepared.all(parameters) : [prepared.run(parameters)];
  } finally {
    sqlite.close();
  }
}

function literal(value: unknown): string {
  return typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : String(value);
}

/** By way of psql, so that it blocks as SQLite does. */
function onPostgres(url: string, statement: string, [...parameters]: unknown[]): unknown[] {
  const spelled = statement.replace(/'[^']*'|"[^"]*"|\?| ->>|\b[a-z]+[A-Z]\w*/g, (word) => {
    if (word === '?') return literal(parameters.shift());
    if (word === ' ->>') return `::json${word}`;
    return /^\w/.test(word) ? `"${word}"` : word;
  });
  const input = spelled.startsWith('select') ? `select json_agg(found) from (${spelled}) as found` : spelled;
  const psql = join(dirname(realpathSync(programPath('postgres'))), 'psql');
  const output = execFileSync(psql, ['-XAtq', '-v', 'ON_ERROR_STOP=1', url], { input, encoding: 'utf8' });
  return JSON.parse(output.trim() || '[]') as unknown[];
}

/** The statement is spelled for SQLite. */
export function runSql({ data, databaseUrl }: Place, statement: string, ...parameters: unknown[]): unknown[] {
  return databaseUrl ? onPostgres(databaseUrl, statement, parameters) : onSqlite(data, statement, parameters);
}

/** Makes the database refuse, until the returned function is called. */
export function forbid(place: Place, operation: 'insert' | 'update', table: string): () => void {
  const trigger = `create trigger forbidden before ${operation} on ${table}`;
  const refuse = `create or replace function refuse() returns trigger language plpgsql as 'begin raise ''forbidden''; end'`;
  runSql(
    place,
    place.databaseUrl
      ? `${refuse}; ${trigger} for each row execute function refuse()`
      : `${trigger} begin select raise(abort, 'forbidden'); end`,
  );
  return () => void runSql(place, `drop trigger forbidden${place.databaseUrl ? ` on ${table}` : ''}`);
}
