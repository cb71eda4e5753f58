/** The host's transactions. */
import { PHASE_STATES, type PhaseState } from '../../engine/documents/model.ts';
import type { Instant } from '../../engine/phase/io.ts';
import { sealOf, type Seal } from '../review/seal.ts';
import { appendToSiteChain, sha256 } from './chain.ts';
import { inChunks } from './chunks.ts';
import { isStillToStart, jobStandingOf, storeJobReport, type JobReport, type JobStanding } from './job-reports.ts';
import { keepReceipt } from './receipts.ts';
import type {
  AlarmRow,
  Database,
  ReceiptRow,
  RunOrigin,
  RunProgress,
  RunRow,
  Schema,
  StampRow,
  UnitStateRow,
} from './schema.ts';

/** A run in one of these holds no unit, and is not loaded until somebody asks for it. */
export const DORMANT_STATES: readonly PhaseState[] = ['Idle', 'Complete', 'Stopped', 'Aborted'];

const LIVE_STATES = PHASE_STATES.filter((state) => !DORMANT_STATES.includes(state));

/** A run's state as it is stored. The pages hold what seldom changes. */
export interface SavedRun {
  json: string;
  pages: string[];
}

export interface RunChange {
  id: string;
  epoch: number;
  progress: RunProgress;
  /** In its first commit. `plan` is left out when it is known to be stored. */
  creation?: { origin: RunOrigin; plan?: string };
  /** All that it holds, when that has changed. */
  units?: string[];
  /** Those that are new or have changed. */
  pages: Schema['runPages'][];
  /** When there are fewer than before. */
  pageCount?: number;
  journal: Schema['journal'][];
  alarms: AlarmRow[];
  /** Null stands for the host's own alarm. */
  clearedAlarms: { number: number | null; at: string }[];
  gaps: Schema['controlGaps'][];
  receipts: ReceiptRow[];
  job?: JobReport;
}

export interface Commit {
  at: string;
  stamp: StampRow;
  runs: RunChange[];
  /** Runs that the stamp no longer covers. */
  abandoned: { id: string; alarm?: AlarmRow }[];
  units: UnitStateRow[];
}

export interface ClaimedRun extends RunRow {
  pages: string[];
  scannedUntil: Instant;
  /** It comes from a backup, and has not been scanned since. */
  restored: boolean;
  units: string[];
  job?: JobStanding;
  seal?: Seal;
}

/** What the site chain pins of a run: who made it, when, and from what. */
export function originHash(origin: RunOrigin): string {
  const { template, templateVersion, unit, unitVersion, planHash, createdAt, createdBy } = origin;
  const common = [template, templateVersion, unit, unitVersion, planHash, createdAt, createdBy];
  const { kind, lotId, pins, jobOrderId, scope } = origin;
  // The chains of earlier releases hold the hashes of lone phases, which therefore stay as they were.
  const lone = kind === 'phase' && lotId === null && pins === null;
  const order = jobOrderId === null ? [] : [jobOrderId, scope];
  return sha256(JSON.stringify(lone ? common : [...common, kind, lotId, pins, ...order]));
}

/** Thrown to roll a transaction back while still giving its caller an answer. */
export class Rollback extends Error {
  readonly answer: unknown;

  constructor(answer: unknown) {
    super('The transaction was rolled back');
    this.answer = answer;
  }
}

/** All or nothing. Returns the runs whose epoch has passed or whose order has changed; with any, nothing was written. */
export async function commit(db: Database, { at, stamp, runs, abandoned, units }: Commit): Promise<string[]> {
  for (const { id, alarm } of abandoned) await abandon(db, id, stamp, alarm);
  const refused: string[] = [];
  for (const change of runs) if (!(await storeRun(db, change, stamp.id, at))) refused.push(change.id);
  if (refused.length > 0) throw new Rollback(refused);

  await moveUnits(db, runs);
  const journal = runs.flatMap((change) => change.journal);
  await inChunks(journal, (rows) => db.insertInto('journal').values(rows).execute());
  for (const change of runs) {
    await storePages(db, change);
    await storeRecords(db, change);
    if (change.job) await storeJobReport(db, change.id, change.job, at);
  }
  await inChunks(units, (rows) =>
    db
      .insertInto('unitStates')
      .values(rows)
      .onConflict((conflict) =>
        conflict
          .column('unit')
          .doUpdateSet((row) => ({ version: row.ref('excluded.version'), saved: row.ref('excluded.saved') })),
      )
      .execute(),
  );
  await db
    .insertInto('stamps')
    .values(stamp)
    .onConflict((conflict) => conflict.column('id').doUpdateSet(stamp))
    .execute();
  return [];
}

/** The stamp goes on without the run, so the run gets a copy that stands still, and its gap stays measurable. */
async function abandon(db: Database, id: string, stamp: StampRow, alarm: AlarmRow | undefined): Promise<void> {
  const reading = await db.selectFrom('stamps').selectAll().where('id', '=', stamp.id).executeTakeFirst();
  if (reading) {
    const copy = { ...reading, id: `${stamp.id}/${stamp.commits}/${id}` };
    const moved = await db
      .updateTable('runs')
      .set({ stamp: copy.id })
      .where('id', '=', id)
      .where('stamp', '=', stamp.id)
      .executeTakeFirst();
    if (moved.numUpdatedRows > 0n) await db.insertInto('stamps').values(copy).execute();
  }
  if (!alarm) return;
  await db.updateTable('runs').set({ message: alarm.text }).where('id', '=', id).execute();
  const standing = await db
    .selectFrom('alarms')
    .select('id')
    .where('runId', '=', id)
    .where('number', 'is', null)
    .where('clearedAt', 'is', null)
    .executeTakeFirst();
  if (!standing) await db.insertInto('alarms').values(alarm).execute();
}

