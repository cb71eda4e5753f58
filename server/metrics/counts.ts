/** Each count has a row for every combination, so that a series reads 0 instead of keeping its last value. */
import { ALARM_PRIORITIES } from '../protocol/index.ts';
import { tallyOpenAlarms } from '../records/alarms.ts';
import { LIVE_STATES } from '../store/run-writes.ts';
import type { Database } from '../store/schema.ts';

export async function countLiveRuns(db: Database): Promise<{ kind: string; state: string; count: number }[]> {
  const rows = await db
    .selectFrom('runs')
    .select(({ fn }) => ['kind', 'state', fn.countAll<number>().as('count')])
    .where('state', 'in', LIVE_STATES)
    .groupBy(['state', 'kind'])
    .execute();
  return ['phase', 'batch'].flatMap((kind) =>
    LIVE_STATES.map(
      (state) => rows.find((row) => row.kind === kind && row.state === state) ?? { kind, state, count: 0 },
    ),
  );
}

export async function countOpenAlarms(
  db: Database,
  nowMs: number,
): Promise<{ priority: string; state: string; count: number }[]> {
  const rows = await tallyOpenAlarms(db, nowMs);
  return ALARM_PRIORITIES.flatMap((priority) =>
    (['unacknowledged', 'acknowledged', 'shelved'] as const).map((state) => ({
      priority,
      state,
      count: rows.find((row) => row.priority === priority)?.[state] ?? 0,
    })),
  );
}
