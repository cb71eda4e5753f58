/** The maintenance that needs the publisher's broker. In a cluster it goes through the store to the lease's holder. */
import { randomUUID } from 'node:crypto';
import { timestamp } from '../../clock.ts';
import { Failure, messageOf } from '../../failure.ts';
import type { Site } from '../../site.ts';
import { fromJson } from '../../store/schema.ts';
import type { Publisher } from './publisher.ts';

const PATIENCE_MS = 30_000;
const POLL_MS = 100;

/** Asks which topics a scope has, or with `clear` removes some. */
export interface Errand {
  scope: string;
  clear?: { topics: string[]; actor: string };
}

type Answer = { topics: string[] } | { problem: string };

function brokerFailure(error: unknown): never {
  throw new Failure('unavailable', messageOf(error));
}

async function carryOut(site: Site, publisher: Publisher | undefined, { scope, clear }: Errand): Promise<string[]> {
  if (!publisher) throw new Failure('unavailable', 'This server does not publish: it has no broker, or not the role');
  if (!publisher.holdsLease) throw new Failure('unavailable', "This server does not hold the publisher's lease");
  if (!publisher.broker.connected) throw new Failure('unavailable', `${publisher.broker.address} is not connected`);
  if (!clear) return publisher.retainedTopics(scope).catch(brokerFailure);
  // Recorded first, since a broker that goes away halfway has still lost some.
  await site.jobs.recordMaintenance(clear.actor, 'clear-retained', scope);
  await publisher.clearRetained(scope, clear.topics).catch(brokerFailure);
  return [];
}

function leave({ store, clock }: Site, kind: 'errand' | 'answer', key: string, node: string | null, content: object) {
  const expiresAt = new Date(clock.now().wallMs + PATIENCE_MS).toISOString();
  return store.write('leaveJobNote', { kind, key, node, json: JSON.stringify(content), expiresAt }, timestamp(clock));
}

async function askHolder(site: Site, errand: Errand): Promise<string[]> {
  const { store, clock, jobs } = site;
  const lease = await jobs.lease();
  if (!lease) throw new Failure('unavailable', 'No node publishes: none has the role and a broker that it can reach');
  const key = randomUUID();
  await leave(site, 'errand', key, lease.holder, errand);
  const answers = store.reads.selectFrom('jobNotes').select('json').where('kind', '=', 'answer').where('key', '=', key);
  const deadlineMs = clock.now().monotonicMs + PATIENCE_MS;
  while (clock.now().monotonicMs < deadlineMs) {
    await new Promise<void>((resolve) => clock.after(POLL_MS, resolve));
    const note = await answers.executeTakeFirst();
    if (!note) continue;
    const answer = fromJson<Answer>(note.json);
    return 'topics' in answer ? answer.topics : brokerFailure(answer.problem);
  }
  throw new Failure('unavailable', 'The node that publishes has not answered. Make a new plan to see what is left');
}

/** Gives the topics that were asked for. */
export function sendErrand(site: Site, own: Publisher | undefined, errand: Errand): Promise<string[]> {
  return site.cluster ? askHolder(site, errand) : carryOut(site, own, errand);
}

/** For one that another node has left. It never rejects. */
export async function runErrand(site: Site, publisher: Publisher, key: string): Promise<void> {
  try {
    const json = await site.store.write('takeJobNote', 'errand', key, timestamp(site.clock));
    if (json === undefined) return;
    const answer: Answer = await carryOut(site, publisher, fromJson<Errand>(json)).then(
      (topics) => ({ topics }),
      (error: unknown) => ({ problem: messageOf(error) }),
    );
    await leave(site, 'answer', key, null, answer);
  } catch (error) {
    site.log.warn({ err: error }, "Another node's maintenance could not be answered");
  }
}