async function storeRun(db: Database, change: RunChange, stamp: string, at: string): Promise<boolean> {
  const { id, epoch, progress, creation, job } = change;
  if (job?.starts && !(await isStillToStart(db, job.starts))) return false;
  const head = { run: id, journalSeq: progress.journalSeq, head: progress.journalHead };
  if (creation) {
    const { origin, plan } = creation;
    if (plan !== undefined) {
      await db
        .insertInto('plans')
        .values({ hash: origin.planHash, plan })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
    const created = { at, actor: origin.createdBy, type: 'run-created', origin: originHash(origin), ...head } as const;
    const siteSeq = await appendToSiteChain(db, created);
    await db
      .insertInto('runs')
      .values({ ...origin, ...progress, siteSeq, epoch, stamp })
      .execute();
    return true;
  }
  const { numUpdatedRows } = await db
    .updateTable('runs')
    .set({ ...progress, stamp })
    .where('id', '=', id)
    .where('epoch', '=', epoch)
    .executeTakeFirst();
  if (numUpdatedRows === 0n) return false;
  if (DORMANT_STATES.includes(progress.state) && change.journal.length > 0) {
    await appendToSiteChain(db, { at, actor: 'engine', type: 'run-head', ...head });
  }
  return true;
}

/** Freeing comes first, so that a unit can pass from one run to another within a commit. */
async function moveUnits(db: Database, runs: RunChange[]): Promise<void> {
  for (const { id, units } of runs) if (units) await db.deleteFrom('unitOwners').where('runId', '=', id).execute();
  const owners = runs.flatMap(({ id, units = [] }) => units.map((unit) => ({ unit, runId: id })));
  await inChunks(owners, (rows) => db.insertInto('unitOwners').values(rows).execute());
}

async function storePages(db: Database, { id, pages, pageCount }: RunChange): Promise<void> {
  if (pageCount !== undefined)
    await db.deleteFrom('runPages').where('runId', '=', id).where('page', '>=', pageCount).execute();
  await inChunks(pages, (rows) =>
    db
      .insertInto('runPages')
      .values(rows)
      .onConflict((conflict) =>
        conflict.columns(['runId', 'page']).doUpdateSet((row) => ({ json: row.ref('excluded.json') })),
      )
      .execute(),
  );
}

async function storeRecords(db: Database, { id, alarms, clearedAlarms, gaps, receipts }: RunChange): Promise<void> {
  await inChunks(alarms, (rows) => db.insertInto('alarms').values(rows).execute());
  for (const { number, at } of clearedAlarms) {
    await db
      .updateTable('alarms')
      .set({ clearedAt: at })
      .where('runId', '=', id)
      .where('number', number === null ? 'is' : '=', number)
      .where('clearedAt', 'is', null)
      .execute();
  }
  await inChunks(gaps, (rows) => db.insertInto('controlGaps').values(rows).execute());
  for (const receipt of receipts) await keepReceipt(db, receipt);
}

/** A write only so that it waits its turn behind the commit in question. */
export async function commitsUnder(db: Database, stamp: string): Promise<number> {
  const row = await db.selectFrom('stamps').select('commits').where('id', '=', stamp).executeTakeFirst();
  return row?.commits ?? 0;
}

/** Takes one run, or with null every live one, under a new epoch. Each keeps its old stamp until it has recovered. */
export async function claim(db: Database, id: string | null): Promise<ClaimedRun[]> {
  const rows = await db
    .updateTable('runs')
    .set((row) => ({ epoch: row('epoch', '+', 1) }))
    .where((row) => (id === null ? row('state', 'in', LIVE_STATES) : row('id', '=', id)))
    .returningAll()
    .execute();
  const claimed: ClaimedRun[] = [];
  for (const row of rows.sort((a, b) => a.siteSeq - b.siteSeq)) {
    const { restored, ...scannedUntil } = await db
      .selectFrom('stamps')
      .select(['wallMs', 'monotonicMs', 'restored'])
      .where('id', '=', row.stamp)
      .executeTakeFirstOrThrow();
    const owned = await db.selectFrom('unitOwners').select('unit').where('runId', '=', row.id).execute();
    const pages = await db.selectFrom('runPages').select('json').where('runId', '=', row.id).orderBy('page').execute();
    const job = row.jobOrderId === null ? undefined : await jobStandingOf(db, row.id);
    const seal = row.kind === 'batch' ? await sealOf(db, row.id) : undefined;
    const units = owned.map(({ unit }) => unit);
    claimed.push({
      ...row,
      pages: pages.map(({ json }) => json),
      scannedUntil,
      restored: restored === 1,
      units,
      job,
      seal,
    });
  }
  return claimed;
}
