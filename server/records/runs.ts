/** What the store has on phases and batches. */
import { sql } from 'kysely';
import { LIMITS } from '../../engine/limits.ts';
import type { JournalEntry } from '../../engine/phase/io.ts';
import type { Host } from '../host/host.ts';
import { batchSummary, phaseSummary, type Listed } from '../host/summaries.ts';
import { DEMO_HISTORY, splitPhaseId } from '../protocol/index.ts';
import type { BatchSummary, JournalItem, Page, PhaseSummary, RuledGap } from '../protocol/index.ts';
import { fromJson, type Database, type RunRow } from '../store/schema.ts';
import { journalItems } from './journal-items.ts';
import { isAbout, OF_PHASE_COLUMNS, ofPhase } from './of-phase.ts';
import { toPage, type Paging } from './page.ts';
import { searchRuns, type RunSearch } from './search.ts';

type RunFilter = RunSearch & { unit?: string; lotId?: string };

async function listRuns<Item>(
  db: Database,
  kind: RunRow['kind'],
  { unit, lotId, ...paging }: RunFilter,
  item: (row: Listed & Pick<RunRow, 'state' | 'message'>) => Item,
): Promise<Page<Item>> {
  let query = db
    .selectFrom('runs')
    .select(['id', 'kind', 'lotId', 'siteSeq', 'template', 'templateVersion', 'unit', 'unitVersion'])
    .select(['jobOrderId', 'scope', 'createdAt', 'createdBy', 'state', 'message'])
    .where('kind', '=', kind);
  if (unit !== undefined) query = query.where('unit', '=', unit);
  if (lotId !== undefined) query = query.where('lotId', '=', lotId);
  const rows = await searchRuns(paging, (than, count) =>
    query.where('siteSeq', '<', than).orderBy('siteSeq', 'desc').limit(count).execute(),
  );
  return toPage(rows, paging.limit, (row) => row.siteSeq, item);
}

export function listPhases(db: Database, filter: RunFilter): Promise<Page<PhaseSummary>> {
  return listRuns(db, 'phase', filter, (row) => phaseSummary(row, row));
}

export function listBatches(db: Database, host: Host, filter: RunFilter): Promise<Page<BatchSummary>> {
  return listRuns(db, 'batch', filter, (row) => {
    const headline = host.headlineOf(row.id) ?? { state: row.state, message: row.message, progress: null };
    return batchSummary(row, headline, host.waitsOf(row.id, headline));
  });
}

/** Of a lone phase or a batch, or one phase's part of its batch's. */
export async function readJournal(
  db: Database,
  id: string,
  { after = 0, limit }: Paging<number>,
): Promise<Page<JournalItem>> {
  const { run, path } = splitPhaseId(id);
  let entries = db.selectFrom('journal').where('runId', '=', run).where('seq', '>', after).orderBy('seq');
  if (path !== null) entries = entries.where('path', '=', path);
  const sizes = await entries
    .select(({ fn }) => fn<number>('length', ['entry']).as('characters'))
    .limit(limit)
    .execute();
  let total = 0;
  const fitting = Math.max(
    1,
    sizes.filter(({ characters }) => (total += characters) <= LIMITS.journalPageCharacters).length,
  );
  const rows = await entries
    .select(['seq', 'entry', 'hash'])
    .limit(fitting + 1)
    .execute();
  return toPage(
    journalItems(rows),
    fitting,
    ({ seq }) => seq,
    (item) => item,
  );
}

export interface GapFilter extends Paging<string> {
  id?: string;
  phase?: string;
  batch?: string;
  /** Neither accepted nor rejected. */
  open?: boolean;
}

/** Spells a gap's id as `gapId` does. */
const CLOSED = sql<boolean>`exists (
  select 1 from "reviewActs" as act
  where act."runId" = "controlGaps"."runId" and act.kind in ('accept', 'reject')
    and act."runId" || '-gap-' || act.seq = "controlGaps".id)`;

export async function listControlGaps(
  db: Database,
  { id: only, open, after, limit, ...about }: GapFilter,
): Promise<Page<Omit<RuledGap, 'open' | 'rulings'>>> {
  let query = db
    .selectFrom('controlGaps')
    .innerJoin('runs', 'runs.id', 'runId')
    .select(['controlGaps.id', 'position', 'entry', 'createdBy', ...OF_PHASE_COLUMNS])
    .where(isAbout(about));
  if (only !== undefined) query = query.where('controlGaps.id', '=', only);
  if (open !== undefined) query = query.where((where) => (open ? where.not(CLOSED) : CLOSED));
  if (after !== undefined) query = query.where('position', '<', after);
  const rows = await query
    .orderBy('position', 'desc')
    .limit(limit + 1)
    .execute();
  return toPage(
    rows,
    limit,
    (row) => row.position,
    ({ id, entry, ...row }) => {
      const { seq, gap, state, dwells } = fromJson<Extract<JournalEntry, { type: 'control-gap' }>>(entry);
      return { id, ...ofPhase(row), ...gap, state, dwells, seq, demo: row.createdBy === DEMO_HISTORY };
    },
  );
}
