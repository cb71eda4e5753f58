import type { Logger } from 'pino';
import type { BatchInput } from '../../engine/batch/index.ts';
import type { LocalHold, World } from '../../engine/phase/index.ts';
import type { Edges } from '../plant/edge/edges.ts';
import type { Plant } from '../plant/plant.ts';
import type { HostedRun } from './hosted-run.ts';

/** A store that stops answering must end the heartbeat well within a second. */
const OVERDUE_COMMIT_MS = 500;

/** What supervision needs of its tenure. */
export interface SupervisedRuns {
  readonly runs: ReadonlyMap<string, HostedRun>;
  apply(hosted: HostedRun, input: BatchInput, world: World): void;
  /** Brings a run into memory. False if the store has no such run. */
  load(run: string): Promise<boolean>;
}

/** One tenure's dealings with the edge runtimes: their heartbeat and their local holds. */
export class Supervision {
  readonly #edges: Edges;
  readonly #log: Logger;
  readonly #tenure: SupervisedRuns;
  /** By the id of a local hold, the run that has been given it. */
  readonly #given = new Map<string, HostedRun>();
  /**
   * The reports whose run has been sent for, so that one that the engine fails on is not sent for again and again. A new
   * connection brings a new report, by when an ended run has left memory.
   */
  readonly #sentFor = new WeakSet<LocalHold>();

  constructor({ plant, log }: { plant: Plant; log: Logger }, tenure: SupervisedRuns) {
    this.#edges = plant.real.edges;
    this.#log = log;
    this.#tenure = tenure;
  }

  /** After each scan. A run that the tenure has dropped gets no heartbeat, and so its runtime holds it. */
  beat(commitAgeMs: number): void {
    const { runs } = this.#tenure;
    this.#edges.beat(({ run, epoch }) => commitAgeMs <= OVERDUE_COMMIT_MS && runs.get(run)?.lease.epoch === epoch);
  }

  /** Before each scan. A runtime is told that its hold has joined the record only once that is durable. */
  joinHolds(world: World): void {
    for (const { run, hold } of this.#edges.holds()) {
      const hosted = this.#tenure.runs.get(run);
      if (!hosted) this.#sendFor(run, hold);
      else if (this.#give(hosted, hold, world)) this.#joined(hold.id);
    }
  }

  /** Says whether the hold is durable. An ended run that had it already is gone by the next scan, so that cannot wait. */
  #give(hosted: HostedRun, hold: LocalHold, world: World): boolean {
    if (this.#given.get(hold.id) !== hosted) {
      this.#given.set(hold.id, hosted);
      this.#tenure.apply(hosted, { kind: 'local-hold', hold }, world);
    }
    return hosted.settled && this.#tenure.runs.get(hosted.id) === hosted;
  }

  #sendFor(run: string, hold: LocalHold): void {
    if (this.#sentFor.has(hold)) return;
    this.#sentFor.add(hold);
    this.#tenure.load(run).then(
      (exists) => {
        if (exists) return;
        // A restored backup may be older than the run, and the unit must not be lost for that.
        this.#log.warn({ run, hold }, `The edge runtime ${hold.edge} held a run that this server does not have`);
        this.#joined(hold.id);
      },
      () => this.#sentFor.delete(hold),
    );
  }

  #joined(hold: string): void {
    this.#given.delete(hold);
    this.#edges.joined(hold);
  }
}
