import { asFailure } from '../../api/problems.ts';
import type { Settings } from '../../settings.ts';
import type { Site } from '../../site.ts';
import type { Responder } from '../brokers/connection.ts';
import { BrokerLink } from '../brokers/link.ts';
import { startPublisher, type Publisher } from '../publisher/index.ts';
import { handleEvent, type Channel } from './handler.ts';
import { announceMetadata } from './metadata.ts';
import { StatusRelay } from './status-relay.ts';

export interface BrokerBinding {
  publisher: Publisher | undefined;
  stop(): Promise<void>;
}

/** A call is delivered again while the store is away. One that meets a bug is dropped, or it would block all others. */
function responder({ jobs, log }: Site, channel: Channel): Responder {
  return async (received) => {
    try {
      return (await handleEvent(jobs, received, channel)).reply;
    } catch (error) {
      if (asFailure(error)?.code === 'unavailable') throw error;
      log.error({ err: error, topic: received.topic }, 'A call from the broker failed');
      return undefined;
    }
  };
}

/** Starts what this server's roles do on the broker, and waits for none of it. */
export function bindBroker(site: Site, settings: Settings & { publicUrl: string }): BrokerBinding {
  const { roles, publicUrl: serverUrl } = settings;
  const broker = new BrokerLink(settings, site.log);
  const processes = roles.includes('processor');
  const relay = processes ? new StatusRelay(site.jobs, broker, site.log) : undefined;
  const stopMetadata = processes ? announceMetadata(site, broker, settings['jobPublisher.retainedTtl']) : undefined;
  const publisher = roles.includes('publisher') ? startPublisher(site, settings, broker) : undefined;
  broker.start(processes ? responder(site, { serverUrl, topics: broker.topics }) : undefined);
  return {
    publisher,
    async stop() {
      stopMetadata?.();
      // Ending the connection releases whatever waits for a broker that has gone silent.
      await Promise.all([relay?.stop(), publisher?.stop(), broker.stop()]);
    },
  };
}
