import { expect, test } from 'vitest';
import { listReviews } from '../review/reviews.ts';
import { Rig } from '../testing/rig.ts';
import { listBatches } from './runs.ts';
import { searchRuns } from './search.ts';

test('batches and lots are found by words in any letter case, with or without accents, and never by a wildcard', async () => {
  const rig = await Rig.withRecipes();
  const { store, host } = rig.site;
  await rig.startBatch('fill-twice', 'tank');
  await rig.startBatch('fill-and-weigh', 'tank');
  await rig.createBatch('fill-twice', 'tank');
  rig.sql(`update runs set "lotId" = 'ÖL_50%' where "lotId" = 'L1'`);
  const batches = async (search: string) =>
    (await listBatches(store.reads, host, { search, limit: 9 })).items.map(({ lotId }) => lotId);

  expect(await batches(' ')).toEqual(['L3', 'L2', 'ÖL_50%']);
  expect(await batches('TANK  twice')).toEqual(['L3', 'ÖL_50%']);
  for (const search of ['öl', 'ol_', 'o\u0308l', '%']) expect(await batches(search)).toEqual(['ÖL_50%']);
  expect(await batches("' or 1=1")).toEqual([]);
  expect((await listReviews(store.reads, { search: 'twice', limit: 9 })).items).toMatchObject([{ lotId: 'ÖL_50%' }]);
});

test('a search reads on past runs that do not match, and from where the last page ended', async () => {
  const runs = Array.from({ length: 2_000 }, (_, index) => {
    const siteSeq = 2_000 - index;
    return { siteSeq, lotId: siteSeq % 600 === 1 ? 'rare' : 'common', template: 'mix', unit: 'vat', jobOrderId: null };
  });
  const older = (than: number, count: number) =>
    Promise.resolve(runs.filter(({ siteSeq }) => siteSeq < than).slice(0, count));
  const found = async (after?: number) =>
    (await searchRuns({ search: 'rare', limit: 2, after }, older)).map(({ siteSeq }) => siteSeq);
  expect(await found()).toEqual([1_801, 1_201, 601]);
  expect(await found(1_201)).toEqual([601, 1]);
});
