import { expect, test } from 'vitest';
import { LIMITS } from '../../engine/limits.ts';
import { Failure } from '../failure.ts';
import { Rig } from '../testing/rig.ts';
import { SCOPE, Station } from '../testing/station.ts';
import { readTrail, type TrailQuery } from './trail.ts';

function trail(rig: Rig, query: Partial<TrailQuery> = {}) {
  return readTrail(rig.site.store.reads, { limit: 1_000, ...query });
}

test('the journals and the site chain make one list, newest first, with filters and pages', async () => {
  const rig = await Rig.withRecipes();
  await rig.pass(1_000);
  const run = await rig.startBatch('fill-twice', 'tank');
  await rig.pass(500);
  await rig.commandBatch(run, 'Resume');
  await rig.pass(500);
  await rig.deliver(run, 7);
  const types = async (query: Partial<TrailQuery>) => (await trail(rig, query)).items.map(({ type }) => type);

  expect(await types({ run })).toEqual(['result', 'refusal', 'command', 'created']);
  expect(await types({ area: 'runs' })).toEqual(await types({ run }));
  expect(await types({ refused: true })).toEqual(['refusal']);
  expect(await types({ actor: 'token:lab' })).toEqual(['result']);
  expect(await types({ search: 'RECIPE FILL-TWICE', area: 'documents' })).toEqual(['version']);
  expect(await types({ from: '2026-01-01T00:00:01.500Z', to: '2026-01-01T00:00:02.000Z' })).toEqual(['refusal']);
  expect((await trail(rig, { search: 'start by' })).items).toMatchObject([
    { run: { lotId: 'L1' }, signature: { fullName: 'Demo Operator' } },
  ]);

  const paged = [];
  for (let after: string | null | undefined; after !== null;) {
    const page = await trail(rig, { limit: 3, after });
    paged.push(...page.items);
    after = page.next;
  }
  expect(paged).toEqual((await trail(rig)).items);

  rig.sql(
    `update siteChain set entry = case seq when 1 then 'no JSON' else '{"at":"","type":"lot-released"}' end where seq < 3`,
  );
  expect((await trail(rig)).items).toHaveLength(paged.length - 1);
});

test('a control gap is listed, though the phase went on by itself', async () => {
  const rig = await Rig.open();
  const run = await rig.start('weigh', 'bench');
  await rig.crash(660_000);
  await rig.pass(200);
  expect((await trail(rig, { run, limit: 1 })).items).toMatchObject([
    { type: 'control-gap', actor: '(the engine)', area: 'runs', text: expect.stringContaining('Extend') },
  ]);
});

test('a refused job command is listed with its Comment', async () => {
  const mes = await Station.open();
  expect(await mes.send('Abort', 'A', { comment: 'Wrong lot' })).toBe('UnknownJobOrderId');
  expect((await trail(mes.rig, { area: 'jobs', refused: true })).items).toMatchObject([
    { text: `Abort A in ${SCOPE} ("Wrong lot"): There is no order A in the scope ${SCOPE}` },
  ]);
  await mes.send('Abort', 'B');
  expect((await mes.jobs.refusals({ limit: 9 })).items.map(({ comment }) => comment)).toEqual([null, 'Wrong lot']);
});

test('a flood of refusals is counted, and hides neither another user nor the next hour', async () => {
  const rig = await Rig.open();
  const refuse = (actor?: string) =>
    rig.site.refusals.record({ actor, request: 'POST /x' }, new Failure('forbidden', 'No'));
  for (let count = 0; count < LIMITS.auditedRefusalsPerHour + 5_000; count++) await refuse();
  await refuse('viewer');
  const { items } = await trail(rig, { refused: true });
  expect(items).toHaveLength(LIMITS.auditedRefusalsPerHour + 13 + 1);
  expect(items.slice(0, 2)).toMatchObject([
    { actor: 'viewer', text: 'POST /x: No' },
    { text: expect.stringContaining('At least 4096 more') },
  ]);

  await rig.site.stop();
  await rig.passUnsettled(3_600_000);
  await refuse();
  expect((await trail(rig, { limit: 1 })).items).toMatchObject([{ actor: '(not signed in)', type: 'request-refused' }]);
});
