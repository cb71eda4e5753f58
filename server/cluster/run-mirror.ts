import type { PeerView, ShownRun } from '../host/hosted-run.ts';
import { runSummary } from '../host/summaries.ts';
import type { Tenure } from '../host/tenure.ts';
import type { Plant } from '../plant/plant.ts';
import { inChunks } from '../store/chunks.ts';
import { LIVE_STATES } from '../store/run-writes.ts';
import { fromJson, type Database } from '../store/schema.ts';

interface Mirrored extends ShownRun {
  revision: string | null;
  peerView: PeerView;
}

export interface LiveRun {
  id: string;
  owner: string | null;
}

const NO_CLAIM = { ahead: [], ticket: null, options: [] };

/** The live runs that are not in this node's memory, as the store has them: for lists, and as rivals for units. */
export class RunMirror {
  readonly runs = new Map<string, Mirrored>();
  readonly #db: Database;
  readonly #tenure: Tenure;
  readonly #plant: Plant;

  constructor(db: Database, tenure: Tenure, plant: Plant) {
    this.#db = db;
    this.#tenure = tenure;
    this.#plant = plant;
  }

  /** Gives the runs that it mirrors. */
  async refresh(): Promise<LiveRun[]> {
    const { runs: own, ownership } = this.#tenure;
    // What the store says of a run that was here when it was asked may be behind what this node knows.
    const wereOwn = new Set(own.keys());
    const isOwn = (id: string): boolean => wereOwn.has(id) || own.has(id);
    const rows = await this.#db
      .selectFrom('runs')
      .leftJoin('shownRuns', 'runId', 'id')
      .select(['id', 'owner', 'revision'])
      .where('state', 'in', LIVE_STATES)
      .execute();
    const isStale = (id: string, revision: string | null): boolean => this.runs.get(id)?.revision !== revision;
    const fresh = await this.#read(rows.flatMap(({ id, revision }) => (!isOwn(id) && isStale(id, revision) ? id : [])));

    const live = rows.filter(({ id, revision }) => !isOwn(id) && (fresh.has(id) || !isStale(id, revision)));
    const ids = new Set(live.map(({ id }) => id));
    const freed = ownership.staked().flatMap((run) => (isOwn(run.id) || ids.has(run.id) ? [] : ownership.forget(run)));
    for (const id of this.runs.keys()) if (!ids.has(id)) this.runs.delete(id);
    for (const [id, run] of fresh) {
      if (!ids.has(id)) continue;
      const { shown, claim, units } = run.peerView;
      this.runs.set(id, run);
      freed.push(...ownership.update(runSummary(run.origin, shown.headline), { ...claim, held: units }, units));
    }
    for (const unit of freed) if (!ownership.inUse(unit)) this.#plant.freed(unit);
    return live;
  }

  async #read(ids: string[]): Promise<Map<string, Mirrored>> {
    const found = new Map<string, Mirrored>();
    await inChunks(ids, async (some) => {
      const rows = await this.#db
        .selectFrom('runs')
        .leftJoin('shownRuns', 'runId', 'id')
        .select(['id', 'kind', 'lotId', 'jobOrderId', 'scope', 'template', 'templateVersion', 'unit', 'unitVersion'])
        .select(['createdAt', 'createdBy', 'state', 'message', 'revision', 'json'])
        .where('id', 'in', some)
        .where('state', 'in', LIVE_STATES)
        .execute();
      for (const { state, message, revision, json, ...origin } of rows) {
        // No node scans it: it came from a single server, or the engine has failed on it.
        const bare = { shown: { headline: { state, message, progress: null } }, claim: NO_CLAIM };
        const peerView = json ? fromJson<PeerView>(json) : { ...bare, units: await this.#unitsOf(origin.id) };
        found.set(origin.id, { origin, committed: { shown: peerView.shown }, revision, peerView });
      }
    });
    return found;
  }

  async #unitsOf(run: string): Promise<string[]> {
    const rows = await this.#db.selectFrom('unitOwners').select('unit').where('runId', '=', run).execute();
    return rows.map(({ unit }) => unit);
  }
}
