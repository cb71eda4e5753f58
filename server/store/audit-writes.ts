import { appendToSiteChain } from './chain.ts';
import type { Database } from './schema.ts';
import type { Act } from './site-writes.ts';

export async function markRestored(db: Database, file: string, act: Act): Promise<void> {
  await db.updateTable('stamps').set({ restored: 1 }).execute();
  await appendToSiteChain(db, { ...act, type: 'restore', file });
}
