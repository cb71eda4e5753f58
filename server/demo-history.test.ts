import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { verifySite } from './audit/verify.ts';
import { makeDemoHistory } from './demo-history.ts';
import { DEMO_HISTORY } from './protocol/index.ts';
import { listAlarms } from './records/alarms.ts';
import { listControlGaps } from './records/runs.ts';
import { openStore } from './store/open.ts';
import { temporaryPlace } from './testing/places.ts';

test('a new demo gets a clean batch and one with a control gap, once, and its chains verify', async () => {
  const store = await openStore(await temporaryPlace());
  onTestFinished(() => store.close());
  const [nowMs, all] = [Date.UTC(2026, 0, 1), { limit: 10 }];
  for (const again of [0, 1]) await makeDemoHistory(store, pino({ level: 'silent' }), nowMs + again);

  const batches = await store.reads.selectFrom('runs').selectAll().orderBy('siteSeq', 'desc').execute();
  expect(batches.map(({ lotId, state, createdBy }) => [lotId, state, createdBy])).toEqual([
    ['DEMO-2', 'Complete', DEMO_HISTORY],
    ['DEMO-1', 'Complete', DEMO_HISTORY],
  ]);
  const gaps = (await listControlGaps(store.reads, all)).items;
  expect(gaps).toMatchObject([{ lotId: 'DEMO-2', verdict: 'Hold', seconds: 660 }]);
  expect((await listAlarms(store.reads, { ...all, open: true }, nowMs)).items).toEqual([]);
  expect((await verifySite(store.reads)).faults).toEqual([]);
});
