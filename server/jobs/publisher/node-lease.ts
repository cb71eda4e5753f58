import type { Valkey } from 'iovalkey';
import type { Site } from '../../site.ts';
import type { Lessor } from './lease.ts';

export const LEASE_KEY = 'phaseline:job-publisher';
const STANDBY_MS = 250;
const DELETE_IF_OWN = "return redis.call('get', KEYS[1]) == ARGV[1] and redis.call('del', KEYS[1])";

/**
 * A node takes the lease only when it has run out both in Valkey and in the store. Valkey measures it by one clock for
 * all nodes. The store counts the epochs, and keeps the lease with its holder while Valkey is away or has forgotten it.
 */
export function nodeLessor(
  { jobs }: Site,
  valkey: Valkey | undefined,
  holder: string,
  reachesBroker: () => boolean,
): Lessor {
  const release = async (): Promise<void> => {
    await valkey?.eval(DELETE_IF_OWN, 1, LEASE_KEY, holder).catch(() => {});
    await jobs.releaseLease(holder);
  };
  const isAnothers = async (): Promise<boolean> => {
    const known = (await valkey?.get(LEASE_KEY).catch(() => null)) ?? (await jobs.lease())?.holder;
    return known !== undefined && known !== holder;
  };
  return {
    standbyMs: STANDBY_MS,
    release,
    async take(ttlMs, held) {
      if (!reachesBroker()) return held ? release().then(() => null) : null;
      if (!held && (await isAnothers())) return null;
      const epoch = await jobs.takeLease(holder, ttlMs);
      // Not waited for, as a silent Valkey would use up the lease.
      if (epoch !== null) valkey?.set(LEASE_KEY, holder, 'PX', Math.ceil(ttlMs)).catch(() => {});
      return epoch;
    },
  };
}
