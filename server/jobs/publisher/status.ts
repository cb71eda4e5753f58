import type { PublisherStatus } from '../../protocol/publisher.ts';
import type { Site } from '../../site.ts';
import type { Publisher } from './publisher.ts';

/** The lease and the numbers come from the store, so they are right on a server that does not publish, too. */
export async function publisherStatus({ jobs }: Site, publisher: Publisher | undefined): Promise<PublisherStatus> {
  const [lease, scopes] = await Promise.all([jobs.lease(), jobs.scopes()]);
  return {
    running: publisher !== undefined,
    broker: publisher?.broker.address ?? null,
    connected: publisher?.broker.connected ?? false,
    problem: publisher?.broker.problem ?? null,
    lease,
    scopes: scopes.map(({ scope, sequence, head, cursor, publishedAt }) => {
      const { problem = null, lastRebuild = null } = publisher?.progressOf(scope) ?? {};
      return { scope, sequence, head, cursor, lag: head - (cursor ?? 0), publishedAt, problem, lastRebuild };
    }),
  };
}
