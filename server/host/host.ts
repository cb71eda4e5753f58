import { EventEmitter } from 'node:events';
import { TIMING } from '../../engine/limits.ts';
import type { Request } from '../../engine/phase/index.ts';
import type { Verdict } from '../../engine/verdict.ts';
import type { Errand } from '../cluster/errands.ts';
import { Post } from '../cluster/post.ts';
import { Share } from '../cluster/share.ts';
import type { Shelf } from '../cluster/unit-mirror.ts';
import { Failure, messageOf } from '../failure.ts';
import type { JobCommand, JobOutcome } from '../jobs/index.ts';
import type { UnitVersion } from '../plant/plant-unit.ts';
import type { UnitWait } from '../protocol/index.ts';
import type { OrderAsRead } from '../store/job-reports.ts';
import type { ReviewFact } from '../store/review-schema.ts';
import type { RunOrigin } from '../store/schema.ts';
import type { Outcome, ReceiptMaker, ReceiptStub } from './callers.ts';
import { LEASE_LOST } from './committer.ts';
import { Desk, Elsewhere, type Order } from './desk.ts';
import type { Execution, Headline } from './execution.ts';
import type { ShownRun } from './hosted-run.ts';
import { outcomeOf } from './job-tie.ts';
import { Loader } from './loader.ts';
import type { Ownership } from './ownership.ts';
import type { HostParts } from './parts.ts';
import { Plans } from './plans.ts';
import { storedView } from './stored-view.ts';
import { checkTarget, notFound, type Target } from './targets.ts';
import { Tenure } from './tenure.ts';

export type { Order, Planned } from './desk.ts';

const RELOAD_DELAY_MS = 1_000;
const STUCK_COMMIT_MS = 5_000;

/**
 * Scans the runs, and is the only way to them, on whichever node they are. It emits `committed` whenever there may be
 * something new to show, and `jobChanged` for a scope whose orders a commit has touched. `scanned` says that so many
 * runs have just had a scan, the last of them `lateMs` after it was due.
 */
