/** The work of `durable-concurrent` on one node of a cluster, with a PostgreSQL server like the peer's, and Valkey. */
import { destination, pino } from 'pino';
import { installPrograms } from '../scripts/programs.mjs';
import { stepsPerSecond } from './support/durable-steps.mjs';
import product from './support/product.mjs';

const { openCluster, openStore, Site, startPostgres, startValkey, systemClock, temporaryFolder, TIMING } = product;

async function openNode(documents) {
  await installPrograms(['postgres', 'valkey-server']);
  const [postgres, valkey] = await Promise.all([startPostgres(), startValkey()]);
  const store = await openStore({ data: temporaryFolder(), databaseUrl: postgres.url });
  const log = pino({ level: 'warn' }, destination(2));
  const node = await openCluster({ roles: ['engine', 'processor', 'publisher'], valkeyUrl: valkey.url }, store, log);
  const { cluster } = node;
  const site = new Site({ store: cluster.store, cluster, clock: systemClock, log, thresholds: TIMING });
  await site.start();
  await site.library.save([{ file: 'bench.yaml', text: documents }], 'author');
  return {
    site,
    async close() {
      await site.stop();
      node.close();
      await store.close();
      await Promise.all([postgres.stop(), valkey.stop()]);
    },
  };
}

export default async function measure() {
  return [{ name: 'durable-cluster', ...(await stepsPerSecond(200, openNode)) }];
}
