import type { Instant } from '../../engine/phase/io.ts';
import { timestamp, type Clock } from '../clock.ts';
import { Failure, messageOf } from '../failure.ts';
import type { Plant } from '../plant/plant.ts';
import type { Commit } from '../store/run-writes.ts';
import type { Store } from '../store/store.ts';
import type { Gathered, HostedRun } from './hosted-run.ts';

const STAMP_INTERVAL_MS = 1_000;
/** The other nodes' screens move with the stamp. */
const SHARED_STAMP_INTERVAL_MS = 250;
export const LEASE_LOST = 'This node could not renew its lease in time';

/** What the committer tells the tenure that it serves. */
export interface CommitListener {
  /** Now, and no sooner, these may be shown and acted on. */
  durable(parts: Gathered[]): void;
  /** Somebody else has claimed the run, or the order that it was to be started for has changed. */
  refused(hosted: HostedRun): void;
  /** The run could not be put into a commit. */
  faulted(hosted: HostedRun, error: unknown): void;
  /** Memory no longer agrees with the store. */
  failed(failure: Failure): void;
}

interface CommitterParts {
  store: Store;
  plant: Plant;
  clock: Clock;
  cluster?: { id: string };
}

type CommitResult = { refused: string[] } | { failure: Failure };

/**
 * Keeps one commit in flight while the next gathers from all runs. Every commit takes every changed run along with
 * the stamp, and so the stamp is never ahead of a change that is not stored.
 */
export class Committer {
  readonly #store: Store;
  readonly #plant: Plant;
  readonly #clock: Clock;
  readonly #listener: CommitListener;
  readonly #stamp: string;
  readonly #node: string | undefined;
  readonly #changed = new Set<HostedRun>();
  #abandoned: Commit['abandoned'] = [];
  #scannedUntil: Instant;
  #stampedMs: number;
  #stampDue = false;
  #begunMs = 0;
  #commits = 0;
  #failed = false;
  #working: Promise<void> | undefined;
  /** Those who wait for the commit in flight, and for the one after it. */
  #waiting: [(() => void)[], (() => void)[]] = [[], []];

  constructor(parts: CommitterParts, stamp: string, listener: CommitListener) {
    this.#store = parts.store;
    this.#plant = parts.plant;
    this.#clock = parts.clock;
    this.#stamp = stamp;
    this.#node = parts.cluster?.id;
    this.#listener = listener;
    this.#scannedUntil = parts.clock.now();
    this.#stampedMs = this.#scannedUntil.monotonicMs;
  }

  /** How long the commit in flight has taken so far. */
  get ageMs(): number {
    return this.#working ? this.#clock.now().monotonicMs - this.#begunMs : 0;
  }

  add(hosted: HostedRun): void {
    this.#changed.add(hosted);
  }

  abandon(hosted: HostedRun | undefined, record: Commit['abandoned'][number]): void {
    if (hosted) this.#changed.delete(hosted);
    this.#abandoned.push(record);
  }

