import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { TIMING } from '../../engine/limits.ts';
import { createRun, phaseStatus, type Run } from '../../engine/phase/index.ts';
import type { Request } from '../../engine/phase/io.ts';
import { timestamp } from '../clock.ts';
import { Failure, messageOf } from '../failure.ts';
import type { UnitVersion } from '../plant/plant-unit.ts';
import type { PhaseSummary, PhaseView } from '../protocol/index.ts';
import { fromJson, type RunOrigin } from '../store/schema.ts';
import { Turns } from '../turns.ts';
import type { HostedRun, Outcome, ReceiptMaker } from './hosted-run.ts';
import { Plans, type PlanText } from './plans.ts';
import { Tenure, type HostParts } from './tenure.ts';
import { phaseSummary, phaseView, type LoadedPlan } from './views.ts';

/** A template planned for a unit. */
export interface PlannedPhase extends Pick<RunOrigin, 'template' | 'templateVersion' | 'unit' | 'unitVersion'> {
  plan: PlanText;
}

const RELOAD_DELAY_MS = 1_000;
const STUCK_COMMIT_MS = 5_000;

export function noSuchPhase(id: string): Failure {
  return new Failure('not-found', `There is no phase ${id}`);
}

/** Scans the runs, and is the only way to them. It emits `committed` whenever there may be something new to show. */
export class Host extends EventEmitter<{ committed: [] }> {
  readonly #parts: HostParts;
  readonly #plans: Plans;
  readonly #loading = new Turns();
  #tenure: Tenure | undefined;
  /** Why there is no tenure. */
  #outage = 'The server is starting';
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
    if (!this.#tenure) return this.#outage;
    return this.#tenure.commitAgeMs > STUCK_COMMIT_MS
      ? 'The store does not answer, and every phase waits for it'
      : null;
  }

  /** Resolves once every live run has recovered and that is durable. */
  async start(): Promise<void> {
    const tenure = new Tenure(this.#parts, {
      committed: () => this.emit('committed'),
      failed: (failure) => this.#lose(failure),
    });
    const claimed = await this.#parts.store.write('claim', null);
    const plans = new Map<string, () => LoadedPlan>();
    const adoptions: (() => void)[] = [];
    for (const stored of claimed) {
      const plan = plans.get(stored.planHash) ?? (await this.#plans.fetch(stored.planHash));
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
      tenure.scan(now);
    });
  }

  #lose(error: unknown): void {
    this.#parts.log.error(`No phase is scanned until the store works again. ${messageOf(error)}`);
    if (this.#stopped) return;
    this.#cancelTimer?.();
    [this.#tenure, this.#outage] = [undefined, 'The store has failed, and no phase is scanned until it works again'];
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
    this.#parts.plant.install(version, this.#tenure?.inUse(version.plan.name) ?? true);
    this.emit('committed');
  }

  async create(
    { plan: text, ...versions }: PlannedPhase,
    parameters: Record<string, unknown>,
    actor: string,
    receipt?: ReceiptMaker,
  ): Promise<Outcome> {
    const { clock } = this.#parts;
    const plan = this.#plans.parse(text);
    const created = createRun(plan.plan, parameters, actor, clock.now());
    if (!created.ok) throw Failure.of(created);
    const origin = {
      id: randomUUID(),
      ...versions,
      planHash: text.hash,
      createdAt: timestamp(clock),
      createdBy: actor,
    };
    const unstored = this.#plans.isStored(text.hash) ? undefined : text.text;
    const outcome = await this.#current().create(origin, plan, unstored, created.value, receipt);
    this.#plans.markStored(text.hash, plan);
    return outcome;
  }

  /** Resolves once the request is durable, whether the engine accepted it or not. */
  async request(id: string, request: Request, receipt?: ReceiptMaker): Promise<Outcome> {
    if (!this.#current().runs.has(id)) await this.#loading.take(id, () => this.#load(id));
    const tenure = this.#current();
    const hosted = tenure.runs.get(id);
    if (!hosted) throw new Failure('internal', `Phase ${id} could not be loaded; its alarm says why`);
    return tenure.request(hosted, request, receipt);
  }

  async #load(id: string): Promise<void> {
    const tenure = this.#current();
    if (tenure.runs.has(id)) return;
    const [stored] = await this.#parts.store.write('claim', id);
    if (!stored) throw noSuchPhase(id);
    const plan = await this.#plans.fetch(stored.planHash);
    if (this.#tenure !== tenure) throw new Failure('unavailable', this.#outage);
    tenure.adopt(stored, plan);
  }

  /** Only what is committed. A run that is not in memory is read, not claimed. */
  async view(id: string): Promise<PhaseView & { journalSeq: number }> {
    const { plant, store } = this.#parts;
    const hosted = this.#tenure?.runs.get(id);
    hosted?.refresh(plant);
    if (hosted?.shown) {
      return { ...phaseView(hosted.origin, hosted.plan, hosted.shown, plant), journalSeq: hosted.committedSeq };
    }
    const row = await store.reads.selectFrom('runs').selectAll().where('id', '=', id).executeTakeFirst();
    if (!row) throw noSuchPhase(id);
    const plan = (await this.#plans.fetch(row.planHash))();
    // The stored message is the engine's own, unless the host had to stop scanning the run and says why there.
    const status = { ...phaseStatus(plan.plan, fromJson<Run>(row.run), plant), message: row.message };
    return { ...phaseView(row, plan, status, plant), journalSeq: row.journalSeq };
  }

  runs(): Iterable<Pick<HostedRun, 'origin' | 'shown'>> {
    return this.#current().runs.values();
  }

  async ownerOf(unit: string): Promise<PhaseSummary | null> {
    const tenure = this.#current();
    const origin = tenure.owners.ownerOf(unit);
    if (!origin) return null;
    const progress =
      tenure.runs.get(origin.id)?.shown ??
      (await this.#parts.store.reads
        .selectFrom('runs')
        .select(['state', 'message'])
        .where('id', '=', origin.id)
        .executeTakeFirstOrThrow());
    return phaseSummary(origin, progress);
  }
}
