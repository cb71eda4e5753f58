import type { Place } from './place.ts';
import { openSqliteStore } from './sqlite.ts';
import type { Store } from './store.ts';

/** A single machine never loads the PostgreSQL client. */
export async function openStore({ data, databaseUrl }: Place): Promise<Store> {
  return databaseUrl ? (await import('./postgres.ts')).openPostgresStore(databaseUrl) : openSqliteStore(data);
}