  /** Every run that needs scans has had one at `now`. */
  scanned(now: Instant, anyRunning: boolean): void {
    this.#scannedUntil = now;
    if (now.monotonicMs - this.#stampedMs < (this.#node ? SHARED_STAMP_INTERVAL_MS : STAMP_INTERVAL_MS)) return;
    this.#stampedMs = now.monotonicMs;
    if (anyRunning || this.#plant.hasUnsaved()) this.stampSoon();
  }

  stampSoon(): void {
    this.#stampDue = true;
  }

  /** Resolves when nothing is left to commit. It never rejects: a failure goes to the listener. */
  flush(): Promise<void> {
    if (this.#hasWork()) this.#working ??= this.#work();
    return this.#working ?? Promise.resolve();
  }

  /** Resolves when all that has happened so far is durable or never will be, however busy the runs are after it. */
  durable(): Promise<void> {
    if (this.#failed || (!this.#hasWork() && !this.#working)) return Promise.resolve();
    return new Promise((resolve) => {
      this.#waiting[this.#hasWork() ? 1 : 0].push(resolve);
      void this.flush();
    });
  }

  /** Nothing more is committed. The callers of a commit in flight still learn how it went. */
  halt(failure: Failure): void {
    this.#fail([], failure);
  }

  #hasWork(): boolean {
    return !this.#failed && (this.#stampDue || this.#changed.size > 0 || this.#abandoned.length > 0);
  }

  async #work(): Promise<void> {
    try {
      while (this.#hasWork()) await this.#commitOnce();
    } catch (error) {
      this.#fail([], new Failure('unavailable', `The server failed around a commit: ${messageOf(error)}`));
    }
    this.#working = undefined;
  }

  #gather(): Gathered[] {
    const parts: Gathered[] = [];
    for (const hosted of this.#changed) {
      try {
        parts.push(hosted.gather(this.#plant));
      } catch (error) {
        this.#listener.faulted(hosted, error);
      }
    }
    this.#changed.clear();
    return parts;
  }

  async #commitOnce(): Promise<void> {
    this.#begunMs = this.#clock.now().monotonicMs;
    this.#waiting = [this.#waiting.flat(), []];
    let parts = this.#gather();
    const units = this.#plant.snapshots(
      this.#stampDue,
      parts.flatMap(({ usedUnits }) => usedUnits),
    );
    const stamp = { id: this.#stamp, ...this.#scannedUntil, commits: ++this.#commits };
    const abandoned = this.#abandoned.splice(0);
    const takes = units.flatMap(({ row, taken }) => (taken ? row.unit : []));
    const node = this.#node === undefined ? undefined : { id: this.#node, takes };
    this.#stampDue = false;
    for (;;) {
      const runs = parts.map(({ change }) => change);
      const at = timestamp(this.#clock);
      const result = await this.#attempt({ at, stamp, runs, abandoned, units: units.map(({ row }) => row), node });
      if ('failure' in result) return this.#fail(parts, result.failure);
      if (result.refused.length === 0) break;
      const refused = new Set(result.refused);
      for (const part of parts) if (refused.has(part.hosted.id)) this.#drop(part);
      for (const id of refused) abandoned.push({ id });
      parts = parts.filter(({ hosted }) => !refused.has(hosted.id));
    }
    this.#plant.saved(units);
    this.#listener.durable(parts);
    for (const resolve of this.#waiting[0].splice(0)) resolve();
  }

  /** An error does not prove that nothing was stored: it may be the answer that was lost. So the store is asked. */
  async #attempt(commit: Commit): Promise<CommitResult> {
    try {
      const refused = await this.#store.write('commit', commit);
      return refused ? { refused } : { failure: new Failure('unavailable', `${LEASE_LOST}. Nothing was done`) };
    } catch (error) {
      const stored = await this.#store.write('commitsUnder', this.#stamp).catch(() => undefined);
      if (stored === commit.stamp.commits) return { refused: [] };
      const fate = stored === undefined ? 'It is not known whether this was stored' : 'Nothing was done';
      const failure = new Failure('unavailable', `The store failed: ${messageOf(error)}. ${fate}`);
      return { failure: Object.assign(failure, { cause: error }) };
    }
  }

  #drop({ hosted, answers }: Gathered): void {
    const failure = hosted.committed
      ? new Failure(
          'unavailable',
          `The ${hosted.origin.kind} ${hosted.id} was taken over by another process. Nothing was done`,
        )
      : new Failure('version-conflict', 'The order changed before its batch was stored. Nothing was done');
    for (const { caller } of answers) caller.reject(failure);
    hosted.disappoint(failure);
    hosted.refused();
    this.#changed.delete(hosted);
    this.#listener.refused(hosted);
  }

  #fail(parts: Gathered[], failure: Failure): void {
    for (const { answers } of parts) for (const { caller } of answers) caller.reject(failure);
    if (this.#failed) return;
    this.#failed = true;
    for (const waiting of this.#waiting) for (const resolve of waiting.splice(0)) resolve();
    for (const hosted of this.#changed) hosted.disappoint(failure);
    this.#listener.failed(failure);
  }
}
