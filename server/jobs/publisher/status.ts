import type { PublisherStatus, ScopePublication } from '../../protocol/publisher.ts';
import type { Site } from '../../site.ts';
import { fromJson } from '../../store/schema.ts';
import type { Broker } from '../brokers/broker.ts';
import type { Publisher } from './publisher.ts';

/** What only a publisher itself knows. */
interface Report extends Pick<PublisherStatus, 'broker' | 'connected' | 'problem'> {
  scopes: Pick<ScopePublication, 'scope' | 'problem' | 'lastRebuild'>[];
}

export function reportOf(publisher: Publisher, { address, connected, problem }: Broker = publisher.broker): Report {
  return { broker: address, connected, problem: problem ?? null, scopes: publisher.progress() };
}

/** The holder's, or else that of any node that would publish, which then says why it does not. */
async function storedReport({ store }: Site, holder: string | undefined): Promise<Report | undefined> {
  const notes = await store.reads
    .selectFrom('jobNotes')
    .innerJoin('nodes', 'nodes.id', 'jobNotes.node')
    .select(['node', 'json'])
    .where('kind', '=', 'report')
    .orderBy('node')
    .execute();
  const note = notes.find(({ node }) => node === holder) ?? notes[0];
  return note && fromJson<Report>(note.json);
}

/** The lease and the numbers come from the store, so they are right on a server that does not publish, too. */
export async function publisherStatus(site: Site, publisher: Publisher | undefined): Promise<PublisherStatus> {
  const [lease, scopes] = await Promise.all([site.jobs.lease(), site.jobs.scopes()]);
  const report = site.cluster ? await storedReport(site, lease?.holder) : publisher && reportOf(publisher);
  const progress = new Map(report?.scopes.map((each) => [each.scope, each]));
  return {
    running: report !== undefined,
    broker: report?.broker ?? null,
    connected: report?.connected ?? false,
    problem: report?.problem ?? null,
    lease,
    scopes: scopes.map(({ scope, sequence, head, cursor, publishedAt }) => {
      const { problem = null, lastRebuild = null } = progress.get(scope) ?? {};
      return { scope, sequence, head, cursor, lag: head - (cursor ?? 0), publishedAt, problem, lastRebuild };
    }),
  };
}
