import type { BatchPlan } from '../../engine/batch/index.ts';
import { LIMITS } from '../../engine/limits.ts';
import { verifyRun } from '../audit/verify.ts';
import { runVersions } from '../change/run-versions.ts';
import type { AlarmItem, BatchCourse, BatchRecord } from '../protocol/index.ts';
import { listAlarms } from '../records/alarms.ts';
import { journalItems } from '../records/journal-items.ts';
import { reviewOf } from '../review/reviews.ts';
import { fromJson, type Database } from '../store/schema.ts';
import { CourseReader } from './course.ts';

async function courseOf(db: Database, batch: string, plan: BatchPlan): Promise<BatchCourse> {
  const reader = new CourseReader(plan);
  const journal = db.selectFrom('journal').select(['seq', 'entry', 'hash']).where('runId', '=', batch).orderBy('seq');
  for (let after: number | undefined = 0; after !== undefined;) {
    const rows: { seq: number; entry: string; hash: string }[] = await journal
      .where('seq', '>', after)
      .limit(LIMITS.itemsPerPage)
      .execute();
    for (const item of journalItems(rows)) reader.read(item);
    after = rows.at(-1)?.seq;
  }
  return reader.course;
}

async function alarmsOf(db: Database, batch: string, nowMs: number): Promise<AlarmItem[]> {
  const alarms: AlarmItem[] = [];
  for (let after: string | null | undefined; after !== null;) {
    const { items, next } = await listAlarms(db, { batch, after, limit: LIMITS.itemsPerPage }, nowMs);
    alarms.push(...items);
    after = next;
  }
  return alarms.reverse();
}

/** `db` should be a snapshot, or the parts of a running batch's record may be of different moments. */
export async function recordOf(db: Database, batch: string, nowMs: number): Promise<BatchRecord> {
  const { plan, journalSeq } = await db
    .selectFrom('runs')
    .innerJoin('plans', 'plans.hash', 'planHash')
    .select(['plan', 'journalSeq'])
    .where('id', '=', batch)
    .executeTakeFirstOrThrow();
  return {
    ...(await reviewOf(db, batch)),
    generatedAt: new Date(nowMs).toISOString(),
    journalEntries: journalSeq,
    chainFaults: await verifyRun(db, batch),
    versions: await runVersions(db, batch),
    alarms: await alarmsOf(db, batch, nowMs),
    ...(await courseOf(db, batch, fromJson<BatchPlan>(plan))),
  };
}
