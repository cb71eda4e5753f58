import { BlockList, isIP } from 'node:net';
import { fileURLToPath } from 'node:url';
import { addDemoAccounts, demoAccounts } from './accounts/accounts.ts';
import { readFiles } from './cli/read-files.ts';
import { timestamp } from './clock.ts';
import type { Settings } from './settings.ts';
import type { Site } from './site.ts';
import type { Database } from './store/schema.ts';

const EXAMPLES = fileURLToPath(new URL('../../examples', import.meta.url));
const AUTHOR = 'demo';

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

export function isLoopback(host: string): boolean {
  return host.toLowerCase() === 'localhost' || LOOPBACK.check(host, isIP(host) === 6 ? 'ipv6' : 'ipv4');
}

/** The demo's passwords are public, so no other machine may reach a server that has them. */
export async function checkDemoStaysLocal({ host, data, demo }: Settings, db: Database): Promise<void> {
  if (isLoopback(host)) return;
  if (demo) throw new Error(`--demo runs on a loopback host only, not on ${host}, since its passwords are public`);
  const accounts = await demoAccounts(db);
  if (accounts.length === 0) return;
  throw new Error(
    `The data folder ${data} still has the demo accounts (${accounts.join(', ')}), so it is served on a loopback host ` +
      `only, not on ${host}. Remove them with: phaseline user remove NAME`,
  );
}

/** The accounts come last, so having them means that all of it was loaded. */
export async function loadDemo({ store, clock, library }: Site): Promise<void> {
  if ((await demoAccounts(store.reads)).length > 0) return;
  await library.save(await readFiles([EXAMPLES]), AUTHOR, { onlyNew: true });
  await addDemoAccounts(store, { at: timestamp(clock), actor: AUTHOR });
}
