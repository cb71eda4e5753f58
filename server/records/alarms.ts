import { sql, type RawBuilder } from 'kysely';
import { ALARM_KINDS, type AlarmKind } from '../../engine/documents/model.ts';
import {
  ALARM_PRIORITIES,
  type AlarmItem,
  type AlarmPriority,
  type AlarmSummary,
  type OfPhase,
  type Page,
} from '../protocol/index.ts';
import { sha256 } from '../store/chain.ts';
import type { Database } from '../store/schema.ts';
import { isAbout, OF_PHASE_COLUMNS, ofPhase } from './of-phase.ts';
import { toPage, type Paging } from './page.ts';

/** High where the lot or the plant is at risk now, medium where a phase waits for a person, low where it goes on. */
const PRIORITIES: Record<AlarmKind, AlarmPriority> = {
  timeout: 'high',
  interlock: 'high',
  'hold-condition': 'high',
  'control-gap': 'high',
  'outcome-unknown': 'high',
  'posture-lost': 'high',
  partition: 'high',
  'action-fault': 'medium',
  'guard-failure': 'medium',
  'step-overdue': 'medium',
  budget: 'medium',
  'job-control': 'medium',
  'engine-stall': 'low',
};

const MOST_URGENT = 5;

/** Spelled as in the index of open alarms, so that the index is used. */
export const OPEN = sql<boolean>`("clearedAt" is null or "acknowledgedAt" is null)`;

/** An alarm without a number is for a run that nothing scans, and is high whatever its kind. */
const PRIORITY = sql<AlarmPriority>`case when number is null then 'high' ${sql.join(
  ALARM_KINDS.map((kind) => sql`when alarms.kind = ${sql.lit(kind)} then ${sql.lit(PRIORITIES[kind])}`),
  sql` `,
)} end`;

const RANK = sql`case ${PRIORITY} ${sql.join(
  ALARM_PRIORITIES.map((priority, rank) => sql`when ${sql.lit(priority)} then ${sql.lit(rank)}`),
  sql` `,
)} end`;

/** Nothing is written when an alarm's time on the shelf is up, so it is up even if the server was down just then. */
function onShelf(nowMs: number): RawBuilder<boolean> {
  return sql`(${OPEN} and coalesce("shelvedUntil", '') > ${new Date(nowMs).toISOString()})`;
}

const OF_SITE: OfPhase = { phase: '', template: '', plantUnit: '', batch: null, lotId: null, path: null };

type Row = Awaited<ReturnType<ReturnType<typeof selectAlarms>['execute']>>[number];

function selectAlarms(db: Database, nowMs: number) {
  return db
    .selectFrom('alarms')
    .leftJoin('runs', 'runs.id', 'runId')
    .selectAll('alarms')
    .select([...OF_PHASE_COLUMNS, PRIORITY.as('priority')])
    .select(sql<string | null>`case when ${onShelf(nowMs)} then "shelvedUntil" end`.as('until'));
}

function toItem(row: Row): AlarmItem {
  const { id, kind, priority, text, raisedAt, clearedAt, acknowledgedAt, acknowledgedBy } = row;
  const { runKind, template, unit } = row;
  return {
    id,
    ...(runKind === null ? OF_SITE : ofPhase({ ...row, runKind, template: template ?? '', unit: unit ?? '' })),
    kind,
    priority,
    text,
    raisedAt,
    clearedAt,
    acknowledgedAt,
    acknowledgedBy,
    shelved: row.until === null ? null : { until: row.until, by: row.shelvedBy ?? '', reason: row.shelveReason ?? '' },
  };
}

export interface AlarmFilter extends Paging<string> {
  id?: string;
  phase?: string;
  batch?: string;
  open?: boolean;
  shelved?: boolean;
}

export async function listAlarms(
  db: Database,
  { id, phase, batch, open, shelved, after, limit }: AlarmFilter,
  nowMs: number,
): Promise<Page<AlarmItem>> {
  let query = selectAlarms(db, nowMs).where(isAbout({ phase, batch }));
  if (id !== undefined) query = query.where('alarms.id', '=', id);
  if (open !== undefined) query = query.where((where) => (open ? OPEN : where.not(OPEN)));
  if (shelved !== undefined) query = query.where((where) => (shelved ? onShelf(nowMs) : where.not(onShelf(nowMs))));
  if (after !== undefined) query = query.where('position', '<', after);
  const rows = await query
    .orderBy('position', 'desc')
    .limit(limit + 1)
    .execute();
  return toPage(rows, limit, (row) => row.position, toItem);
}

export async function unknownAlarms(db: Database, ids: string[]): Promise<string[]> {
  const rows = await db.selectFrom('alarms').select('id').where('id', 'in', ids).execute();
  const known = new Set(rows.map(({ id }) => id));
  return ids.filter((id) => !known.has(id));
}

/** By priority. A shelved alarm counts as nothing else. */
export function tallyOpenAlarms(
  db: Database,
  nowMs: number,
): Promise<({ priority: AlarmPriority } & Record<'unacknowledged' | 'acknowledged' | 'shelved', number>)[]> {
  const shelved = onShelf(nowMs);
  return db
    .selectFrom('alarms')
    .where(OPEN)
    .select(({ fn }) => {
      const inView = fn.countAll<number>().filterWhere(sql<boolean>`not ${shelved}`);
      return [
        PRIORITY.as('priority'),
        inView.filterWhere('acknowledgedAt', 'is', null).as('unacknowledged'),
        inView.filterWhere('acknowledgedAt', 'is not', null).as('acknowledged'),
        fn.countAll<number>().filterWhere(shelved).as('shelved'),
      ];
    })
    .groupBy('priority')
    .execute();
}

/** Its size does not depend on how many alarms are open. */
export async function alarmSummary(db: Database, nowMs: number): Promise<AlarmSummary> {
  const shelved = onShelf(nowMs);
  const inView = sql<boolean>`not ${shelved}`;
  const tally = await db
    .selectFrom('alarms')
    .where(OPEN)
    .select(({ fn }) => [
      fn.countAll<number>().filterWhere(inView).as('open'),
      fn.countAll<number>().filterWhere(inView).filterWhere('acknowledgedAt', 'is', null).as('unacknowledged'),
      fn.countAll<number>().filterWhere(shelved).as('shelved'),
      // The rest are for the revision alone: no change to an open alarm leaves all of these as they were.
      fn.count('clearedAt').as('cleared'),
      fn.count('acknowledgedAt').as('acknowledged'),
      fn.max('position').as('lastRaised'),
      fn.max('shelvedAt').as('lastShelved'),
    ])
    .executeTakeFirstOrThrow();
  const first = await selectAlarms(db, nowMs)
    .where(OPEN)
    .where(inView)
    .orderBy(sql`"acknowledgedAt" is not null`)
    .orderBy(RANK)
    .orderBy('position', 'desc')
    .limit(MOST_URGENT)
    .execute();
  return {
    open: tally.open,
    unacknowledged: tally.unacknowledged,
    shelved: tally.shelved,
    first: first.map(toItem),
    revision: sha256(JSON.stringify(tally)),
  };
}
