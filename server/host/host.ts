import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { TIMING } from '../../engine/limits.ts';
import type { Request } from '../../engine/phase/index.ts';
import { ACCEPTED, type Verdict } from '../../engine/verdict.ts';
import { timestamp } from '../clock.ts';
import { Failure, messageOf } from '../failure.ts';
import type { JobCommand, JobOutcome } from '../jobs/index.ts';
import type { UnitVersion } from '../plant/plant-unit.ts';
import type { UnitWait } from '../protocol/index.ts';
import { sealOf } from '../review/seal.ts';
import type { OrderAsRead } from '../store/job-reports.ts';
import type { RunOrigin } from '../store/schema.ts';
import { Turns } from '../turns.ts';
import { awaitOutcome, type Outcome, type ReceiptMaker } from './callers.ts';
import type { Execution, Headline, LoadedPlan } from './execution.ts';
import type { HostedRun } from './hosted-run.ts';
import { BATCH_COMMANDS, outcomeOf } from './job-tie.ts';
import type { Ownership } from './ownership.ts';
import { Plans, type PlanText } from './plans.ts';
import { storedView } from './stored-view.ts';
import { batchTarget, checkTarget, notFound, type Target } from './targets.ts';
import { Tenure, type Draft, type HostParts } from './tenure.ts';
import { outOfReach, unitsSetToWork } from './vetoes.ts';

/** A template planned for a unit, or a recipe for the site. */
export interface Planned extends Omit<
  RunOrigin,
  'id' | 'lotId' | 'jobOrderId' | 'scope' | 'planHash' | 'createdAt' | 'createdBy'
> {
  plan: PlanText;
}

export interface Order extends Planned {
  lotId: string | null;
  parameters: Record<string, unknown>;
  actor: string;
}

const RELOAD_DELAY_MS = 1_000;
const STUCK_COMMIT_MS = 5_000;

/**
 * Scans the runs, and is the only way to them. It emits `committed` whenever there may be something new to show, and
 * `jobChanged` for a scope whose orders a commit has touched. `scanned` says that so many runs have just had a scan,
 * the last of them `lateMs` after it was due.
 */
