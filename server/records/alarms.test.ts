import { expect, test } from 'vitest';
import { timestamp } from '../clock.ts';
import { Rig } from '../testing/rig.ts';
import { alarmSummary, listAlarms, type AlarmFilter } from './alarms.ts';

const MINUTE_MS = 60_000;
const FAULTY = `
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: faulty }
spec:
  actionChart:
    initialStep: divide
    steps: [{ name: divide, actionST: 'zero := 0; x := 1 / zero;' }]
`;

/** A high alarm on the tank, and after it a medium one on the bench. */
async function alarmed() {
  const rig = await Rig.open();
  await rig.save(FAULTY);
  await rig.start('fill', 'tank');
  await rig.pass(1_000);
  await rig.crash(5 * MINUTE_MS);
  await rig.pass(1_000);
  const faulty = await rig.start('faulty', 'bench');
  await rig.pass(1_000);
  const [medium = '', high = ''] = (await rig.alarms()).map(({ id }) => id);
  const act = (actor = 'operator') => ({ at: timestamp(rig.clock), actor });
  const until = (minutes: number) => new Date(rig.clock.wallMs + minutes * MINUTE_MS).toISOString();
  return {
    rig,
    faulty,
    high,
    medium,
    summary: () => alarmSummary(rig.site.store.reads, rig.clock.wallMs),
    ids: async (filter: Partial<AlarmFilter>) =>
      (await listAlarms(rig.site.store.reads, { limit: 10, ...filter }, rig.clock.wallMs)).items.map(({ id }) => id),
    acknowledge: (ids: string[], actor?: string) => rig.site.store.write('acknowledgeAlarms', ids, act(actor)),
    shelve: (id: string, minutes: number) =>
      rig.site.store.write('shelveAlarm', id, { until: until(minutes), reason: 'Known' }, act()),
    unshelve: (id: string) => rig.site.store.write('unshelveAlarm', id, act()),
    audited: () => rig.sql(`select entry ->> 'type' as type from siteChain where entry ->> 'type' like 'alarm%'`),
  };
}

test('the summary puts the unacknowledged first, then goes by priority', async () => {
  const { high, medium, summary, acknowledge } = await alarmed();
  expect(await summary()).toMatchObject({
    open: 2,
    unacknowledged: 2,
    first: [
      { id: high, priority: 'high' },
      { id: medium, priority: 'medium' },
    ],
  });
  await acknowledge([high]);
  expect(await summary()).toMatchObject({ open: 2, unacknowledged: 1, first: [{ id: medium }, { id: high }] });
});

test('an alarm closes once it is both back to normal and acknowledged, and cannot be shelved then', async () => {
  const { rig, faulty, high, medium, ids, acknowledge, shelve } = await alarmed();
  await rig.command(faulty, 'Stop');
  await rig.pass(1_000);
  expect(await ids({ open: true })).toEqual([medium, high]);
  await acknowledge([high, medium]);
  expect([await ids({ open: true }), await ids({ open: false })]).toEqual([[high], [medium]]);
  expect(await shelve(medium, 5)).toBe(false);
});

test('the first acknowledgement stands, and only what changes an alarm is audited', async () => {
  const { rig, high, medium, acknowledge, shelve, unshelve, audited } = await alarmed();
  expect(await acknowledge([high])).toBe(1);
  expect(await acknowledge([high, medium], 'supervisor')).toBe(1);
  expect(await acknowledge([high, medium], 'admin')).toBe(0);
  await shelve(high, 5);
  await unshelve(high);
  await unshelve(high);
  expect(await rig.alarms()).toMatchObject([{ acknowledgedBy: 'supervisor' }, { acknowledgedBy: 'operator' }]);
  expect(audited()).toEqual(
    ['alarm-acknowledged', 'alarm-acknowledged', 'alarm-shelved', 'alarm-unshelved'].map((type) => ({ type })),
  );
});

test('a shelved alarm stays shelved through a crash, and returns by itself even if the server was down', async () => {
  const { rig, high, medium, summary, ids, shelve } = await alarmed();
  await shelve(high, 10);
  await rig.crash(9 * MINUTE_MS);
  expect(await summary()).toMatchObject({ open: 1, unacknowledged: 1, shelved: 1, first: [{ id: medium }] });
  expect([await ids({ shelved: true }), await ids({ shelved: false })]).toEqual([[high], [medium]]);
  await rig.crash(MINUTE_MS);
  expect(await summary()).toMatchObject({ open: 2, shelved: 0, first: [{ id: high, shelved: null }, {}] });
});

test('the revision changes with every change to an alarm, and with nothing else', async () => {
  const { rig, faulty, high, medium, summary, acknowledge, shelve } = await alarmed();
  const changes = async (work: () => Promise<unknown>) => {
    const before = (await summary()).revision;
    await work();
    await rig.pass(1_000);
    return (await summary()).revision !== before;
  };
  expect(await changes(() => rig.create('fill', 'tank'))).toBe(false);
  expect(await changes(() => shelve(high, 10))).toBe(true);
  expect(await changes(() => shelve(high, 1))).toBe(true);
  expect(await changes(() => acknowledge([high]))).toBe(true);
  expect(await changes(() => rig.pass(MINUTE_MS))).toBe(true);
  expect(await changes(() => rig.command(faulty, 'Stop'))).toBe(true);
  expect(await changes(() => acknowledge([medium]))).toBe(true);
});
