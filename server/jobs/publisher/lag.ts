import type { Site } from '../../site.ts';

/** How far the state topics of all scopes are behind the orders. */
export interface PublisherLag {
  /** Those that the topics do not show yet. */
  changes: number;
  /** The age of the oldest of them that is still kept; 0 if there is none. */
  seconds: number;
}

/** It comes from the store, so it goes on growing while no server publishes. */
export async function publisherLag({ store, clock }: Pick<Site, 'store' | 'clock'>): Promise<PublisherLag> {
  const behind = await store.reads
    .selectFrom('jobScopes')
    .select(['head', 'cursor'])
    .select((row) =>
      row
        .selectFrom('jobChanges')
        .select('at')
        .whereRef('jobChanges.scope', '=', 'jobScopes.scope')
        .where('seq', '>', row.fn.coalesce('jobScopes.cursor', row.lit(0)))
        .orderBy('seq')
        .limit(1)
        .as('since'),
    )
    .where((row) => row('head', '>', row.fn.coalesce('cursor', row.lit(0))))
    .execute();
  const { wallMs } = clock.now();
  return {
    changes: behind.reduce((sum, { head, cursor }) => sum + head - (cursor ?? 0), 0),
    seconds: Math.max(0, ...behind.map(({ since }) => (since ? wallMs - Date.parse(since) : 0))) / 1_000,
  };
}
