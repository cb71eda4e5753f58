import { randomUUID } from 'node:crypto';
import type { Need } from '../../engine/arbitration/index.ts';
import type { BatchInput, BatchRequest } from '../../engine/batch/index.ts';
import type { Instant, World } from '../../engine/phase/index.ts';
import { timestamp } from '../clock.ts';
import type { NodeLease } from '../cluster/membership.ts';
import { Failure, messageOf } from '../failure.ts';
import type { JobCommand } from '../jobs/index.ts';
import type { RunSummary, UnitWait } from '../protocol/index.ts';
import { NO_HEAD } from '../store/chain.ts';
import type { ClaimedRun } from '../store/claim.ts';
import type { OrderAsRead } from '../store/job-reports.ts';
import type { EarlyResult } from '../store/job-writes.ts';
import { fromJson, type AlarmRow, type RunOrigin } from '../store/schema.ts';
import type { Caller, CallerFor } from './callers.ts';
import { Committer } from './committer.ts';
import { Deliveries } from './deliveries.ts';
import type { Created, LoadedPlan, Progress } from './execution.ts';
import { Floor } from './floor.ts';
import { HostedRun, type Gathered } from './hosted-run.ts';
import { JobTie } from './job-tie.ts';
import { faultAlarm } from './journal-records.ts';
import type { Whereabouts } from './loader.ts';
import { Ownership } from './ownership.ts';
import type { HostParts } from './parts.ts';
import { Scanner } from './scanner.ts';
import { stake, strand, summaryOf } from './stakes.ts';
import { runSummary } from './summaries.ts';
import { Supervision } from './supervision.ts';
import { inputFor, objectionOfReview, vetoOf } from './vetoes.ts';

export interface TenureListener {
  /** `scopes` are those whose orders the commit touched. */
  committed(scopes: Set<string>): void;
  failed(failure: Failure): void;
  load(run: string): Promise<Whereabouts>;
}

/** A new run that is not yet kept. */
export interface Draft extends Created {
  origin: RunOrigin;
  plan: LoadedPlan;
  /** Unless the store has it. */
  planText: string | undefined;
}

/** However young a backup is, the plant went on after it in ways that it does not know. */
const AFTER_RESTORE = { unscannedMs: 0, controlGapMs: 0 };

/**
 * The runs in memory under one scan stamp: from a start until the process ends, a commit fails or the node's lease
 * lapses. What a tenure knew is never patched up afterwards. The next one loads it from the store, just as after a crash.
 */
