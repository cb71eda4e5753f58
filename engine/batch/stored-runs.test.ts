/** Batches that a release stored, one in a phase and one in the queue. A fixture is never edited or made again. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Floor } from './testing/floor.ts';

const folder = join(import.meta.dirname, 'fixtures');

test.each(readdirSync(folder))('%s is finished by this build', (file) => {
  const { plan, runs, messages } = JSON.parse(readFileSync(join(folder, file), 'utf8'));
  const floor = new Floor();
  Object.assign(floor.world, runs[0].scannedAt);
  const batches = runs.map((run) => floor.adopt(plan, { run }));
  floor.outage(10);
  floor.pass(11);
  expect(batches.map(({ status }) => status.state)).toEqual(['Complete', 'Complete']);
  expect(batches.flatMap((batch) => batch.texts('message'))).toEqual(messages);
});
