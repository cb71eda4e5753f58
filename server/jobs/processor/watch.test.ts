import { expect, test } from 'vitest';
import { Rig } from '../../testing/rig.ts';
import { SCOPE, Station } from '../../testing/station.ts';
import { JobWatch } from './watch.ts';

const NOTHING = { changed: [], configured: [], refused: [] };

test('each look tells in which scopes what was committed since the last', async () => {
  const station = new Station(await Rig.restore(''));
  const watch = new JobWatch(station.rig.site.store.reads);
  const entry = { kind: 'equipment', id: 'tank', value: { id: 'tank' } } as const;
  expect(await watch.look()).toEqual(NOTHING);

  await station.send('Store', { id: 'A' });
  await station.send('Store', { id: 'B' }, { scope: 'other' });
  expect((await watch.look()).configured.sort()).toEqual(['other', SCOPE]);
  expect(await watch.look()).toEqual(NOTHING);

  await station.send('Cancel', 'A');
  expect(await watch.look()).toEqual({ ...NOTHING, changed: [SCOPE] });
  for (const remove of [false, true]) {
    await station.configure(entry, { remove });
    expect(await watch.look()).toEqual({ ...NOTHING, configured: [SCOPE] });
  }
  await station.send('Start', 'A', { scope: 'other' });
  expect(await watch.look()).toEqual({ ...NOTHING, refused: ['other'] });
  await station.jobs.resetPublication('other', 'admin');
  expect(await watch.look()).toEqual({ ...NOTHING, changed: ['other'] });
});
