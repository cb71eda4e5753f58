import { expect, test } from 'vitest';
import { LIMITS } from '../../engine/limits.ts';
import { DEFAULT_RETENTION_DAYS } from '../settings-schema.ts';
import { forbid } from '../testing/places.ts';
import { Rig } from '../testing/rig.ts';

const VALVE = 'tank/xv.CMD';
const LEVEL = 'tank/lt.PV';
const DAY_MS = 86_400_000;

/** A rig whose times are in seconds from its start. */
async function recording() {
  const rig = await Rig.open();
  const startMs = rig.clock.wallMs;
  const pass = async (seconds: number) => {
    for (let n = 0; n < seconds; n++) {
      await rig.pass(1_000);
      await rig.site.history.settle();
    }
  };
  const read = async (address: string, fromSeconds = 1) => {
    const period = { fromMs: startMs + fromSeconds * 1_000, toMs: rig.clock.wallMs };
    const [series] = await rig.site.history.read([address], period);
    return (series?.points ?? []).map(([wallMs, value]) => [Math.round((wallMs - startMs) / 1_000), value] as const);
  };
  await pass(2);
  return { rig, startMs, pass, read };
}

test('a phase leaves its valve and its level in the history', async () => {
  const { rig, pass, read } = await recording();
  await rig.start('fill', 'tank');
  await pass(15);
  await rig.shutDownFor(0);
  expect((await read(VALVE)).slice(0, 3)).toEqual([
    [1, 0],
    [2, 1],
    [12, 0],
  ]);
  const level = await read(LEVEL);
  expect(level.length).toBeLessThan(16);
  expect(level.find(([second]) => second === 7)?.[1]).toBeCloseTo(5, 0);
  expect(level.at(-1)?.[1]).toBe(rig.tag(LEVEL));
});

test('what has been sampled can be read before it is stored', async () => {
  const { rig, read } = await recording();
  await rig.start('fill', 'tank');
  await rig.pass(400);
  expect((await read(VALVE)).at(-1)).toEqual([2, 1]);
});

test.each([
  ['a crash', (rig: Rig) => rig.crash(30_000)],
  ['a shutdown', (rig: Rig) => rig.shutDownFor(30_000)],
  ['a freeze', async (rig: Rig) => rig.clock.jump(30_000)],
])('%s leaves a hole, also for a period that begins inside it', async (_cause, interrupt) => {
  const { rig, pass, read } = await recording();
  await rig.start('fill', 'tank', { seconds: 300 });
  await pass(5);
  await interrupt(rig);
  await pass(2);
  expect(await read(VALVE, 4)).toEqual([
    [4, 1],
    [7, null],
    [37, 1],
  ]);
  expect(await read(VALVE, 20)).toEqual([
    [20, null],
    [37, 1],
  ]);
});

test('history that cannot be stored becomes a hole, and the phase knows nothing of it', async () => {
  const { rig, pass, read } = await recording();
  const id = await rig.start('fill', 'tank');
  await pass(2);
  const allow = forbid(rig.place, 'insert', 'tagPoints');
  await pass(4);
  allow();
  await pass(6);
  expect([await rig.state(id), await rig.alarms()]).toEqual(['Complete', []]);
  expect(await read(VALVE, 6)).toEqual([
    [6, null],
    [8, 1],
    [12, 0],
  ]);
});

test('a long period is thinned, and keeps a spike, a dip and its last value', async () => {
  const { rig, startMs, read } = await recording();
  rig.sql(
    `with recursive n(i) as (select 1 union all select i + 1 from n where i < 50000)
     insert into tagPoints select ?, ? + 2000 + i * 1000, case i when 777 then 99 when 31234 then -99 else i % 7 end from n`,
    LEVEL,
    startMs,
  );
  rig.clock.jump(DAY_MS);
  const points = await read(LEVEL);
  const values = points.flatMap(([, value]) => value ?? []);
  expect(points.length).toBeLessThanOrEqual(LIMITS.pointsPerTrend);
  expect([Math.max(...values), Math.min(...values), points.at(-1)]).toEqual([99, -99, [50_002, 50_000 % 7]]);
  expect(Math.abs((points.find(([, value]) => value === 99)?.[0] ?? 0) - 779)).toBeLessThan(90);
});

test('points go once the retention time has passed, and no sooner', async () => {
  const { rig, startMs, pass, read } = await recording();
  rig.sql(
    `with recursive n(i) as (select 1 union all select i + 1 from n where i < 900)
     insert into tagPoints select ?, ? - i, i from n`,
    LEVEL,
    startMs,
  );
  await rig.shutDownFor(DEFAULT_RETENTION_DAYS * DAY_MS - 60_000);
  await pass(1);
  expect((await read(VALVE))[0]).toEqual([1, 0]);
  await rig.shutDownFor(DAY_MS);
  await pass(1);
  expect((await read(VALVE))[0]).toEqual([1, null]);
  expect(rig.sql('select count(*) as old from tagPoints where wallMs < ?', startMs + DAY_MS)).toEqual([{ old: 0 }]);
});

test('a clock that is set back loses nothing that was stored', async () => {
  const { rig, pass, read } = await recording();
  await rig.start('fill', 'tank');
  await pass(12);
  const before = await read(VALVE);
  rig.clock.wallMs -= DAY_MS;
  await pass(2);
  rig.clock.wallMs += DAY_MS;
  expect(await read(VALVE)).toEqual([...before, [14, null]]);
});

test('a tag that never existed is refused by name', async () => {
  const { read } = await recording();
  await expect(read('tank/nothing.PV')).rejects.toThrow('There is no history of a tag tank/nothing.PV');
});