export class Host extends EventEmitter<{
  committed: [];
  jobChanged: [scope: string];
  scanned: [lateMs: number, runs: number];
}> {
  readonly #parts: HostParts;
  readonly #plans: Plans;
  readonly #loading = new Turns();
  #tenure: Tenure | undefined;
  /** Why there is no tenure. */
  #outage = 'The server is starting';
  /** From a failed commit until one lands. Loading the runs again proves nothing: it may fit where no commit does. */
  #storeFailed = false;
  #stopped = false;
  #cancelTimer: (() => void) | undefined;
  #reloading: Promise<void> | undefined;

  constructor(parts: HostParts) {
    super();
    this.#parts = parts;
    this.#plans = new Plans(parts.store);
  }

  /** Why nothing can act on the plant just now, or null. */
  get outage(): string | null {
    if (!this.#tenure || this.#storeFailed) return this.#outage;
    return this.#tenure.commitAgeMs > STUCK_COMMIT_MS
      ? 'The store does not answer, and every phase waits for it'
      : null;
  }

  /** Resolves once every live run has recovered and that is durable. */
  async start(): Promise<void> {
    const tenure = new Tenure(this.#parts, {
      committed: (scopes) => {
        if (this.#storeFailed) this.#parts.log.info('The store works again, and phases are scanned');
        this.#storeFailed = false;
        for (const scope of scopes) this.emit('jobChanged', scope);
        this.emit('committed');
      },
      failed: (failure) => this.#lose(failure),
      load: (run) => this.#load(run),
    });
    const claimed = await this.#parts.store.write('claim', null);
    const plans = new Map<string, () => LoadedPlan>();
    const adoptions: (() => void)[] = [];
    for (const stored of claimed) {
      const plan = plans.get(stored.planHash) ?? (await this.#plans.fetch(stored));
      plans.set(stored.planHash, plan);
      adoptions.push(() => tenure.adopt(stored, plan));
    }
    if (this.#stopped) return;
    for (const adopt of adoptions) adopt();
    this.#tenure = tenure;
    this.#scanFrom(tenure, this.#parts.clock.now().monotonicMs);
    await tenure.open();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    this.#cancelTimer?.();
    const tenure = this.#tenure;
    [this.#tenure, this.#outage] = [undefined, 'The server is stopping'];
    await Promise.all([tenure?.end(), this.#reloading]);
  }

  /** Resolves when nothing waits for the store. */
  async settle(): Promise<void> {
    await this.#reloading;
    await this.#tenure?.flush();
  }

  #scanFrom(tenure: Tenure, lastMs: number, dueMs = lastMs + TIMING.scanMs): void {
    const { clock, plant } = this.#parts;
    this.#cancelTimer = clock.after(Math.max(0, dueMs - clock.now().monotonicMs), () => {
      const now = clock.now();
      plant.step(now.monotonicMs - lastMs);
      // A late scan keeps the beat, but scans that were missed are not made up.
      const late = now.monotonicMs - dueMs >= TIMING.scanMs;
      this.#scanFrom(tenure, now.monotonicMs, (late ? now.monotonicMs : dueMs) + TIMING.scanMs);
      tenure.scan(now, (runs) => this.emit('scanned', Math.max(0, clock.now().monotonicMs - dueMs), runs));
    });
  }

  #lose(error: unknown): void {
    const cause = messageOf((error instanceof Failure && error.cause) || error);
    const outage = `The store has failed (${cause}), and no phase is scanned until it works again`;
    // It is tried every second, and the log may be on the disk that is full.
    if (!this.#storeFailed || outage !== this.#outage) this.#parts.log.error(outage);
    if (this.#stopped) return;
    this.#cancelTimer?.();
    [this.#tenure, this.#outage, this.#storeFailed] = [undefined, outage, true];
    this.#cancelTimer = this.#parts.clock.after(RELOAD_DELAY_MS, () => {
      this.#reloading = this.start().catch((cause: unknown) => this.#lose(cause));
    });
  }

  #current(): Tenure {
    if (!this.#tenure) throw new Failure('unavailable', this.#outage);
    return this.#tenure;
  }

  installUnit(version: UnitVersion): void {
    // Without a tenure nobody knows who holds the unit.
    this.#parts.plant.install(version, this.#tenure?.ownership.inUse(version.plan.name) ?? true);
    this.emit('committed');
  }

  #draft({ plan: text, parameters, actor, ...fixed }: Order, job?: OrderAsRead): Verdict<Draft> {
    const { clock } = this.#parts;
    const plan = this.#plans.parse(fixed.kind, text);
    const created = plan.create(parameters, actor, clock.now());
    if (!created.ok) return created;
    const made = { planHash: text.hash, createdAt: timestamp(clock), createdBy: actor };
    const origin = { id: randomUUID(), ...fixed, jobOrderId: job?.id ?? null, scope: job?.scope ?? null, ...made };
    const planText = this.#plans.isStored(text.hash) ? undefined : text.text;
    return { ok: true, value: { ...created.value, origin, plan, planText } };
  }

  /** Why no run can be made of it, whatever else runs. */
  check(order: Order): Verdict<unknown> {
    return this.#draft(order);
  }

  /** Resolves once the new run, Idle, is durable. */
  async create<View>(
    order: Order,
    targetOf: (id: string) => Target<View>,
    receipt?: ReceiptMaker<View>,
  ): Promise<Outcome<View>> {
    const draft = this.#draft(order);
    if (!draft.ok) throw Failure.of(draft);
    const { origin, plan, execution } = draft.value;
    const outcome = await awaitOutcome(
      (callerFor) => this.#current().create(draft.value, callerFor),
      () => this.#viewOf(targetOf(origin.id), origin, execution),
      receipt,
    );
    this.#plans.markStored(origin.planHash, plan);
    return outcome;
  }

  /**
   * Makes and starts a job order's batch if its first units are free, and otherwise says at once which it waits for, or
   * why they cannot be reached.
   * The promise resolves when batch and order are stored as Running, and rejects if the order changed first.
   */
  launch(order: Order, job: OrderAsRead): Promise<void> | UnitWait[] | string {
    const draft = this.#draft(order, job);
    if (!draft.ok) throw Failure.of(draft);
    const { origin, plan, execution } = draft.value;
    const problem = outOfReach(execution.firstRealUnits(), this.#parts.plant);
    if (problem) return problem;
    let waits: UnitWait[] = [];
    const stored = awaitOutcome(
      (callerFor) => (waits = this.#current().launch(draft.value, job, callerFor(ACCEPTED))),
      () => null,
    );
    return waits.length > 0 ? waits : stored.then(() => this.#plans.markStored(origin.planHash, plan));
  }

  /** Resolves once the batch's answer is durable, and with it the order's new state and the call's receipt. */
  async commandJob(batch: string, ordered: JobCommand): Promise<JobOutcome> {
    const { operation, actor, comment: reason } = ordered;
    const command = BATCH_COMMANDS[operation];
    if (!command) throw new Error(`A batch takes no ${operation}`);
    const { verdict } = await this.#withRun(batchTarget(batch), (tenure, hosted) =>
      awaitOutcome(
        (callerFor) => tenure.request(hosted, { kind: 'command', command, actor, reason }, callerFor, ordered),
        () => null,
      ),
    );
    return outcomeOf(ordered, verdict);
  }

  /** Resolves once the request is durable, whether the engine accepted it or not. */
  request<View>(target: Target<View>, request: Request, receipt?: ReceiptMaker<View>): Promise<Outcome<View>> {
    const { path } = target;
    const { real } = this.#parts.plant;
    const submit = (tenure: Tenure, hosted: HostedRun): Promise<Outcome<View>> =>
      awaitOutcome(
        (callerFor) => tenure.request(hosted, path === null ? request : { ...request, path }, callerFor),
        () => this.#viewOf(target, hosted.origin, hosted.execution),
        receipt,
      );
    return this.#withRun(target, (tenure, hosted) => {
      // Just after an approval or a start of the server, a unit that is still being connected is no reason to refuse.
      const connecting = real.firstConnections(unitsSetToWork(hosted, request).flat());
      return connecting ? connecting.then(() => this.#withRun(target, submit)) : submit(tenure, hosted);
    });
  }

  /**
   * No command can undo the lot while `write` stores an act of review. It is told whether the store has all that the
   * run has done, and gives the scopes whose jobs it changed.
   */
  whileSigning(run: string, write: (settled: boolean) => Promise<string[]>): Promise<void> {
    return this.#loading.take(run, async () => {
      const hosted = this.#tenure?.runs.get(run);
      const batch = hosted?.origin.kind === 'batch' ? hosted : undefined;
      if (batch) batch.seal = 'signing';
      try {
        for (const scope of await write(hosted?.settled ?? true)) this.emit('jobChanged', scope);
      } finally {
        if (batch) batch.seal = await sealOf(this.#parts.store.reads, run);
        this.emit('committed');
      }
    });
  }

  async #withRun<Result>(
    target: Target<unknown>,
    work: (tenure: Tenure, hosted: HostedRun) => Promise<Result>,
  ): Promise<Result> {
    const { run } = target;
    if (!this.#current().runs.has(run) && !(await this.#load(run))) throw notFound(target);
    const tenure = this.#current();
    const hosted = tenure.runs.get(run);
    if (!hosted)
      throw new Failure('internal', `The ${target.noun} ${target.id} could not be loaded; its alarm says why`);
    checkTarget(target, hosted.origin, () => hosted.plan);
    return work(tenure, hosted);
  }

  /** False if the store has no such run. */
  #load(run: string): Promise<boolean> {
    return this.#loading.take(run, async () => {
      const tenure = this.#current();
      if (tenure.runs.has(run)) return true;
      const [stored] = await this.#parts.store.write('claim', run);
      if (!stored) return false;
      const plan = await this.#plans.fetch(stored);
      if (this.#tenure !== tenure) throw new Failure('unavailable', this.#outage);
      tenure.adopt(stored, plan);
      return true;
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
    const hosted = this.#tenure?.runs.get(target.run);
    if (hosted?.committed) {
      const key = `${target.noun} ${target.id}`;
      const view = hosted.look(key, (execution) => this.#viewOf(target, hosted.origin, execution));
      return { ...view, journalSeq: hosted.committed.journalSeq };
    }
    return storedView(this.#parts, this.#plans, target);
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

  /** Undefined unless it is in memory. */
  headlineOf(id: string): Headline | undefined {
    return this.#tenure?.runs.get(id)?.committed?.shown.headline;
  }

  runs(): Iterable<Pick<HostedRun, 'origin' | 'committed'>> {
    return this.#current().runs.values();
  }

  get ownership(): Pick<Ownership, 'ownerOf' | 'queueFor' | 'waitsOf'> {
    return this.#current().ownership;
  }
}
