import { expect, test, vi } from 'vitest';
import { HEARTBEAT_MS, IDLED, OPEN, openLine, SHUT } from '../../testing/line.ts';

test('a hold that an ended run has stored frees its unit, though the runtime was not told the first time', async () => {
  const { rig, north } = await openLine();
  const run = await rig.start('charge', 'mixer');
  await rig.pass(1_000);
  north.cutsAt = (name) => name === 'disarm';
  while (north.cutsAt) await rig.pass(500);
  await rig.pass(HEARTBEAT_MS + 2_000);
  north.cutsAt = (name) => name === 'joined';
  north.mendLater();
  while (north.cutsAt) await rig.pass(100);
  north.hangUp();
  north.mendLater();
  await rig.pass(2_000);
  expect([await rig.state(run), await rig.messages(run)]).toEqual(['Complete', ['idling']]);
  expect(rig.site.plant.link('mixer')?.problem).toBeNull();
});

test('a link too slow to be believed carries no heartbeat for the phase that it has frozen', async () => {
  const { rig, north } = await openLine();
  await rig.start('charge', 'mixer', { seconds: 200 });
  await rig.pass(1_000);
  for (let round = 0; round < 4; round++) {
    north.cut('answers');
    await rig.pass(HEARTBEAT_MS * 0.7);
    north.mend();
  }
  expect(north.controller.received).toEqual([OPEN, ...IDLED]);
});

test('an order whose end was stored by a commit that seemed to fail does not freeze the next run', async () => {
  const { rig, north } = await openLine();
  const first = await rig.start('charge', 'mixer');
  await rig.pass(1_000);
  const { store } = rig.site;
  north.cutsAt = (name) => {
    if (name !== 'write') return false;
    rig.onNextCommit(async (commit) => {
      await commit();
      vi.spyOn(store, 'write').mockRejectedValueOnce(new Error('connection reset'));
      throw new Error('connection reset');
    });
    return false;
  };
  while (!rig.site.host.outage) await rig.pass(100);
  north.cutsAt = undefined;
  await rig.pass(1_200);
  expect(await rig.state(first)).toBe('Complete');
  const second = await rig.start('charge', 'mixer');
  await rig.pass(12_000);
  expect([await rig.state(second), north.controller.received.slice(2)]).toEqual(['Complete', [OPEN, SHUT]]);
});
