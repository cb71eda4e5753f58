import { expect, test } from 'vitest';
import { describeFailure, neverReached, runSeeds, simulate } from './campaign.ts';

test('200 seeds reach every crash point and check, and break no promise', { timeout: 600_000 }, async () => {
  const campaign = await runSeeds({ first: 1, seeds: 200 });
  expect(campaign.failures.map(describeFailure)).toEqual([]);
  expect(neverReached(campaign)).toEqual([]);
});

test('a seed does the same things at the same times when it is replayed, and no other seed does', async () => {
  const seeds = [1, 2, 3, 4, 5];
  const digests = [];
  for (const seed of [...seeds, ...seeds]) digests.push((await simulate(seed)).digest);
  expect(digests.slice(seeds.length)).toEqual(digests.slice(0, seeds.length));
  expect(new Set(digests).size).toBe(seeds.length);
});
