import type { Logger } from 'pino';
import { systemClock } from '../clock.ts';
import type { Settings } from '../settings.ts';
import type { Store } from '../store/store.ts';
import { Cluster } from './cluster.ts';

type NodeSettings = Pick<Settings, 'roles' | 'valkeyUrl'>;

/** It joins when its host starts. `close` is for after it has left. */
export async function openCluster(
  { roles, valkeyUrl }: NodeSettings,
  store: Store,
  log: Logger,
): Promise<{ cluster: Cluster; close(): void }> {
  const bell = valkeyUrl ? new (await import('./valkey.ts')).ValkeyBell(valkeyUrl, log) : undefined;
  return { cluster: new Cluster({ store, clock: systemClock, log, roles, bell }), close: () => bell?.close() };
}
