import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { listPhases } from '../records/runs.ts';
import { RECIPES_YAML, Rig, RIG_YAML } from '../testing/rig.ts';

test('a database of schema 2 opens whole, and its runs finish', async () => {
  const rig = await Rig.restore(readFileSync(new URL('fixtures/schema-2.sql', import.meta.url), 'utf8'));
  const { items } = await listPhases(rig.site.store.reads, { limit: 10 });
  const [dwelling = '', asking = '', finished = ''] = items.map(({ id }) => id);
  await rig.pass(200);
  expect(await rig.phase(dwelling)).toMatchObject({ state: 'Held', batch: null, explanation: [{ step: 'dwell' }] });
  expect(await rig.gaps()).toContainEqual(expect.objectContaining({ phase: dwelling, verdict: 'Hold' }));
  expect([await rig.state(finished), await rig.messages(finished)]).toEqual(['Complete', ['opening', 'shut']]);

  await rig.save(`${RIG_YAML}---\n${RECIPES_YAML}`);
  const batch = await rig.startBatch('fill-twice', 'tank');
  expect([rig.owner('tank'), rig.queue('tank')]).toEqual([dwelling, [batch]]);
  await rig.command(dwelling, 'Restart');
  await rig.answer(asking, 7);
  await rig.pass(20_000);
  expect([await rig.state(dwelling), rig.owner('tank')]).toEqual(['Complete', batch]);
  expect(await rig.status(asking)).toMatchObject({ state: 'Complete', outputs: { weight: 7 } });
  expect(await rig.messages(asking)).toEqual(['asking', 'answered', 'settled']);
  expect(await rig.verify()).toMatchObject({ faults: [], runs: 4 });
});
