import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import type { Instant } from '../../engine/phase/io.ts';
import type { Actuals } from '../jobs/processor/response.ts';
import { sealAfter, type Seal } from '../review/seal.ts';
import type { JobStanding } from './job-reports.ts';
import { isMember } from './node-writes.ts';
import { LIVE_STATES } from './run-writes.ts';
import { fromJson, type Database, type RunRow, type Schema } from './schema.ts';

export interface ClaimedRun extends RunRow {
  pages: string[];
  scannedUntil: Instant;
  /** It comes from a backup, and has not been scanned since. */
  restored: boolean;
  units: string[];
  job?: JobStanding;
  seal?: Seal;
}

function byRun<Row extends { runId: string | null }>(rows: Row[]): (id: string) => Row[] {
  const groups = new Map<string | null, Row[]>(rows.map(({ runId }) => [runId, []]));
  for (const row of rows) groups.get(row.runId)?.push(row);
  return (id) => groups.get(id) ?? [];
}

type Condition = (row: ExpressionBuilder<Schema, 'runs'>) => Expression<SqlBool>;

/** Takes one run, or with null every live one, under a new epoch. Each keeps its old stamp until it has recovered. */
export function claim(db: Database, id: string | null): Promise<ClaimedRun[]> {
  return claimWhere(db, (row) => (id === null ? row('state', 'in', LIVE_STATES) : row('id', '=', id)));
}

/**
 * The same for a node of a cluster. Of the runs that are named, it gets its own and those whose owner is gone. With null
 * it gets all its own that are live.
 */
export async function claimFor(db: Database, node: string, ids: string[] | null): Promise<ClaimedRun[]> {
  if (!(await isMember(db, node))) return [];
  if (ids === null) return claimWhere(db, (row) => row('state', 'in', LIVE_STATES).and('owner', '=', node));
  await db
    .updateTable('runs')
    .set({ owner: node })
    .where('id', 'in', ids)
    .where((row) => row('owner', 'is', null).or('owner', 'not in', row.selectFrom('nodes').select('nodes.id')))
    .execute();
  return claimWhere(db, (row) => row('id', 'in', ids).and('owner', '=', node));
}

async function claimWhere(db: Database, condition: Condition): Promise<ClaimedRun[]> {
  const wanted = db.selectFrom('runs').where(condition);
  const ids = wanted.select('id');
  const rows = await db
    .updateTable('runs')
    .set((row) => ({ epoch: row('epoch', '+', 1) }))
    .where('id', 'in', ids)
    .returningAll()
    .execute();
  const readings = await db.selectFrom('stamps').selectAll().where('id', 'in', wanted.select('stamp')).execute();
  const stamps = new Map(readings.map((stamp) => [stamp.id, stamp]));
  const unitsOf = byRun(await db.selectFrom('unitOwners').selectAll().where('runId', 'in', ids).execute());
  const pagesOf = byRun(
    await db.selectFrom('runPages').selectAll().where('runId', 'in', ids).orderBy('page').execute(),
  );
  const actsOn = byRun(
    await db.selectFrom('reviewActs').select(['runId', 'kind']).distinct().where('runId', 'in', ids).execute(),
  );
  const responsesOf = byRun(
    await db
      .selectFrom('jobResponses')
      .select(['batch as runId', 'state', 'actuals'])
      .where('batch', 'in', ids)
      .execute(),
  );
  return rows
    .sort((a, b) => a.siteSeq - b.siteSeq)
    .map((row) => {
      const stamp = stamps.get(row.stamp);
      if (!stamp) throw new Error(`The scan stamp of the run ${row.id} is missing from the store`);
      const [response] = responsesOf(row.id);
      return {
        ...row,
        pages: pagesOf(row.id).map(({ json }) => json),
        scannedUntil: { wallMs: stamp.wallMs, monotonicMs: stamp.monotonicMs },
        restored: stamp.restored === 1,
        units: unitsOf(row.id).map(({ unit }) => unit),
        job: response && { state: response.state, actuals: fromJson<Actuals>(response.actuals) },
        seal: sealAfter(actsOn(row.id)),
      };
    });
}
