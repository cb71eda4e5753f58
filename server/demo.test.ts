import { expect, test } from 'vitest';
import { addDemoAccounts } from './accounts/accounts.ts';
import { checkDemoStaysLocal } from './demo.ts';
import { loadSettings } from './settings.ts';
import { Rig } from './testing/rig.ts';

test('the demo, and a data folder that has its accounts, are for loopback only', async () => {
  const { store } = (await Rig.open()).site;
  const act = { at: '', actor: 'admin' };
  const check = (host: string, demo: boolean) => checkDemoStaysLocal(loadSettings({ host, demo }, {}), store.reads);
  for (const host of ['localhost', '127.0.0.2', '::1']) await check(host, true);
  for (const host of ['0.0.0.0', '::', '127.0.0.1.test']) await expect(check(host, true)).rejects.toThrow('loopback');

  await addDemoAccounts(store, act);
  await expect(check('0.0.0.0', false)).rejects.toThrow('still has the demo accounts');
  for (const name of ['author', 'operator', 'supervisor', 'admin']) await store.write('removeAccount', name, act);
  await check('0.0.0.0', false);
});
