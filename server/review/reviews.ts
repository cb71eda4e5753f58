/** A batch as its reviewer sees it. All of it is read from the store, so a transaction can judge by it too. */
import { setImmediate } from 'node:timers/promises';
import { sql } from 'kysely';
import { LIMITS } from '../../engine/limits.ts';
import { hasEnded } from '../../engine/phase/index.ts';
import { Failure } from '../failure.ts';
import { batchSummary } from '../host/summaries.ts';
import { DEMO_HISTORY } from '../protocol/index.ts';
import type { BatchException, BatchReview, Disposition, JournalItem, Page } from '../protocol/index.ts';
import type { ReviewSummary, RuledGap } from '../protocol/index.ts';
import { journalItems } from '../records/journal-items.ts';
import { toPage } from '../records/page.ts';
import { SEARCHED_COLUMNS, searchRuns, type RunSearch } from '../records/search.ts';
import { REVIEWED_ENTRY } from '../store/migrations/review.ts';
import type { Database } from '../store/schema.ts';
import { actsOn, damageIn, decisionIn, intact } from './acts.ts';
import { exceptionsOf } from './exceptions.ts';
import { listRuledGaps } from './gaps.ts';

type Ending = Pick<ReviewSummary, 'endState' | 'endedAt'>;
const NOT_ENDED: Ending = { endState: null, endedAt: null };

async function reviewedEntries(db: Database, batch: string, upToSeq: number): Promise<JournalItem[]> {
  const rows = await db
    .selectFrom('journal')
    .select(['seq', 'entry', 'hash'])
    .where('runId', '=', batch)
    .where('seq', '<=', upToSeq)
    .where(sql.raw<boolean>(REVIEWED_ENTRY))
    .orderBy('seq')
    .execute();
  return journalItems(rows);
}

/** A Reset changes nothing of what was made, so the ending stands once it is done. */
function endingOf(journal: JournalItem[]): Ending {
  const states = journal.flatMap((entry) => (entry.type === 'state' && entry.path === undefined ? entry : []));
  if (states.at(-1)?.state === 'Resetting') return NOT_ENDED;
  const last = states.findLast(({ state }) => state !== 'Idle' && state !== 'Resetting');
  return last && hasEnded(last.state) ? { endState: last.state, endedAt: last.at } : NOT_ENDED;
}

async function gapsBySeq(db: Database, batch: string): Promise<Map<number, RuledGap>> {
  const gaps = new Map<number, RuledGap>();
  let after: string | undefined;
  do {
    const page = await listRuledGaps(db, { batch, after, limit: LIMITS.itemsPerPage });
    for (const gap of page.items) gaps.set(gap.seq, gap);
    after = page.next ?? undefined;
  } while (after !== undefined);
  return gaps;
}

function obstaclesTo({ state, endState, disposition }: Omit<ReviewSummary, 'obstacles'>, open: BatchException[]) {
  if (disposition !== 'Pending') return [`The lot has been ${disposition.toLowerCase()}.`];
  const gaps = open.filter(({ kind }) => kind === 'control-gap').length;
  const others = open.length - gaps;
  return [
    endState === null && `The batch has not ended: it is ${state}.`,
    endState === 'Aborted' && 'The batch was aborted, so its lot can only be rejected.',
    gaps > 0 && `${gaps} control ${gaps === 1 ? 'gap awaits' : 'gaps await'} a final ruling.`,
    others > 0 && `${others} ${others === 1 ? 'exception is' : 'exceptions are'} not signed off.`,
  ].filter((obstacle) => obstacle !== false);
}

async function readReview(db: Database, batchId: string): Promise<BatchReview> {
  const run = await db
    .selectFrom('runs')
    .select(['id', 'kind', 'lotId', 'template', 'templateVersion', 'unit', 'unitVersion', 'jobOrderId', 'scope'])
    .select(['createdAt', 'createdBy', 'state', 'message', 'journalSeq', 'journalHead'])
    .where((row) => row.and({ id: batchId, kind: 'batch' }))
    .executeTakeFirstOrThrow(() => new Failure('not-found', `There is no batch ${batchId}`));
  const { state, message, journalSeq, journalHead } = run;
  const journal = await reviewedEntries(db, batchId, journalSeq);
  const acts = await actsOn(db, [batchId]);
  const gaps = await gapsBySeq(db, batchId);
  const signOffs = new Map(acts.flatMap(({ kind, seq, signed }) => (kind === 'investigate' ? [] : [[seq, signed]])));
  const exceptions = exceptionsOf(journal).map((departure) => ({
    ...departure,
    gap: gaps.get(departure.seq) ?? null,
    signOff: signOffs.get(departure.seq) ?? null,
  }));
  const open = exceptions.filter(({ signOff }) => !signOff);
  const { progress: _progress, ...batch } = batchSummary(run, { state, message, progress: null }, []);
  const summary = {
    ...batch,
    demo: run.createdBy === DEMO_HISTORY,
    ...endingOf(journal),
    ...decisionIn(acts),
    ...damageIn(acts),
    exceptionCount: exceptions.length,
    openCount: open.length,
  };
  // Such an entry may have been an exception.
  const damage = journal.flatMap(({ damaged, text }) => (damaged ? text : []));
  const obstacles = summary.damage === undefined ? [...damage, ...obstaclesTo(summary, open)] : [summary.damage];
  return { ...summary, obstacles, exceptions, journalSeq, journalHead };
}

export async function reviewOf(db: Database, batchId: string): Promise<BatchReview> {
  return intact(await readReview(db, batchId));
}

export async function listReviews(
  db: Database,
  { disposition, lotId, ...paging }: RunSearch & { disposition?: Disposition; lotId?: string },
): Promise<Page<ReviewSummary>> {
  const decided = (...kinds: ('release' | 'reject')[]) =>
    db.selectFrom('reviewActs').select('runId').where('kind', 'in', kinds);
  const hasRun = sql<boolean>`exists (select 1 from journal where "runId" = runs.id and path is not null)`;
  let query = db
    .selectFrom('runs')
    .select(['id', ...SEARCHED_COLUMNS])
    .where('kind', '=', 'batch')
    .where((row) => row.or([row('state', '!=', 'Idle'), hasRun, row('id', 'in', decided('reject'))]));
  if (disposition === 'Pending') query = query.where('id', 'not in', decided('release', 'reject'));
  else if (disposition) query = query.where('id', 'in', decided(disposition === 'Released' ? 'release' : 'reject'));
  if (lotId !== undefined) query = query.where('lotId', '=', lotId);
  const rows = await searchRuns(paging, (than, count) =>
    query.where('siteSeq', '<', than).orderBy('siteSeq', 'desc').limit(count).execute(),
  );
  const page = toPage(
    rows,
    paging.limit,
    ({ siteSeq }) => siteSeq,
    ({ id }) => id,
  );
  const items: ReviewSummary[] = [];
  for (const id of page.items) {
    const { exceptions: _exceptions, journalSeq: _seq, journalHead: _head, ...summary } = await readReview(db, id);
    items.push(summary);
    // Reads are synchronous underneath, and the scans must have their turn.
    await setImmediate();
  }
  return { items, next: page.next };
}

/** Grows with every signed act of review, on whichever node. */
export async function reviewRevision(db: Database): Promise<number> {
  const latest = db.selectFrom('reviewActs').select(({ fn }) => fn.max('siteSeq').as('siteSeq'));
  return (await latest.executeTakeFirst())?.siteSeq ?? 0;
}
