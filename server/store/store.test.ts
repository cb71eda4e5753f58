import { expect, onTestFinished, test } from 'vitest';
import { verifyChains } from '../records/verify.ts';
import { runSql, temporaryPlace } from '../testing/places.ts';
import { openStore } from './open.ts';
import type { Place } from './place.ts';
import type { DocumentRow } from './schema.ts';
import { readSnapshot } from './snapshot.ts';
import { StoreError, type Store } from './store.ts';

const LOGOUT = { at: '', actor: 'operator', type: 'logout' } as const;

function unit(name: string, version = 1): DocumentRow {
  return { kind: 'Unit', name, version, description: '', author: '', createdAt: '', text: '', document: '' };
}

async function open(place?: Place): Promise<Store> {
  const store = await openStore(place ?? (await temporaryPlace()));
  onTestFinished(() => store.close());
  return store;
}

test('a database from a newer release is refused', async () => {
  const place = await temporaryPlace();
  await (await openStore(place)).close();
  runSql(place, 'insert into schemaVersions values (1000)');
  await expect(openStore(place)).rejects.toThrow('newer release');
});

test('two writers share one site chain, each in its own order, and a write that fails leaves nothing', async () => {
  const place = await temporaryPlace();
  const [one, other] = await Promise.all([open(place), open(place)]);
  const append = (store: Store) => Promise.all(Array.from({ length: 25 }, () => store.write('audit', LOGOUT)));
  for (const seqs of await Promise.all([append(one), append(other)]))
    expect(seqs).toEqual(seqs.toSorted((a, b) => a - b));

  const failing = one.write('addVersions', [unit('a'), unit('a')], undefined);
  const behind = one.write('audit', LOGOUT);
  await expect(failing).rejects.toThrow(/unique/i);
  await expect(failing).rejects.toBeInstanceOf(StoreError);
  expect(await behind).toBe(51);
  expect(await verifyChains(other.reads)).toMatchObject({ faults: [], siteEntries: 51 });
});

test('text comes back as it was given and sorts by its bytes, and any number can be asked for', async () => {
  const store = await open();
  const names = ['A', 'B-2', 'B1', 'Z', 'a', 'a\0b', 'a\u00010000b', 'a b', 'é', '\u{1F9EA}'];
  await store.write(
    'addVersions',
    names.toReversed().map((name) => unit(name, 2 ** 40)),
    undefined,
  );
  const documents = store.reads.selectFrom('documents').select(['name', 'version']);
  expect(await documents.orderBy('name').execute()).toEqual(names.map((name) => ({ name, version: 2 ** 40 })));
  expect(await documents.where('name', '=', 'a\0b').execute()).toHaveLength(1);
  expect(await documents.where('name', 'in', []).execute()).toEqual([]);
  expect(await documents.where('name', 'not in', []).execute()).toHaveLength(names.length);
  for (const version of [0.5, -1e30, Infinity, NaN])
    expect(await documents.where('version', '=', version).execute()).toEqual([]);
  await store.write('addVersions', [unit('half \uD800'), unit('half \uD801')], undefined);
  expect(await documents.where('name', '=', 'half \uD800').execute()).toHaveLength(1);
});

test('a snapshot does not see what is written after its first query', async () => {
  const place = await temporaryPlace();
  const store = await open(place);
  const lengths = await readSnapshot(place, async (db) => {
    const before = await db.selectFrom('siteChain').select('seq').execute();
    await store.write('audit', LOGOUT);
    return [before.length, (await db.selectFrom('siteChain').select('seq').execute()).length];
  });
  expect(lengths).toEqual([0, 0]);
});
