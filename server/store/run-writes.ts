/** The host's transactions. */
import { PHASE_STATES, type PhaseState } from '../../engine/documents/model.ts';
import { appendAllToSiteChain, sha256, type SiteEntry } from './chain.ts';
import { inChunks } from './chunks.ts';
import { isStillToStart, storeJobReport, type JobReport } from './job-reports.ts';
import { isMember } from './node-writes.ts';
import { keepReceipt } from './receipts.ts';
import {
  addAlarms,
  addGaps,
  addJournal,
  addPlans,
  addRuns,
  clearAlarms,
  dropShown,
  freeUnits,
  putKeptUnitStates,
  putPages,
  putShown,
  putStamps,
  putUnitStates,
  takeUnits,
  updateRuns,
} from './run-statements.ts';
import type {
  AlarmRow,
  Database,
  ReceiptRow,
  RunOrigin,
  RunProgress,
  Schema,
  StampRow,
  UnitStateRow,
} from './schema.ts';

/** A run in one of these holds no unit, and is not loaded until somebody asks for it. */
export const DORMANT_STATES: readonly PhaseState[] = ['Idle', 'Complete', 'Stopped', 'Aborted'];
export const LIVE_STATES = PHASE_STATES.filter((state) => !DORMANT_STATES.includes(state));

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
  creation?: { origin: RunOrigin; plan?: string; owner?: string };
  /** In a cluster, when what the other nodes see of it has changed. Null once it is dormant. */
  shown?: string | null;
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
  /** Runs that the stamp no longer covers. One that is handed over is any node's to claim. */
  abandoned: { id: string; alarm?: AlarmRow; handedOver?: true }[];
  units: UnitStateRow[];
  /** In a cluster: who commits, and the units that it simulates from now on. */
  node?: { id: string; takes: string[] };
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

/**
 * All or nothing. Returns the runs whose epoch has passed or whose order has changed, or null if the node has been
 * expelled. In both cases nothing was written.
 */
export async function commit(db: Database, content: Commit): Promise<string[] | null> {
  const { at, stamp, runs, abandoned, units, node } = content;
  if (node && !(await isMember(db, node.id))) return null;
  for (const each of abandoned) await abandon(db, each, stamp);
  const refused = await storeProgress(db, runs, stamp.id);
  for (const { id, job } of runs) if (job?.starts && !(await isStillToStart(db, job.starts))) refused.push(id);
  if (refused.length > 0) throw new Rollback(refused);

  await enterSiteChain(db, runs, stamp.id, at);
  await moveUnits(db, runs);
  await addJournal(
    db,
    runs.flatMap(({ journal }) => journal),
  );
  await storePages(db, runs);
  await storeRecords(db, runs);
  for (const { id, job } of runs) if (job) await storeJobReport(db, id, job, at);
  await (node ? storeForPeers(db, content, node) : putUnitStates(db, units));
  await putStamps(db, [stamp]);
  return [];
}

