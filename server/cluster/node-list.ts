import type { NodeItem } from '../protocol/index.ts';
import { LIVE_STATES } from '../store/run-writes.ts';
import type { Cluster } from './cluster.ts';

/** A node that has died is among them until it is expelled. */
export async function listNodes({ store, members, id: self }: Cluster): Promise<NodeItem[]> {
  const counts = await store.reads
    .selectFrom('runs')
    .select((row) => ['owner', row.fn.countAll<number>().as('count')])
    .where('state', 'in', LIVE_STATES)
    .groupBy('owner')
    .execute();
  return members
    .map((member) => {
      const liveRuns = counts.find(({ owner }) => owner === member.id)?.count ?? 0;
      return { ...member, liveRuns, self: member.id === self };
    })
    .sort((one, other) => one.url.localeCompare(other.url));
}
