import { expect, test } from 'vitest';
import { layOutRecord } from '../protocol/record-layout.ts';
import { IDLED, openLine } from '../testing/line.ts';
import { recordCsv } from './record-csv.ts';
import { recordOf } from './record.ts';

test('a partition is one exception, the record has what the edge did and when, and the history has a break', async () => {
  const { rig, north } = await openLine((text) => text.replace('seconds: 1 }', 'seconds: 10 }'));
  const startMs = rig.clock.wallMs;
  const batch = await rig.startBatch('charge-both', null);
  await rig.pass(1_000);
  north.cut();
  await rig.pass(20_000);
  north.mend();
  await rig.pass(1_000);
  expect(north.controller.received.slice(1)).toEqual(IDLED);
  await rig.commandBatch(batch, 'Restart');
  await rig.pass(13_000);

  const record = await recordOf(rig.site.store.reads, batch, rig.clock.wallMs);
  expect(record).toMatchObject({ endState: 'Complete', exceptions: [{ kind: 'partition', path: 'a' }] });
  expect(record.exceptions[0]?.followed.map(({ text }) => text).join()).toMatch(/Held.*Restart/);
  const secondsOf = (at: string | number) => Math.round((new Date(at).getTime() - startMs) / 1_000);
  const writes = record.timeline.filter(({ type }) => type === 'write');
  expect(writes.map(({ at, edge }) => [secondsOf(edge!.at), secondsOf(at)])).toEqual([
    [4, 21],
    [4, 21],
  ]);
  const csv = recordCsv(layOutRecord(record));
  expect(csv).toContain('mixer (real, behind an edge runtime), store (real, behind an edge runtime)');
  expect(csv).toMatch(/T00:00:04[^\n]*Edge runtime north, on mixer: idling/);
  expect(layOutRecord({ ...record, chainFaults: [], disposition: 'Released' }).cautions).toMatchObject([
    { title: 'Exception after release' },
  ]);

  await rig.site.history.settle();
  const period = { fromMs: startMs + 1_000, toMs: startMs + 21_900 };
  const [valve] = await rig.site.history.read(['mixer/xv.CMD'], period);
  expect(valve?.points.map(([wallMs, value]) => [secondsOf(wallMs), value])).toEqual([
    [1, 1],
    [3, null],
    [21, 0],
  ]);
});