/** The stamp goes on without the run, so the run gets a copy that stands still, and its gap stays measurable. */
async function abandon(db: Database, run: Commit['abandoned'][number], stamp: StampRow): Promise<void> {
  const { id, alarm, handedOver } = run;
  if (handedOver) await db.updateTable('runs').set({ owner: null }).where('id', '=', id).execute();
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
  // Or the other nodes would go on keeping its place in the queue for a unit.
  await dropShown(db, [{ runId: id }]);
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

/** Of the runs that are stored already. Returns those whose epoch has passed. */
async function storeProgress(db: Database, runs: RunChange[], stamp: string): Promise<string[]> {
  const rows = runs
    .filter(({ creation }) => !creation)
    .map(({ id, epoch, progress }) => ({ id, epoch, stamp, ...progress }));
  if ((await updateRuns(db, rows)) === rows.length) return [];
  const epochs = new Map<string, number>();
  await inChunks(
    rows.map(({ id }) => id),
    async (ids) => {
      const stored = await db.selectFrom('runs').select(['id', 'epoch']).where('id', 'in', ids).execute();
      for (const { id, epoch } of stored) epochs.set(id, epoch);
    },
  );
  return rows.filter(({ id, epoch }) => epochs.get(id) !== epoch).map(({ id }) => id);
}

function siteEntryOf({ id, creation, progress }: RunChange, at: string): SiteEntry {
  const head = { run: id, journalSeq: progress.journalSeq, head: progress.journalHead };
  if (!creation) return { at, actor: 'engine', type: 'run-head', ...head };
  const { origin } = creation;
  return { at, actor: origin.createdBy, type: 'run-created', origin: originHash(origin), ...head };
}

/** Pins the runs that are new or have ended, and stores the new ones, whose rows name their place in the chain. */
async function enterSiteChain(db: Database, runs: RunChange[], stamp: string, at: string): Promise<void> {
  const pinned = runs.filter(
    ({ creation, progress, journal }) => creation ?? (DORMANT_STATES.includes(progress.state) && journal.length > 0),
  );
  if (pinned.length === 0) return;
  const lastSeq = await appendAllToSiteChain(
    db,
    pinned.map((change) => siteEntryOf(change, at)),
  );
  const firstSeq = lastSeq - pinned.length + 1;
  const plans = pinned.flatMap(({ creation }) =>
    creation?.plan === undefined ? [] : { hash: creation.origin.planHash, plan: creation.plan },
  );
  await addPlans(db, plans);
  await addRuns(
    db,
    pinned.flatMap(({ creation, progress, epoch }, index) =>
      creation
        ? { ...creation.origin, ...progress, siteSeq: firstSeq + index, epoch, stamp, owner: creation.owner ?? null }
        : [],
    ),
  );
}

/** Freeing comes first, so that a unit can pass from one run to another within a commit. */
async function moveUnits(db: Database, runs: RunChange[]): Promise<void> {
  const moved = runs.filter(({ units }) => units);
  await freeUnits(
    db,
    moved.map(({ id }) => ({ runId: id })),
  );
  await takeUnits(
    db,
    moved.flatMap(({ id, units = [] }) => units.map((unit) => ({ unit, runId: id }))),
  );
}

async function storePages(db: Database, runs: RunChange[]): Promise<void> {
  for (const { id, pageCount } of runs) {
    if (pageCount !== undefined)
      await db.deleteFrom('runPages').where('runId', '=', id).where('page', '>=', pageCount).execute();
  }
  await putPages(
    db,
    runs.flatMap(({ pages }) => pages),
  );
}

async function storeRecords(db: Database, runs: RunChange[]): Promise<void> {
  await addAlarms(
    db,
    runs.flatMap(({ alarms }) => alarms),
  );
  await clearAlarms(
    db,
    runs.flatMap(({ id, clearedAlarms }) => clearedAlarms.map((cleared) => ({ runId: id, ...cleared }))),
  );
  await addGaps(
    db,
    runs.flatMap(({ gaps }) => gaps),
  );
  for (const { receipts } of runs) for (const receipt of receipts) await keepReceipt(db, receipt);
}

async function storeForPeers(db: Database, content: Commit, node: NonNullable<Commit['node']>): Promise<void> {
  const { stamp, runs, units } = content;
  const [keeper, revision] = [node.id, `${stamp.id}/${stamp.commits}`];
  await putShown(
    db,
    runs.flatMap(({ id, shown }) => (shown ? { runId: id, revision, json: shown } : [])),
  );
  await dropShown(
    db,
    runs.flatMap(({ id, shown }) => (shown === null ? { runId: id } : [])),
  );
  await inChunks(node.takes, (names) =>
    db.updateTable('unitStates').set({ keeper }).where('unit', 'in', names).execute(),
  );
  // In one order, or two nodes that each think they keep these units could lock each other out.
  const rows = units.toSorted((one, other) => (one.unit < other.unit ? -1 : 1));
  await putKeptUnitStates(
    db,
    rows.map((row) => ({ ...row, keeper, revision })),
  );
}

/** A write only so that it waits its turn behind the commit in question. */
export async function commitsUnder(db: Database, stamp: string): Promise<number> {
  const row = await db.selectFrom('stamps').select('commits').where('id', '=', stamp).executeTakeFirst();
  return row?.commits ?? 0;
}
