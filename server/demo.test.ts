import { expect, test, vi } from 'vitest';
import { addDemoAccounts } from './accounts/accounts.ts';
import { checkDemoStaysLocal, loadExamples } from './demo.ts';
import { listDocuments } from './library/versions.ts';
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

const unit = (name, kind) =>
  `{ apiVersion: phaseline/v1, kind: Unit, metadata: { name: ${name} }, spec: { class: ${kind}, simulation: {} } }`;
const examples = (names, kind) => names.map((name) => ({ file: `${name}.yaml`, text: unit(name, kind) }));

test("a later demo adds what is new and updates its own, and leaves a person's version alone", async () => {
  const rig = await Rig.open();
  await loadExamples(rig.site, examples(['x-changed', 'x-edited'], 'old'));
  await loadExamples(rig.site, examples(['x-same'], 'new'));
  await rig.save(unit('x-edited', 'mine'));
  const later = examples(['x-added', 'x-changed', 'x-edited', 'x-same'], 'new');
  await loadExamples(rig.site, later);
  expect((await listDocuments(rig.site.store.reads, 'Unit')).filter(({ name }) => name.startsWith('x-'))).toMatchObject(
    [
      { name: 'x-added', version: 1, author: 'demo' },
      { name: 'x-changed', version: 2, author: 'demo' },
      { name: 'x-edited', version: 2, author: 'author' },
      { name: 'x-same', version: 1, author: 'demo' },
    ],
  );

  const save = vi.spyOn(rig.site.library, 'save');
  await loadExamples(rig.site, later);
  expect(save).not.toHaveBeenCalled();
});
