import { JOBS_METADATA, METADATA_EVENT } from '../../../engine/jobs/index.ts';
import { messageOf } from '../../failure.ts';
import type { Site } from '../../site.ts';
import type { BrokerLink } from '../brokers/link.ts';
import { eventMessage } from './event-message.ts';

const SITE = '';
/** A timer cannot wait for more than 24 days. */
const LONGEST_REFRESH_MS = 86_400_000;

/** Keeps the metadata event on the broker, for the site and for each scope. Gives the way to stop. */
export function announceMetadata({ jobs, log }: Site, broker: BrokerLink, retainedTtlMs: number): () => void {
  const announced = new Set<string>();
  const isNats = broker.address.startsWith('nats:');
  const complain = (error: unknown): void => {
    if (broker.connected) log.warn({ problem: messageOf(error) }, 'The metadata event could not be published');
  };
  const announce = async (scope: string): Promise<void> => {
    const isNew = !announced.has(scope);
    announced.add(scope);
    const { type, payload: schema } = METADATA_EVENT;
    const message = eventMessage({ type, subject: scope, schema, payload: JOBS_METADATA });
    const topic = broker.topics.topic(scope, 'metadata');
    // What is put into a bucket does not reach those who subscribe to its subject.
    if (isNats && isNew) await broker.publish(topic, message);
    await broker.put(topic, message);
  };
  const announceAll = async (): Promise<void> => {
    const scopes = await jobs.scopes();
    await Promise.all([...scopes.map(({ scope }) => scope), SITE].map(announce));
  };
  const configured = (scope: string): void => {
    if (!announced.has(scope)) announce(scope).catch(complain);
  };

  jobs.on('configured', configured);
  broker.onConnect(() => {
    announced.clear();
    announceAll().catch(complain);
  });
  // A bucket's time to live holds for all its keys.
  const refreshMs = Math.min(retainedTtlMs / 2, LONGEST_REFRESH_MS);
  const refresher = isNats ? setInterval(() => void announceAll().catch(complain), refreshMs) : undefined;
  return () => {
    clearInterval(refresher);
    jobs.off('configured', configured);
  };
}
