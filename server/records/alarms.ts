import { sql } from 'kysely';
import type { AlarmKind } from '../../engine/documents/model.ts';
import type { AlarmItem, Page } from '../protocol/index.ts';
import type { Database } from '../store/schema.ts';
import { toPage, type Paging } from './page.ts';

/** High where the lot or the plant is at risk now, medium where a phase waits for a person, low where it goes on. */
const PRIORITIES: Record<AlarmKind, AlarmItem['priority']> = {
  timeout: 'high',
  interlock: 'high',
  'hold-condition': 'high',
  'control-gap': 'high',
  'outcome-unknown': 'high',
  'posture-lost': 'high',
  'action-fault': 'medium',
  'guard-failure': 'medium',
  'step-overdue': 'medium',
  budget: 'medium',
  'engine-stall': 'low',
};

/** Spelled as in the index of open alarms, so that the index is used. */
const OPEN = sql<boolean>`("clearedAt" is null or "acknowledgedAt" is null)`;

export interface AlarmFilter extends Paging<string> {
  id?: string;
  phase?: string;
  open?: boolean;
}

export async function listAlarms(
  db: Database,
  { id, phase, open, after, limit }: AlarmFilter,
): Promise<Page<AlarmItem>> {
  let query = db
    .selectFrom('alarms')
    .innerJoin('runs', 'runs.id', 'runId')
    .select(['alarms.id', 'runId as phase', 'template', 'unit as plantUnit', 'position', 'number', 'kind', 'text'])
    .select(['raisedAt', 'clearedAt', 'acknowledgedAt', 'acknowledgedBy']);
  if (id !== undefined) query = query.where('alarms.id', '=', id);
  if (phase !== undefined) query = query.where('runId', '=', phase);
  if (open !== undefined) query = query.where((where) => (open ? OPEN : where.not(OPEN)));
  if (after !== undefined) query = query.where('position', '<', after);
  const rows = await query
    .orderBy('position', 'desc')
    .limit(limit + 1)
    .execute();
  return toPage(
    rows,
    limit,
    (row) => row.position,
    ({ position: _position, number, ...alarm }) => ({
      ...alarm,
      // An alarm without a number is for a run that nothing scans.
      priority: number === null ? 'high' : PRIORITIES[alarm.kind],
    }),
  );
}
