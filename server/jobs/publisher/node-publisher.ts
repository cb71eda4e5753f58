import { timestamp } from '../../clock.ts';
import { BrokerLink } from '../brokers/link.ts';
import type { NodeParts } from '../events/call-turn.ts';
import { repeat } from '../repeat.ts';
import { runErrand } from './errands.ts';
import { nodeLessor } from './node-lease.ts';
import { Publisher } from './publisher.ts';
import { reportOf } from './status.ts';

const LOOK_MS = 500;

/** A publisher among others. It tells the other nodes how it fares, and does for them what needs its broker. */
export function startNodePublisher({ site, cluster, settings, probe }: NodeParts): {
  publisher: Publisher;
  stop(): Promise<void>;
} {
  const { store, clock, log } = site;
  const node = cluster.id;
  // Every holder connects under the same name, so that an MQTT broker hears no more of the one before.
  const link = new BrokerLink(settings, log, { suffix: '-publisher', mayConnect: () => publisher.holdsLease });
  const lessor = nodeLessor(site, cluster.valkey, node, () => probe.connected);
  const publisher: Publisher = new Publisher(site, settings, link, lessor);
  link.start();

  let reported: string | undefined;
  const look = async (): Promise<void> => {
    const notes = await store.reads.selectFrom('jobNotes').select(['kind', 'key']).where('node', '=', node).execute();
    for (const { kind, key } of notes) if (kind === 'errand') void runErrand(site, publisher, key);
    const json = JSON.stringify(reportOf(publisher, publisher.holdsLease ? link : probe));
    if (json === reported && notes.some(({ kind }) => kind === 'report')) return;
    await store.write('leaveJobNote', { kind: 'report', key: node, node, json, expiresAt: null }, timestamp(clock));
    reported = json;
  };
  const stopLooking = repeat(
    clock,
    () => LOOK_MS,
    () => look().catch((error: unknown) => log.debug({ err: error }, "The publisher's report could not be stored")),
  );
  return {
    publisher,
    async stop() {
      // The connection ends first, so that nothing leaves once the lease is another's.
      await link.stop();
      await Promise.all([publisher.stop(), stopLooking()]);
    },
  };
}
