import { asFailure } from '../../api/problems.ts';
import type { Settings } from '../../settings.ts';
import type { Site } from '../../site.ts';
import type { Responder } from '../brokers/connection.ts';
import type { BrokerLink } from '../brokers/link.ts';
import { handleEvent, type Channel } from './handler.ts';
import { announceMetadata } from './metadata.ts';
import { StatusRelay } from './status-relay.ts';

export type BindingSettings = Settings & { publicUrl: string };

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

/** Starts the link with all that a processor does on it. Gives the way to stop sending events; calls end with the link. */
export function serveCalls(site: Site, settings: BindingSettings, broker: BrokerLink): () => Promise<void> {
  const relay = new StatusRelay(site.jobs, broker, site.log);
  const stopMetadata = announceMetadata(site, broker, settings['jobPublisher.retainedTtl']);
  broker.start(responder(site, { serverUrl: settings.publicUrl, topics: broker.topics }));
  return () => {
    stopMetadata();
    return relay.stop();
  };
}
