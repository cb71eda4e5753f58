/** What the store has on orders. */
import { sql } from 'kysely';
import type { JobConfiguration, JobOrder, JobResponse, JobState } from '../../../engine/jobs/index.ts';
import { LIMITS } from '../../../engine/limits.ts';
import type { Page } from '../../protocol/index.ts';
import { toPage } from '../../records/page.ts';
import { given } from '../../store/given.ts';
import { fromJson, type Database } from '../../store/schema.ts';
import { orderLimit } from './acceptance.ts';
import type {
  JobAcceptance,
  JobChange,
  JobRefusal,
  Jobs,
  OrderFilter,
  ScopeStatus,
  Station,
  StoredOrder,
} from './contract.ts';
import { responseOf } from './response.ts';

const RECORDED = ['batch', 'actuals', 'disposition'] as const;

function ordersAndResponses(db: Database) {
  return db
    .selectFrom('jobOrders')
    .leftJoin('jobResponses', (join) =>
      join.onRef('jobResponses.scope', '=', 'jobOrders.scope').onRef('jobOrderId', '=', 'id'),
    );
}

export async function readOrders(
  db: Database,
  { scope, states, ids, newestFirst, after, limit }: OrderFilter,
  waiting: (scope: string, id: string, state: JobState) => string | null,
): Promise<Page<StoredOrder>> {
  if (states?.length === 0 || ids?.length === 0) return { items: [], next: null };
  let query = ordersAndResponses(db)
    .select(['id', 'jobOrders.scope', 'jobOrders.state', 'number', 'content', 'storedAt', 'storedBy', 'changedAt'])
    .select([...RECORDED, 'ended']);
  if (scope !== undefined) query = query.where('jobOrders.scope', '=', scope);
  if (states) query = query.where('jobOrders.state', 'in', states);
  if (ids) query = query.where('id', 'in', ids);
  if (after !== undefined) query = query.where('number', newestFirst ? '<' : '>', Number(after));
  const rows = await query
    .orderBy('number', newestFirst ? 'desc' : 'asc')
    .limit(limit + 1)
    .execute();
  return toPage(
    rows,
    limit,
    ({ number }) => number,
    (row) => ({
      scope: row.scope,
      order: fromJson<JobOrder>(row.content),
      state: row.state,
      storedAt: row.storedAt,
      storedBy: row.storedBy,
      changedAt: row.changedAt,
      batch: row.batch,
      waiting: waiting(row.scope, row.id, row.state),
      response: responseOf(row.id, row.state, row),
      hasResult: row.ended === 1,
    }),
  );
}

export async function readIndex(db: Database, scope: string): ReturnType<Jobs['index']> {
  const rows = await ordersAndResponses(db)
    .select(['id', 'jobOrders.state', 'ended'])
    .where('jobOrders.scope', '=', scope)
    .orderBy('number')
    .execute();
  return rows.map(({ id, state, ended }) => ({ jobOrderId: id, state, hasResult: ended === 1 }));
}

function responsesOfOrders(db: Database, scope: string) {
  return ordersAndResponses(db)
    .select(['id', 'jobOrders.state', ...RECORDED])
    .where('jobOrders.scope', '=', scope);
}

function keptResponses(db: Database, scope: string) {
  return db
    .selectFrom('jobResponses')
    .select(['jobOrderId as id', 'state', ...RECORDED])
    .where('scope', '=', scope);
}

export async function readResponse(db: Database, scope: string, id: string): Promise<JobResponse | undefined> {
  const row =
    (await responsesOfOrders(db, scope).where('id', '=', id).executeTakeFirst()) ??
    (await keptResponses(db, scope).where('jobOrderId', '=', id).executeTakeFirst());
  return row && responseOf(id, row.state, row);
}

export async function readResponses(db: Database, scope: string, states: readonly JobState[]): Promise<JobResponse[]> {
  if (states.length === 0) return [];
  const live = await responsesOfOrders(db, scope).where('jobOrders.state', 'in', states).orderBy('number').execute();
  const kept = await keptResponses(db, scope)
    .where('state', 'in', states)
    .where('jobOrderId', 'not in', db.selectFrom('jobOrders').select('id').where('scope', '=', scope))
    .orderBy('revision', 'desc')
    .limit(LIMITS.keptResponsesPerQuery)
    .execute();
  // An order that was cleared between the two queries is in both.
  const rows = new Map([...kept.reverse(), ...live].map((row) => [row.id, row]));
  return Array.from(rows.values(), (row) => responseOf(row.id, row.state, row));
}

export async function readScopes(db: Database): Promise<ScopeStatus[]> {
  const rows = await db
    .selectFrom('jobScopes')
    .select(['scope', 'orders', 'head', 'eventCursor', 'cursor', 'sequence', 'resets', 'publishedAt'])
    .select((outer) =>
      outer
        .selectFrom('jobChanges')
        .select('seq')
        .whereRef('jobChanges.scope', '=', 'jobScopes.scope')
        .orderBy('seq')
        .limit(1)
        .as('oldest'),
    )
    .orderBy('scope')
    .execute();
  return rows.map((row) => ({ ...row, oldest: row.oldest ?? row.head + 1 }));
}

export async function readStation(db: Database, scope: string, acceptance: JobAcceptance): Promise<Station> {
  const rows = await db
    .selectFrom('jobConfiguration')
    .select(['kind', 'id', 'value'])
    .where('scope', '=', scope)
    .orderBy('kind')
    .orderBy('id')
    .execute();
  const entries = rows.map((row) => ({ ...row, value: fromJson(row.value) }) as JobConfiguration);
  const own = entries.find((entry) => entry.kind === 'jobacceptance')?.value.maxDownloadableJobOrders;
  return { scope, entries, limit: orderLimit(own, acceptance) };
}

export async function readRefusals(
  db: Database,
  { scope, jobOrderId, after, limit }: Parameters<Jobs['refusals']>[0],
): Promise<Page<JobRefusal>> {
  let query = db.selectFrom('jobRefusals').selectAll();
  if (scope !== undefined) query = query.where('scope', '=', scope);
  if (jobOrderId !== undefined) query = query.where('jobOrderId', '=', jobOrderId);
  if (after !== undefined) query = query.where('seq', '<', Number(after));
  const rows = await query
    .orderBy('seq', 'desc')
    .limit(limit + 1)
    .execute();
  return toPage(
    rows,
    limit,
    ({ seq }) => seq,
    (row) => row,
  );
}

/** The first `limit` changes that a scope still has after a number. */
export type ChangeRange = readonly [scope: string, after: number, limit: number];

/** One list for each range. */
export async function readChanges(db: Database, ranges: readonly ChangeRange[]): Promise<JobChange[][]> {
  const first = sql`(select min(seq) from "jobChanges" where scope = column1 and seq > column2)`;
  const rows = await db
    .selectFrom(given(ranges.map((range, place) => [...range, place] as const)))
    .crossJoin('jobChanges')
    .selectAll('jobChanges')
    .select('column4 as place')
    .whereRef('scope', '=', 'column1')
    .whereRef('seq', '>', 'column2')
    .where('seq', '<', sql<number>`${first} + column3`)
    .orderBy('seq')
    .execute();
  const lists = ranges.map((): JobChange[] => []);
  for (const { place, event, ...change } of rows)
    lists[place]?.push({ ...change, event: fromJson<JobChange['event']>(event ?? 'null') });
  return lists;
}
