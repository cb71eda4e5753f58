import { sql } from 'kysely';
import type { Database } from '../store/schema.ts';

async function holds(db: Database, table: 'siteChain' | 'journal', json: string): Promise<boolean> {
  const pattern = `%${json.replace(/[!%_]/g, '!$&')}%`;
  const entries = db.selectFrom(table).select('seq');
  return (
    (await entries
      .where(sql<boolean>`entry like ${pattern} escape '!'`)
      .limit(1)
      .executeTakeFirst()) !== undefined
  );
}

/**
 * Whether a removed account of this name has signed anything. The records themselves are searched, so that signatures of
 * every release count. The journals are long, and are read only for a name that was once removed.
 */
export async function isFormerSigner(db: Database, user: string): Promise<boolean> {
  const name = JSON.stringify(user);
  if (!(await holds(db, 'siteChain', `"type":"account-removed","name":${name}`))) return false;
  const signature = `{"user":${name},"fullName":`;
  return (await holds(db, 'siteChain', signature)) || holds(db, 'journal', signature);
}
