import { expect, test } from 'vitest';
import { LIMITS } from '../../../engine/limits.ts';
import { Maintenance } from './maintenance.ts';
import { Bench, DATA, SCOPE } from './testing/bench.ts';

test('a plan changes nothing, and its token does just what it said, once and soon', async () => {
  const bench = await Bench.open();
  const maintenance = new Maintenance(bench.rig.site, () => bench.publisher);
  const apply = ({ token }: { token: string }) => maintenance.apply(token, 'admin');
  await bench.store('A', 'B');
  await bench.expectTopics(['A', 'B']);

  const outdated = await maintenance.planDelete('A');
  await bench.send('Update', { id: 'A', priority: 2 });
  await expect(apply(outdated)).rejects.toThrow('has changed since the plan');
  const late = await maintenance.planDelete('A');
  bench.rig.clock.jump(LIMITS.maintenancePlanSeconds * 1_000);
  await expect(apply(late)).rejects.toThrow('expired');
  const deletion = await maintenance.planDelete('A');
  await apply(deletion);
  await expect(apply(deletion)).rejects.toThrow('used');
  const sequence = await bench.expectTopics(['B']);

  const clearing = await maintenance.planClear(SCOPE);
  expect(clearing.plan.topics).toEqual([`${DATA}/order/B`, `${DATA}/state-index`]);
  expect((await bench.topics()).size).toBe(2);
  await apply(clearing);
  await bench.rig.pass(5_000);
  expect((await bench.topics()).size).toBe(0);
  await bench.store('C');
  expect(await bench.expectTopics(['B', 'C'])).toBe(sequence + 1);
  await apply(await maintenance.planReset(SCOPE));
  await bench.expectRebuild('cursor-missing');
  const record = bench.rig.sql("select entry ->> 'type' as type from siteChain where entry ->> 'actor' = 'admin'");
  expect(record).toEqual([{ type: 'job-deleted' }, { type: 'maintenance' }, { type: 'maintenance' }]);

  await expect(maintenance.planDelete('A')).rejects.toThrow('There is no job order A');
  await expect(maintenance.planReset('nowhere')).rejects.toThrow('There is no scope nowhere');
  await expect(maintenance.planClear('plant.+')).rejects.toThrow('is not made of letters');
  await expect(new Maintenance(bench.rig.site, () => undefined).planClear(SCOPE)).rejects.toThrow('does not publish');
});
