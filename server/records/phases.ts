import { LIMITS } from '../../engine/limits.ts';
import type { JournalEntry } from '../../engine/phase/io.ts';
import { noSuchPhase } from '../host/host.ts';
import { phaseSummary } from '../host/views.ts';
import type { ControlGapItem, JournalItem, Page, PhaseSummary } from '../protocol/index.ts';
import { fromJson, type Database } from '../store/schema.ts';
import { toPage, type Paging } from './page.ts';

export async function listPhases(
  db: Database,
  { unit, after, limit }: Paging<number> & { unit?: string },
): Promise<Page<PhaseSummary>> {
  let query = db
    .selectFrom('runs')
    .select(['id', 'siteSeq', 'template', 'templateVersion', 'unit', 'createdAt', 'createdBy', 'state', 'message']);
  if (unit !== undefined) query = query.where('unit', '=', unit);
  if (after !== undefined) query = query.where('siteSeq', '<', after);
  const rows = await query
    .orderBy('siteSeq', 'desc')
    .limit(limit + 1)
    .execute();
  return toPage(
    rows,
    limit,
    (row) => row.siteSeq,
    (row) => phaseSummary(row, row),
  );
}

export async function readJournal(
  db: Database,
  id: string,
  { after = 0, limit }: Paging<number>,
): Promise<Page<JournalItem>> {
  const entries = db.selectFrom('journal').where('runId', '=', id).where('seq', '>', after).orderBy('seq');
  const sizes = await entries
    .select(({ fn }) => fn<number>('length', ['entry']).as('characters'))
    .limit(limit)
    .execute();
  if (sizes.length === 0)
    await db
      .selectFrom('runs')
      .select('id')
      .where('id', '=', id)
      .executeTakeFirstOrThrow(() => noSuchPhase(id));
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
    rows,
    fitting,
    (row) => row.seq,
    ({ entry, hash }) => ({ ...fromJson<JournalEntry>(entry), hash }),
  );
}

export async function listControlGaps(
  db: Database,
  { phase, after, limit }: Paging<string> & { phase?: string },
): Promise<Page<ControlGapItem>> {
  let query = db
    .selectFrom('controlGaps')
    .innerJoin('runs', 'runs.id', 'runId')
    .select(['controlGaps.id', 'runId as phase', 'template', 'unit as plantUnit', 'position', 'entry']);
  if (phase !== undefined) query = query.where('runId', '=', phase);
  if (after !== undefined) query = query.where('position', '<', after);
  const rows = await query
    .orderBy('position', 'desc')
    .limit(limit + 1)
    .execute();
  return toPage(
    rows,
    limit,
    (row) => row.position,
    ({ entry, position: _position, ...row }) => {
      const { gap, state, dwells } = fromJson<Extract<JournalEntry, { type: 'control-gap' }>>(entry);
      return { ...row, ...gap, state, dwells };
    },
  );
}
