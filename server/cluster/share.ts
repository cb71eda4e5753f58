import { TIMING } from '../../engine/limits.ts';
import { Failure, messageOf } from '../failure.ts';
import type { Desk } from '../host/desk.ts';
import type { Loader } from '../host/loader.ts';
import type { HostParts } from '../host/parts.ts';
import type { Tenure } from '../host/tenure.ts';
import { inChunks } from '../store/chunks.ts';
import type { Cluster } from './cluster.ts';
import { Errands } from './errands.ts';
import { RunMirror } from './run-mirror.ts';
import { UnitMirror, type Shelf } from './unit-mirror.ts';

const FLOOR = 'floor';
const FLOOR_RETRY_MS = 20;
/** How long a stopping node waits for the answers to its runs' calls. After that they are in doubt, as after a crash. */
const HAND_OVER_MS = 5_000;
const HAND_OVER_POLL_MS = 50;

/** A request can reach a run this long after the scan that the stamp names. */
const AFTER_STAMP_MS = 2 * TIMING.scanMs;
const CLOCK_SKEW_MS = 5_000;

interface ShareParts extends HostParts {
  cluster: Cluster;
  tenure: Tenure;
  shelf: Shelf;
  desk: Desk;
  loader: Loader;
  /** There may be something new to show. */
  changed(): void;
}

/**
 * One tenure's part in the cluster. Runs and units become this node's only in a round, which lasts until that is
 * durable. No look at the store can therefore be overtaken by the node's own taking.
 */
export class Share {
  readonly mirror: RunMirror;
  readonly #parts: ShareParts;
  readonly #units: UnitMirror;
  readonly #errands: Errands;

  constructor(parts: ShareParts) {
    this.#parts = parts;
    this.mirror = new RunMirror(parts.store.reads, parts.tenure, parts.plant);
    this.#units = new UnitMirror(parts);
    this.#errands = new Errands(parts);
  }

  /** Gives the runs and the units that have lost their node and fall to this one. */
  async survey(): Promise<{ runs: string[]; units: string[] }> {
    const { cluster, shelf } = this.#parts;
    const [live] = await Promise.all([this.mirror.refresh(), cluster.membership.read()]);
    await shelf.refresh();
    const units = await this.#units.refresh();
    const orphans = live.filter(({ id, owner }) => !cluster.membership.has(owner) && cluster.isMine(id, 'engine'));
    return { runs: orphans.map(({ id }) => id), units };
  }

  async round(): Promise<void> {
    const { cluster, tenure, plant } = this.#parts;
    const endTurn = tenure.floor.wanted ? await cluster.turns.tryToTake(FLOOR) : undefined;
    try {
      const { runs, units } = await this.survey();
      if (endTurn) await tenure.decide(() => units.forEach((unit) => plant.keep(unit)));
      else if (units.length > 0) tenure.floor.want();
      if (runs.length > 0 && tenure.takesRuns) await this.#adopt(await this.#past(runs));
    } finally {
      endTurn?.();
      if (tenure.floor.wanted) cluster.rounds.soon(FLOOR_RETRY_MS);
    }
    void tenure.flush();
    this.#parts.changed();
    if (tenure.takesRuns) await this.#errands.take();
  }

  /** Leaves a run for later while this node's clock has yet to reach its last scan, or its gap would be of unknown length. */
  async #past(runs: string[]): Promise<string[]> {
    const { store, clock, cluster } = this.#parts;
    const past: string[] = [];
    await inChunks(runs, async (ids) => {
      const stamped = store.reads.selectFrom('runs').innerJoin('stamps', 'stamps.id', 'stamp');
      for (const { id, wallMs } of await stamped.select(['runs.id', 'wallMs']).where('runs.id', 'in', ids).execute()) {
        const aheadMs = wallMs + AFTER_STAMP_MS - clock.now().wallMs;
        if (aheadMs > 0 && aheadMs <= CLOCK_SKEW_MS) cluster.rounds.soon(aheadMs);
        else past.push(id);
      }
    });
    return past;
  }

  /** After a failure the store may have runs as this node's that it does not scan. The next tenure finds those. */
  async #adopt(runs: string[]): Promise<void> {
    const { tenure, loader, log } = this.#parts;
    if (runs.length === 0) return;
    try {
      await inChunks(runs, (ids) => loader.adoptOrphans(ids));
      await tenure.durable();
      log.info({ runs: runs.filter((id) => tenure.runs.has(id)).length }, 'This node has taken over runs');
    } catch (error) {
      tenure.fail(new Failure('unavailable', messageOf(error)));
    }
  }

  async handOver(): Promise<void> {
    const { cluster, tenure, clock } = this.#parts;
    tenure.leave();
    const deadlineMs = clock.now().monotonicMs + HAND_OVER_MS;
    cluster.store.write('beginToLeave', cluster.id).catch(() => {});
    while (tenure.runs.size > 0 && tenure.acts && clock.now().monotonicMs < deadlineMs)
      await new Promise<void>((resolve) => clock.after(HAND_OVER_POLL_MS, resolve));
  }
}