export class Host extends EventEmitter<{
  committed: [];
  jobChanged: [scope: string];
  scanned: [lateMs: number, runs: number];
}> {
  readonly #parts: HostParts;
  readonly #plans: Plans;
  readonly #loader: Loader;
  readonly #desk: Desk;
  readonly #post: Post | undefined;
  readonly #shelf: Shelf | undefined;
  #tenure: Tenure | undefined;
  #share: Share | undefined;
  /** Why there is no tenure. */
  #outage = 'The server is starting';
  /** From a failed commit until one lands. Loading the runs again proves nothing: it may fit where no commit does. */
  #storeFailed = false;
  #stopped = false;
  #cancelTimer: (() => void) | undefined;
  #reloading: Promise<void> | undefined;
  /** Of runs that the tenure has sent for, with no caller to wait for them. */
  readonly #loads = new Set<Promise<unknown>>();

  /** A node of a cluster needs the `shelf`. */
  constructor(parts: HostParts, shelf?: Shelf) {
    super();
    this.#parts = parts;
    this.#shelf = shelf;
    this.#plans = new Plans(parts.store);
    this.#loader = new Loader(parts, this.#plans, () => this.#current());
    this.#post = parts.cluster && new Post(parts.cluster, parts.clock);
    this.#desk = new Desk(parts, {
      plans: this.#plans,
      loader: this.#loader,
      tenure: () => this.#current(),
      viewOf: (...sight) => this.#viewOf(...sight),
      reviewed: (scopes) => this.#announce(scopes),
    });
  }

  /** Why nothing can act on the plant just now, or null. */
  get outage(): string | null {
    if (!this.#tenure || this.#storeFailed) return this.#outage;
    if (!this.#tenure.hasLease) return LEASE_LOST;
    return this.#tenure.commitAgeMs > STUCK_COMMIT_MS
      ? 'The store does not answer, and every phase waits for it'
      : null;
  }

  /** Resolves once every live run of this process has recovered and that is durable. */
  async start(): Promise<void> {
    const { cluster, clock } = this.#parts;
    await cluster?.rounds.settle();
    const tenure: Tenure = new Tenure(this.#parts, await cluster?.membership.join(), {
      committed: (scopes) => {
        if (this.#storeFailed) this.#parts.log.info('The store works again, and phases are scanned');
        this.#storeFailed = false;
        this.#announce(scopes);
      },
      failed: (failure) => this.#lose(failure),
      load: (run) => {
        const load = this.#loader.load(run).finally(() => this.#loads.delete(load));
        this.#loads.add(load);
        return load;
      },
    });
    const share = this.#shareOf(tenure);
    await share?.survey();
    const adoptInto = await this.#loader.claim(null);
    if (this.#stopped) return;
    adoptInto(tenure);
    [this.#tenure, this.#share] = [tenure, share];
    this.#scanFrom(tenure, clock.now().monotonicMs);
    await tenure.open();
    if (!cluster || !share || this.#tenure !== tenure) return;
    cluster.lead = () => share.round();
    await cluster.caughtUp();
  }

  #shareOf(tenure: Tenure): Share | undefined {
    const [{ cluster }, shelf] = [this.#parts, this.#shelf];
    if (!cluster || !shelf) return undefined;
    const [desk, loader] = [this.#desk, this.#loader];
    return new Share({ ...this.#parts, cluster, shelf, tenure, desk, loader, changed: () => this.emit('committed') });
  }

  /** Before a node stops. Its runs are scanned until each has gone. */
  async handOver(): Promise<void> {
    await this.#share?.handOver();
    await this.#post?.close();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    const tenure = this.#tenure;
    this.#endTenure('The server is stopping');
    await Promise.all([tenure?.end(), this.#reloading]);
  }

  /** Resolves when nothing waits for the store. */
  async settle(): Promise<void> {
    await this.#reloading;
    await Promise.allSettled(this.#loads);
    await this.#tenure?.flush();
  }

  #announce(scopes: Iterable<string>): void {
    for (const scope of scopes) this.emit('jobChanged', scope);
    this.emit('committed');
  }

  #scanFrom(tenure: Tenure, lastMs: number, dueMs = lastMs + TIMING.scanMs): void {
    const { clock, plant } = this.#parts;
    this.#cancelTimer = clock.after(Math.max(0, dueMs - clock.now().monotonicMs), () => {
      if (!tenure.hasLease) return tenure.fail(new Failure('unavailable', LEASE_LOST));
      const now = clock.now();
      plant.step(now.monotonicMs - lastMs);
      // A late scan keeps the beat, but scans that were missed are not made up.
      const late = now.monotonicMs - dueMs >= TIMING.scanMs;
      this.#scanFrom(tenure, now.monotonicMs, (late ? now.monotonicMs : dueMs) + TIMING.scanMs);
      tenure.scan(now, (runs) => this.emit('scanned', Math.max(0, clock.now().monotonicMs - dueMs), runs));
    });
  }

  #endTenure(outage: string): void {
    this.#cancelTimer?.();
    [this.#tenure, this.#share, this.#outage] = [undefined, undefined, outage];
    if (this.#parts.cluster) this.#parts.cluster.lead = undefined;
  }

  #lose(error: unknown): void {
    const cause = messageOf((error instanceof Failure && error.cause) || error);
    const outage = cause.startsWith(LEASE_LOST)
      ? `${LEASE_LOST}, and scans no phase until it has a new one`
      : `The store has failed (${cause}), and no phase is scanned until it works again`;
    // It is tried every second, and the log may be on the disk that is full.
    if (!this.#storeFailed || outage !== this.#outage) this.#parts.log.error(outage);
    if (this.#stopped) return;
    this.#endTenure(outage);
    this.#storeFailed = true;
    this.#parts.cluster?.membership.stop();
    this.#cancelTimer = this.#parts.clock.after(RELOAD_DELAY_MS, () => {
      this.#reloading = this.start().catch((cause: unknown) => this.#lose(cause));
    });
  }

  #current(): Tenure {
    if (!this.#tenure) throw new Failure('unavailable', this.#outage);
    if (!this.#tenure.hasLease) throw new Failure('unavailable', LEASE_LOST);
    return this.#tenure;
  }

  installUnit(version: UnitVersion): void {
    // Without a tenure nobody knows who holds the unit.
    this.#parts.plant.install(version, this.#tenure?.ownership.inUse(version.plan.name) ?? true);
    this.emit('committed');
  }

  /** Why no run can be made of it, whatever else runs. */
  check(order: Order): Verdict<unknown> {
    return this.#desk.draft(order);
  }

  /** Resolves once the new run, Idle, is durable. */
  create<View>(
    order: Order,
    targetOf: (id: string) => Target<View>,
    receipt?: ReceiptMaker<View>,
  ): Promise<Outcome<View>> {
    return this.#desk.create(order, targetOf, receipt);
  }

  /**
   * Makes and starts a job order's batch if its first units are free, and otherwise says at once which it waits for, or
   * why it cannot start here.
   * The promise resolves when batch and order are stored as Running, and rejects if the order or the units changed first.
   */
  launch(order: Order, job: OrderAsRead): Promise<void> | UnitWait[] | string {
    return this.#desk.launch(order, job);
  }

  /** Resolves once the batch's answer is durable, and with it the order's new state and the call's receipt. */
  async commandJob(batch: string, ordered: JobCommand): Promise<JobOutcome> {
    const done = this.#desk.commandJob(batch, ordered);
    return outcomeOf(ordered, (await this.#orPost(done, batch, { kind: 'job', ordered })).verdict);
  }

  /** Resolves once the request is durable, whether the engine accepted it or not, and its outcome under the `stub`. */
  request<View>(target: Target<View>, request: Request, stub?: ReceiptStub): Promise<Outcome<View>> {
    const { noun, id, run } = target;
    const done = this.#desk.once(stub, () => this.#desk.request(target, request, stub));
    return this.#orPost(done, run, { kind: 'request', noun, id, request }, stub);
  }

  /** Gives the objections, if nothing was stored. */
  keepReviewAct(fact: ReviewFact): Promise<string[]> {
    return this.#orPost(this.#desk.keepReviewAct(fact), fact.subject.run, { kind: 'review', fact });
  }

  #orPost<Result>(done: Promise<Result>, run: string, errand: Errand, stub?: ReceiptStub): Promise<Result> {
    const post = this.#post;
    if (!post) return done;
    return done.catch((error: unknown) => {
      if (error instanceof Elsewhere) return post.send<Result>(run, errand, stub);
      throw error;
    });
  }

  /** Throws unless there is such a phase or batch. */
  async find(target: Target<unknown>): Promise<void> {
    const origin = await this.#parts.store.reads
      .selectFrom('runs')
      .select(['kind', 'planHash'])
      .where('id', '=', target.run)
      .executeTakeFirstOrThrow(() => notFound(target));
    checkTarget(target, origin, await this.#plans.fetch(origin));
  }

  /** Only what is committed. A run that is not in memory is read, not claimed. */
  async view<View>(target: Target<View>): Promise<View & { journalSeq: number }> {
    const hosted = this.#loader.hosted(target.run);
    if (hosted?.committed) {
      const key = `${target.noun} ${target.id}`;
      const view = hosted.look(key, (execution) => this.#viewOf(target, hosted.origin, execution));
      return { ...view, journalSeq: hosted.committed.journalSeq };
    }
    return storedView(this.#parts, this.#plans, target, (headline) => this.waitsOf(target.run, headline));
  }

  #viewOf<View>(target: Target<View>, origin: RunOrigin, execution: Execution): View {
    const { plant } = this.#parts;
    const waits = origin.kind === 'batch' ? this.waitsOf(origin.id, execution.headline(plant)) : [];
    return target.view({ origin, execution, plant, waits, seal: this.#tenure?.runs.get(origin.id)?.seal });
  }

  /** The queue can be a commit ahead of what is shown, so `headline` has the say on whether the batch waits. */
  waitsOf(id: string, headline: Headline): UnitWait[] {
    return headline.progress?.queued ? (this.#tenure?.ownership.waitsOf(id) ?? []) : [];
  }

  /** Undefined unless it is in memory here, or live on another node. */
  headlineOf(id: string): Headline | undefined {
    return (this.#tenure?.runs.get(id) ?? this.#share?.mirror.runs.get(id))?.committed?.shown.headline;
  }

  *runs(): Iterable<ShownRun> {
    const { runs } = this.#current();
    yield* runs.values();
    for (const [id, run] of this.#share?.mirror.runs ?? []) if (!runs.has(id)) yield run;
  }

  get ownership(): Pick<Ownership, 'ownerOf' | 'queueFor' | 'waitsOf'> {
    return this.#current().ownership;
  }
}
