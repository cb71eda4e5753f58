import type { Cluster } from '../../cluster/cluster.ts';
import type { Site } from '../../site.ts';
import { BrokerLink } from '../brokers/link.ts';
import { startPublisher, type Publisher } from '../publisher/index.ts';
import { startNodePublisher } from '../publisher/node-publisher.ts';
import { serveCalls, type BindingSettings } from './call-service.ts';
import { CallTurn } from './call-turn.ts';

export interface BrokerBinding {
  publisher: Publisher | undefined;
  stop(): Promise<void>;
}

function bindAlone(site: Site, settings: BindingSettings): BrokerBinding {
  const { roles } = settings;
  const broker = new BrokerLink(settings, site.log);
  const stopEvents = roles.includes('processor') ? serveCalls(site, settings, broker) : undefined;
  if (!stopEvents) broker.start();
  const publisher = roles.includes('publisher') ? startPublisher(site, settings, broker) : undefined;
  return {
    publisher,
    async stop() {
      // Ending the connection releases whatever waits for a broker that has gone silent.
      await Promise.all([stopEvents?.(), publisher?.stop(), broker.stop()]);
    },
  };
}

/** Each duty has a connection of its own. The node's first only shows that it can reach the broker, and may take one on. */
function bindNode(site: Site, cluster: Cluster, settings: BindingSettings): BrokerBinding {
  const { roles } = settings;
  const probe = new BrokerLink(settings, site.log);
  const calls = roles.includes('processor') ? new CallTurn({ site, cluster, settings, probe }) : undefined;
  const topics = roles.includes('publisher') ? startNodePublisher({ site, cluster, settings, probe }) : undefined;
  if (calls || topics) probe.start();
  return {
    publisher: topics?.publisher,
    async stop() {
      await Promise.all([calls?.stop(), topics?.stop()]);
      await probe.stop();
    },
  };
}

/** Starts what this server's roles do on the broker, and waits for none of it. */
export function bindBroker(site: Site, settings: BindingSettings): BrokerBinding {
  return site.cluster ? bindNode(site, site.cluster, settings) : bindAlone(site, settings);
}
