import type { Logger } from 'pino';
import type { BatchInput } from '../../engine/batch/index.ts';
import type { LocalHold, World } from '../../engine/phase/index.ts';
import type { Clock } from '../clock.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { Edges } from '../plant/edge/edges.ts';
import type { Lease } from '../plant/plant-unit.ts';
import type { Plant } from '../plant/plant.ts';
import type { HostedRun } from './hosted-run.ts';
import type { Whereabouts } from './loader.ts';
import type { Ownership } from './ownership.ts';

/** A store that stops answering must end the heartbeat well within a second. */
const OVERDUE_COMMIT_MS = 500;
const LOOK_AGAIN_MS = 1_000;

/** What supervision needs of its tenure. */
export interface SupervisedRuns {
  readonly runs: ReadonlyMap<string, HostedRun>;
  readonly ownership: Pick<Ownership, 'ownerOf'>;
  /** False for good once the tenure has ended or dropped the run, or the node's lease has lapsed. */
  hosts(hosted: HostedRun): boolean;
  apply(hosted: HostedRun, input: BatchInput, world: World): void;
  /** Brings a run into memory. */
  load(run: string): Promise<Whereabouts>;
}

interface SupervisionParts {
  plant: Plant;
  clock: Clock;
  log: Logger;
  cluster?: Cluster;
}

/** One tenure's dealings with the edge runtimes: their heartbeat and their local holds. */
export class Supervision {
  readonly #edges: Edges;
  readonly #clock: Clock;
  readonly #log: Logger;
  readonly #clustered: boolean;
  readonly #tenure: SupervisedRuns;
  /** By the id of a local hold, the run that has been given it. */
  readonly #given = new Map<string, HostedRun>();
  /**
   * The reports whose run has been sent for, so that one that the engine fails on is not sent for again and again. A new
   * connection brings a new report, by when an ended run has left memory.
   */
  readonly #sentFor = new WeakMap<LocalHold, { againAtMs: number }>();

  constructor({ plant, clock, log, cluster }: SupervisionParts, tenure: SupervisedRuns) {
    this.#edges = plant.real.edges;
    this.#clock = clock;
    this.#log = log;
    this.#clustered = cluster !== undefined;
    this.#tenure = tenure;
  }

  /** After each scan. A run that the tenure has dropped gets no heartbeat, and so its runtime holds it. */
  beat(commitAgeMs: number): void {
    const isHere = ({ run, epoch }: Lease): boolean => {
      const hosted = this.#tenure.runs.get(run);
      return hosted?.lease.epoch === epoch && this.#tenure.hosts(hosted);
    };
    if (this.#clustered) this.#edges.share(isHere, (unit) => this.#holderOf(unit));
    this.#edges.beat(
      (lease) => commitAgeMs <= OVERDUE_COMMIT_MS && isHere(lease),
      // A commit in flight may have given the unit up already, and a run on another node may have armed it since.
      ({ run }) => !this.#clustered || this.#tenure.runs.get(run)?.settled === true,
    );
  }

  #holderOf(unit: string): 'own' | 'foreign' | undefined {
    const holder = this.#tenure.ownership.ownerOf(unit);
    return holder ? (this.#tenure.runs.has(holder.id) ? 'own' : 'foreign') : undefined;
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
    if (this.#clock.now().monotonicMs < (this.#sentFor.get(hold)?.againAtMs ?? -Infinity)) return;
    const sent = { againAtMs: Infinity };
    this.#sentFor.set(hold, sent);
    this.#tenure.load(run).then(
      (outcome) => {
        // Its owner has the same report, but may die before it has stored it.
        if (outcome === 'elsewhere') sent.againAtMs = this.#clock.now().monotonicMs + LOOK_AGAIN_MS;
        if (outcome !== 'missing') return;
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
