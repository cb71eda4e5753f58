import { expect, test } from '@playwright/test';
import { survive } from './kill-rounds.ts';

const ROUNDS = Number(process.env.PHASELINE_KILL_ROUNDS ?? 100);

test(`${ROUNDS} rounds of kill -9 under load`, async () => {
  test.setTimeout(120_000 + ROUNDS * 30_000);
  const counted = await survive(ROUNDS, { cells: 8, scopes: 4 });
  console.log(counted);
  expect(counted).not.toMatchObject({ sentAgain: 0 });
});
