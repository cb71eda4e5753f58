/** What those who read the change streams remember. */
import type { PublisherLease } from '../jobs/index.ts';
import { appendToSiteChain } from './chain.ts';
import { given } from './given.ts';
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

export type PublicationStep = readonly [scope: string, cursor: number, epoch: number];

/** Gives the next sequence for each step, or null where its epoch has passed. No two of an epoch may share a scope. */
export async function advancePublications(
  db: Database,
  steps: PublicationStep[],
  publishedAt: string,
): Promise<(number | null)[]> {
  const held = (await publisherLease(db))?.epoch;
  const current = steps.filter(([, , epoch]) => epoch === held);
  if (current.length === 0) return steps.map(() => null);
  const rows = await db
    .updateTable('jobScopes')
    .from(given(current))
    .set((stored) => ({ cursor: stored.ref('column2'), publishedAt, sequence: stored('sequence', '+', 1) }))
    .whereRef('scope', '=', 'column1')
    .returning(['scope', 'sequence'])
    .execute();
  const sequences = new Map(rows.map(({ scope, sequence }) => [scope, sequence]));
  return steps.map(([scope, , epoch]) => (epoch === held ? (sequences.get(scope) ?? null) : null));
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

export type EventStep = readonly [scope: string, eventCursor: number];

export async function advanceJobEvents(db: Database, steps: EventStep[]): Promise<void> {
  await db
    .updateTable('jobScopes')
    .from(given(steps))
    .set((row) => ({ eventCursor: row.ref('column2') }))
    .whereRef('scope', '=', 'column1')
    .whereRef('eventCursor', '<', 'column2')
    .execute();
}
