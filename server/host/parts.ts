import type { Logger } from 'pino';
import type { World } from '../../engine/phase/index.ts';
import type { Clock } from '../clock.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { Plant } from '../plant/plant.ts';
import type { Store } from '../store/store.ts';

export interface HostParts {
  store: Store;
  plant: Plant;
  clock: Clock;
  log: Logger;
  thresholds: NonNullable<World['thresholds']>;
  /** Unless this is the only server. */
  cluster?: Cluster;
}
