/** A single machine never loads the PostgreSQL client. */
import { existsSync } from 'node:fs';
import type { Place } from './place.ts';
import { databaseFile, openSqliteStore } from './sqlite.ts';
import type { Store } from './store.ts';

export async function openStore({ data, databaseUrl }: Place): Promise<Store> {
  return databaseUrl ? (await import('./postgres.ts')).openPostgresStore(databaseUrl) : openSqliteStore(data);
}

/** Whether one was ever opened there. */
export async function hasStore({ data, databaseUrl }: Place): Promise<boolean> {
  return databaseUrl ? (await import('./postgres.ts')).hasPostgresStore(databaseUrl) : existsSync(databaseFile(data));
}
