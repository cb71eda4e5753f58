/** What those who read the change streams remember. */
import type { PublisherLease } from '../jobs/index.ts';
import { appendToSiteChain } from './chain.ts';
import type { Database } from './schema.ts';
import type { Act } from './site-writes.ts';

const PUBLISHER = 'job-publisher';

export function publisherLease(db: Database): Promise<PublisherLease | undefined> {
  return db
    .selectFrom('leases')
    .select(['holder', 'epoch', 'expiresAt'])
    .where('name', '=', PUBLISHER)
    .executeTakeFirst();
}

export async function takePublisherLease(
  db: Database,
  holder: string,
  at: string,
  expiresAt: string,
): Promise<number | null> {
  const held = await publisherLease(db);
  const stands = held !== undefined && held.expiresAt > at;
  if (stands && held.holder !== holder) return null;
  const lease = { name: PUBLISHER, holder, expiresAt, epoch: (held?.epoch ?? 0) + (stands ? 0 : 1) };
  await db
    .insertInto('leases')
    .values(lease)
    .onConflict((conflict) => conflict.column('name').doUpdateSet(lease))
    .execute();
  return lease.epoch;
}

/** The row stays, so that the epoch goes on growing. */
export async function releasePublisherLease(db: Database, holder: string): Promise<void> {
  await db
    .updateTable('leases')
    .set({ expiresAt: '' })
    .where((row) => row.and({ name: PUBLISHER, holder }))
    .execute();
}

export async function advancePublication(
  db: Database,
  epoch: number,
  scope: string,
  cursor: number | null,
  publishedAt: string,
): Promise<number | null> {
  if ((await publisherLease(db))?.epoch !== epoch) return null;
  const row = await db
    .updateTable('jobScopes')
    .set((stored) => ({ cursor, publishedAt, sequence: stored('sequence', '+', 1) }))
    .where('scope', '=', scope)
    .returning('sequence')
    .executeTakeFirst();
  return row?.sequence ?? null;
}

export async function resetPublication(db: Database, scope: string, act: Act): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('jobScopes')
    .set((stored) => ({ cursor: null, resets: stored('resets', '+', 1) }))
    .where('scope', '=', scope)
    .executeTakeFirst();
  if (numUpdatedRows === 0n) return false;
  await appendToSiteChain(db, { ...act, type: 'maintenance', action: 'publisher-reset', subject: scope });
  return true;
}

export async function advanceJobEvents(db: Database, scope: string, eventCursor: number): Promise<void> {
  await db
    .updateTable('jobScopes')
    .set({ eventCursor })
    .where('scope', '=', scope)
    .where('eventCursor', '<', eventCursor)
    .execute();
}
