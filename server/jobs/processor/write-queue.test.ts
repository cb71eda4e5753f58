import { expect, test } from 'vitest';
import { Rig } from '../../testing/rig.ts';
import { EVERY_CHECK } from './acceptance.ts';
import { WriteQueue } from './write-queue.ts';

test('a write that meets a bug fails alone, and a store that fails is an outage for all', async () => {
  const rig = await Rig.open();
  const { store, clock, log, jobs } = rig.site;
  const queue = new WriteQueue({ store, clock, log, acceptance: EVERY_CHECK }, () => {});
  const equipment = (id) => ({
    configuration: { scope: 'line', actor: 'mes', entry: { kind: 'equipment', id, value: { id } } },
    carried: null,
  });
  const outcomes = (writes) =>
    Promise.all(
      writes.map((write) =>
        queue.add(write).then(
          () => 'stored',
          ({ code }) => code,
        ),
      ),
    );

  const writes = [equipment('a'), equipment('b'), { command: null }, equipment('c')];
  expect(await outcomes(writes)).toEqual(['stored', 'stored', 'internal', 'stored']);
  expect((await jobs.station('line')).entries).toHaveLength(3);
  rig.sql('drop table "jobConfiguration"');
  expect(await outcomes([equipment('d'), equipment('e')])).toEqual(['unavailable', 'unavailable']);
});