export class Tenure {
  readonly runs = new Map<string, HostedRun>();
  readonly ownership = new Ownership();
  readonly floor: Floor;
  readonly #parts: HostParts;
  readonly #lease: NodeLease | undefined;
  readonly #committer: Committer;
  readonly #deliveries: Deliveries;
  readonly #supervision: Supervision;
  readonly #scanner = new Scanner({
    runs: this.runs,
    keep: (hosted, progress) => this.#keep(hosted, progress),
    fault: (hosted, error) => this.#fault(hosted, error),
  });
  #acting = true;
  #leaving = false;

  /** The only server needs no lease. */
  constructor(parts: HostParts, lease: NodeLease | undefined, listener: TenureListener) {
    const { cluster } = parts;
    this.#parts = parts;
    this.#lease = lease;
    this.floor = new Floor(cluster && (() => cluster.rounds.now()));
    const apply = (hosted: HostedRun, input: BatchInput, world = this.#world()): void =>
      this.#scanner.apply(hosted, input, world);
    const hosts = (hosted: HostedRun): boolean => this.#hosts(hosted);
    this.#deliveries = new Deliveries(parts, {
      apply,
      hosts,
      flush: () => this.flush(),
      borrow: (unit, work) => this.#borrow(unit, work),
    });
    this.#supervision = new Supervision(parts, {
      runs: this.runs,
      ownership: this.ownership,
      apply,
      hosts,
      load: (run) => listener.load(run),
    });
    this.#committer = new Committer(parts, randomUUID(), {
      durable: (gathered) => {
        this.#act(gathered);
        if (this.#acting || !cluster)
          listener.committed(new Set(gathered.flatMap(({ change }) => change.job?.scope ?? [])));
      },
      refused: (hosted) => {
        if (hosted.committed)
          parts.log.warn({ run: hosted.id }, 'A run was claimed by another process, and is dropped here');
        this.#forget(hosted, summaryOf(hosted), hosted.committed !== undefined);
      },
      faulted: (hosted, error) => this.#fault(hosted, error),
      failed: (failure) => {
        this.#stopActing(failure);
        listener.failed(failure);
      },
    });
  }

  get commitAgeMs(): number {
    return this.#committer.ageMs;
  }

  get hasLease(): boolean {
    return this.#lease?.holds ?? true;
  }

  get acts(): boolean {
    return this.#acting && this.hasLease;
  }

  /** Whether further runs may come to this process. */
  get takesRuns(): boolean {
    return !this.#leaving && (this.#parts.cluster?.roles.includes('engine') ?? true);
  }

  /** Resolves when all that has happened so far is durable, or the tenure is over. */
  durable(): Promise<void> {
    this.#arbitrate();
    return this.#committer.durable();
  }

  /** This node has the floor, and knows what all runs hold. Those in the queue come before those that only now ask. */
  decide(first: () => void): Promise<void> {
    if (!this.acts) return Promise.resolve();
    this.floor.use(() => {
      first();
      this.ownership.reconsider();
      this.#arbitrate();
    });
    if (this.#parts.plant.hasTaken()) this.#committer.stampSoon();
    return this.durable();
  }

  /** From now on each run is handed over as soon as it waits for neither the store nor the plant. */
  leave(): void {
    this.#leaving = true;
  }

  fail(failure: Failure): void {
    this.#committer.halt(failure);
  }

  flush(): Promise<void> {
    this.#arbitrate();
    return this.#committer.flush();
  }

  /** Resolves after the first commit, which holds every adopted run's recovery, however busy they are after it. */
  open(): Promise<void> {
    const { plant } = this.#parts;
    for (const { version } of plant.units())
      if (!this.ownership.inUse(version.plan.name)) plant.freed(version.plan.name);
    this.#committer.stampSoon();
    return this.durable();
  }

  /** What is committed but not yet sent stays unsent, as after a crash. */
  end(): Promise<void> {
    this.#stopActing(new Failure('unavailable', 'The server is stopping. Nothing was done'));
    this.#committer.stampSoon();
    return this.flush();
  }

  #stopActing(failure: Failure): void {
    this.#acting = false;
    this.floor.close(failure);
    this.#deliveries.cancel();
  }

  /** Recovers a run from the store. The commit that follows records its unscanned time and moves it to this stamp. */
  adopt(stored: ClaimedRun, loadPlan: () => LoadedPlan): void {
    const { run: json, pages, scannedUntil, units, job: standing, seal, restored, ...row } = stored;
    const { epoch, journalSeq, journalHead, ...origin } = row;
    const { jobOrderId, scope } = origin;
    const { plant, clock } = this.#parts;
    plant.fence(units, { run: origin.id, epoch });
    let needs: Need[] = [];
    try {
      const plan = loadPlan();
      const execution = plan.restore({ json, pages }, units);
      const job =
        jobOrderId === null || scope === null ? undefined : new JobTie({ scope, jobOrderId }, execution, standing);
      const hosted = new HostedRun({ origin, plan, execution, epoch, journalSeq, journalHead, job });
      needs = hosted.storedNeeds;
      hosted.restored({ json, pages }, plant);
      hosted.seal = seal;
      hosted.recoveredAt = timestamp(clock);
      const world = restored ? { ...this.#world(), thresholds: AFTER_RESTORE } : this.#world();
      this.#keep(hosted, this.#scanner.advance(hosted, { kind: 'recover', scannedUntil }, world));
      this.runs.set(hosted.id, hosted);
      // A ruling that came while it was another node's was given to nobody.
      this.ownership.reconsider();
    } catch (error) {
      const alarm = this.#report(origin, epoch, error);
      strand(this.ownership, runSummary(origin, { state: stored.state, message: alarm.text }), units, needs);
      this.#committer.abandon(undefined, { id: origin.id, alarm });
    }
  }

  create(draft: Draft, callerFor: CallerFor): void {
    const owner = this.#parts.cluster?.membership.nextOwner();
    this.#admit(draft, [draft.progress], callerFor(draft.progress.verdict), owner);
  }

  /** Starts a new batch for an order, and says what it would wait for. Nothing is kept without `admit`, which needs the floor. */
  launching(draft: Draft, order: OrderAsRead): { waits: UnitWait[]; admit: (caller: Caller) => void } {
    const { execution, origin } = draft;
    const job = JobTie.starting(order, origin.lotId ?? order.id, execution);
    const start = { kind: 'command', command: 'Start', actor: origin.createdBy } as const;
    const inputs = [...fromJson<EarlyResult[]>(order.earlyResults), start];
    const progress = [draft.progress, ...inputs.map((input) => execution.advance(input, this.#world()))];
    const waits = this.ownership.waitsOfNewcomer(execution.claim());
    return { waits, admit: (caller) => this.#admit(draft, progress, caller, this.#parts.cluster?.id, job) };
  }

  #admit(draft: Draft, progress: Progress[], caller: Caller, owner: string | undefined, job?: JobTie): void {
    const { origin, planText, plan, execution } = draft;
    const hosted = new HostedRun({ origin, plan, execution, job, epoch: 1, journalSeq: 0, journalHead: NO_HEAD });
    hosted.creation = { origin, plan: planText, owner };
    for (const each of progress) this.#keep(hosted, each, each === progress.at(-1) ? caller : undefined);
    this.runs.set(hosted.id, hosted);
    void this.flush();
  }

  /** `ordered` is the command of the batch's order, if that is what asks. */
  request(hosted: HostedRun, request: BatchRequest, callerFor: CallerFor, ordered?: JobCommand): void {
    try {
      const objection = hosted.job?.objectionTo(request, ordered) ?? objectionOfReview(hosted, request);
      const veto = objection ? undefined : vetoOf(hosted, request, this.ownership, this.#parts.plant);
      const cause = objection ?? veto?.message;
      const progress = this.#scanner.advance(hosted, cause ? { ...request, veto: cause } : request, this.#world());
      this.#keep(hosted, progress, callerFor(progress.verdict, veto), ordered);
    } catch (error) {
      throw this.#fault(hosted, error);
    } finally {
      void this.flush();
    }
  }

  scan(now: Instant, scanned: (runs: number) => void): void {
    const world = this.#world(now);
    if (this.#leaving) this.#handOver();
    this.#supervision.joinHolds(world);
    const running = this.#scanner.scanAll(world, this.commitAgeMs, scanned);
    this.#supervision.beat(this.commitAgeMs);
    this.#committer.scanned(now, running > 0);
    void this.flush();
  }

  #handOver(): void {
    for (const hosted of this.runs.values()) {
      if (!hosted.settled || hosted.awaitedReplies > 0 || hosted.seal === 'signing') continue;
      this.#forget(hosted, summaryOf(hosted), true);
      this.#committer.abandon(hosted, { id: hosted.id, handedOver: true });
      // Its simulated units go along as they are now.
      this.#committer.stampSoon();
    }
  }

  /** Brings a simulated unit to this node for a call by a run that does not hold it, unless another run does. */
  #borrow(unit: string, work: () => void): void {
    const borrowed = this.floor.run(() => {
      if (!this.ownership.inUse(unit)) this.#parts.plant.keep(unit);
      return Promise.resolve(work());
    });
    // It fails only when the tenure is over.
    borrowed.catch(() => {});
  }

  #world({ wallMs, monotonicMs }: Instant = this.#parts.clock.now()): World {
    const { plant, thresholds } = this.#parts;
    return { wallMs, monotonicMs, tags: plant, links: plant.real, thresholds, allowance: undefined };
  }

  #hosts(hosted: HostedRun): boolean {
    return this.acts && this.runs.get(hosted.id) === hosted;
  }

  #keep(hosted: HostedRun, progress: Progress, caller?: Caller, ordered?: JobCommand): void {
    hosted.job?.follow(progress, this.#parts.plant, ordered);
    hosted.keep(progress, caller);
    if (this.#lease) for (const unit of hosted.execution.units) this.#parts.plant.keep(unit);
    stake(this.ownership, hosted, this.#parts.plant);
    this.#committer.add(hosted);
  }

  #arbitrate(): void {
    while (this.#acting) {
      const rulings = this.ownership.rulings();
      if (rulings.size === 0 || ![...rulings.keys()].some((id) => this.runs.has(id))) return;
      if (!this.floor.open) return this.floor.want();
      for (const [id, ruling] of rulings) {
        const hosted = this.runs.get(id);
        if (hosted) this.#scanner.apply(hosted, inputFor(hosted, ruling, this.#parts.plant), this.#world());
      }
    }
  }

  #act(gathered: Gathered[]): void {
    for (const part of gathered) {
      const { hosted, change, arm, effects, answers } = part;
      hosted.landed(part);
      if (this.#hosts(hosted)) arm?.();
      for (const effect of effects) if (this.#hosts(hosted)) this.#deliveries.send(hosted, effect);
      if (this.runs.get(hosted.id) === hosted) stake(this.ownership, hosted, this.#parts.plant);
      if (change.creation && change.creation.owner !== this.#parts.cluster?.id) this.runs.delete(hosted.id);
      for (const { resolve } of answers) resolve();
    }
    this.#arbitrate();
  }

  #forget(hosted: HostedRun, summary: RunSummary, stored: boolean): void {
    this.runs.delete(hosted.id);
    if (stored) strand(this.ownership, summary, hosted.storedUnits, hosted.storedNeeds);
    else strand(this.ownership, summary, [], []);
  }

  /** The engine changes a run in place, so after a throw only the stored run can be trusted. */
  #fault(hosted: HostedRun, error: unknown): Failure {
    const alarm = this.#report(hosted.origin, hosted.lease.epoch, error);
    const failure = new Failure('internal', alarm.text);
    this.#forget(hosted, { ...summaryOf(hosted), message: alarm.text }, !hosted.creation);
    hosted.disappoint(failure);
    this.#committer.abandon(hosted, { id: hosted.id, alarm: hosted.creation ? undefined : alarm });
    return failure;
  }

  #report({ id, kind }: RunOrigin, epoch: number, error: unknown): AlarmRow {
    this.#parts.log.error({ [kind]: id, err: error }, `The engine failed on a ${kind}`);
    const text = `The engine failed on this ${kind} and no longer scans it: ${messageOf(error)}. A command loads it again`;
    return faultAlarm(id, epoch, text, timestamp(this.#parts.clock));
  }
}
