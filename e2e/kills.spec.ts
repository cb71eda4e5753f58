import { expect, test } from '@playwright/test';
import { survive } from './endurance/kill-rounds.ts';

test('kill -9 under load loses nothing, repeats nothing, and is on the record', async () => {
  test.slow();
  expect(await survive(4, { cells: 2, scopes: 1 })).toMatchObject({ outages: 4, earlyKills: 1 });
});
