import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import { advance, type Advance, type Run } from '../../engine/phase/index.ts';
import type { Effect, Input, Instant, Request, World } from '../../engine/phase/io.ts';
import { timestamp, type Clock } from '../clock.ts';
import { Failure, messageOf } from '../failure.ts';
import type { Plant } from '../plant/plant.ts';
import { NO_HEAD } from '../store/chain.ts';
import type { ClaimedRun } from '../store/run-writes.ts';
import { fromJson, type RunOrigin } from '../store/schema.ts';
import type { Store } from '../store/store.ts';
import { Committer } from './committer.ts';
import { HostedRun, type Caller, type Gathered, type Outcome, type ReceiptMaker } from './hosted-run.ts';
import { faultAlarm } from './journal-records.ts';
import { needsUnits, Ownership } from './ownership.ts';
import type { LoadedPlan } from './views.ts';

export interface HostParts {
  store: Store;
  plant: Plant;
  clock: Clock;
  log: Logger;
  thresholds: NonNullable<World['thresholds']>;
}

export interface TenureListener {
  committed(): void;
  failed(failure: Failure): void;
}

/**
 * The runs in memory under one scan stamp: from a start until the process ends or a commit fails. What a tenure knew
 * is never patched up afterwards. The next one loads it from the store, just as after a crash.
 */
export class Tenure {
  readonly runs = new Map<string, HostedRun>();
  /** As committed, for showing. */
  readonly owners = new Ownership();
  /** With what is not yet committed, for deciding. */
  readonly #claims = new Ownership();
  readonly #parts: HostParts;
  readonly #committer: Committer;
  readonly #replyTimers = new Set<() => void>();
  #acting = true;

  constructor(parts: HostParts, listener: TenureListener) {
    this.#parts = parts;
    this.#committer = new Committer(parts, randomUUID(), {
      durable: (gathered) => {
        this.#act(gathered);
        listener.committed();
      },
      refused: (hosted) => {
        parts.log.warn({ phase: hosted.id }, 'A phase was claimed by another process, and is dropped here');
        this.#forget(hosted);
      },
      faulted: (hosted, error) => this.#fault(hosted.origin, hosted.lease.epoch, error),
      failed: (failure) => {
        this.#stopActing();
        listener.failed(failure);
      },
    });
  }

  inUse(unit: string): boolean {
    return Boolean(this.#claims.ownerOf(unit) ?? this.owners.ownerOf(unit));
  }

  get commitAgeMs(): number {
    return this.#committer.ageMs;
  }

  flush(): Promise<void> {
    return this.#committer.flush();
  }

  /** Resolves after the first commit, which holds every adopted run's recovery, however busy they are after it. */
  open(): Promise<void> {
    const { plant } = this.#parts;
    for (const unit of plant.units()) if (!this.inUse(unit.version.plan.name)) unit.freed();
    return Promise.race([this.#committer.next(), this.flush()]);
  }

  /** What is committed but not yet sent stays unsent, as after a crash. */
  end(): Promise<void> {
    this.#stopActing();
    this.#committer.stampSoon();
    return this.flush();
  }

  #stopActing(): void {
    this.#acting = false;
    for (const cancel of this.#replyTimers) cancel();
  }

  /** Recovers a run from the store. The commit that follows records its unscanned time and moves it to this stamp. */
  adopt(stored: ClaimedRun, plan: () => LoadedPlan): void {
    const { run: json, scannedUntil, units, epoch, journalSeq, journalHead, ...origin } = stored;
    this.#claims.take(units, origin);
    this.owners.take(units, origin);
    this.#parts.plant.fence(units, { run: origin.id, epoch });
    try {
      const run = fromJson<Run>(json);
      const holdsUnits = units.length > 0;
      const hosted = new HostedRun({ origin, plan: plan(), run, epoch, journalSeq, journalHead, holdsUnits });
      hosted.refresh(this.#parts.plant);
      this.runs.set(hosted.id, hosted);
      const advanced = advance(hosted.plan.plan, run, { kind: 'recover', scannedUntil }, this.#world());
      hosted.recoveredAt = timestamp(this.#parts.clock);
      this.#keep(hosted, advanced);
    } catch (error) {
      this.#fault(origin, epoch, error);
    }
  }

  create(
    origin: RunOrigin,
    plan: LoadedPlan,
    planText: string | undefined,
    created: Advance,
    receipt?: ReceiptMaker,
  ): Promise<Outcome> {
    const start = { epoch: 1, journalSeq: 0, journalHead: NO_HEAD, holdsUnits: false };
    const hosted = new HostedRun({ origin, plan, run: created.run, ...start });
    hosted.creation = { origin, plan: planText };
    this.runs.set(hosted.id, hosted);
    return this.#answer(hosted, created, receipt);
  }

  request(hosted: HostedRun, request: Request, receipt?: ReceiptMaker): Promise<Outcome> {
    const { plant } = this.#parts;
    const takesUnits = needsUnits(hosted, request, plant);
    if (takesUnits) {
      this.#claims.checkFree(hosted.plan.units);
      const gone = hosted.plan.tags.filter((tag) => !plant.has(tag)).map(({ address }) => address);
      if (gone.length > 0) {
        const cause = `The equipment has changed since this phase was created, at ${[...new Set(gone)].join(', ')}`;
        throw new Failure('unit-changed', `${cause}. Create the phase again`);
      }
    }
    let advanced: Advance;
    try {
      advanced = advance(hosted.plan.plan, hosted.run, request, this.#world());
    } catch (error) {
      throw this.#fault(hosted.origin, hosted.lease.epoch, error);
    }
    if (takesUnits && !hosted.dormant) {
      hosted.holdsUnits = true;
      this.#claims.take(hosted.plan.units, hosted.origin);
    }
    return this.#answer(hosted, advanced, receipt);
  }

  #answer(hosted: HostedRun, advanced: Advance, receipt: ReceiptMaker | undefined): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      this.#keep(hosted, advanced, { verdict: advanced.verdict, receipt, resolve, reject });
      void this.flush();
    });
  }

  scan(now: Instant): void {
    const world = this.#world(now);
    let anyRunning = false;
    for (const hosted of this.runs.values()) {
      if (hosted.needsScans) {
        anyRunning = true;
        this.#apply(hosted, { kind: 'scan' }, world);
      } else if (hosted.dormant && hosted.settled && hosted.awaitedReplies === 0) {
        this.runs.delete(hosted.id);
      }
    }
    this.#committer.scanned(now, anyRunning);
    void this.flush();
  }

  #world({ wallMs, monotonicMs }: Instant = this.#parts.clock.now()): World {
    return { wallMs, monotonicMs, tags: this.#parts.plant, thresholds: this.#parts.thresholds };
  }

  #hosts(hosted: HostedRun): boolean {
    return this.#acting && this.runs.get(hosted.id) === hosted;
  }

  #apply(hosted: HostedRun, input: Input, world: World): void {
    try {
      const advanced = advance(hosted.plan.plan, hosted.run, input, world);
      if (advanced.changed) this.#keep(hosted, advanced);
    } catch (error) {
      this.#fault(hosted.origin, hosted.lease.epoch, error);
    }
  }

  #keep(hosted: HostedRun, advanced: Advance, caller?: Caller): void {
    hosted.keep(advanced, caller);
    if (hosted.holdsUnits && hosted.dormant) {
      hosted.holdsUnits = false;
      this.#claims.free(hosted.plan.units, hosted.origin);
    }
    this.#committer.add(hosted);
  }

  #act(gathered: Gathered[]): void {
    for (const part of gathered) {
      const { hosted, change, effects, answers } = part;
      hosted.committed(part);
      for (const effect of effects) if (this.#hosts(hosted)) this.#deliver(hosted, effect);
      if (change.units) this.#showOwner(hosted, change.units);
      for (const { caller, outcome } of answers) caller.resolve(outcome);
    }
  }

  #showOwner({ plan, origin }: HostedRun, units: string[]): void {
    this.owners.free(plan.units, origin);
    this.owners.take(units, origin);
    for (const unit of plan.units) if (!this.inUse(unit)) this.#parts.plant.freed(unit);
  }

  #deliver(hosted: HostedRun, effect: Effect): void {
    const reply = this.#parts.plant.deliver(effect, hosted.lease, hosted.origin.unit);
    if (!reply) return;
    if (reply.afterMs === 0) return this.#apply(hosted, reply.input, this.#world());
    hosted.awaitedReplies++;
    const cancel = this.#parts.clock.after(reply.afterMs, () => {
      this.#replyTimers.delete(cancel);
      hosted.awaitedReplies--;
      if (this.#hosts(hosted)) this.#apply(hosted, reply.input, this.#world());
      void this.flush();
    });
    this.#replyTimers.add(cancel);
  }

  /** Its units stay as the store has them. */
  #forget(hosted: HostedRun): void {
    this.runs.delete(hosted.id);
    if (!hosted.storedHoldsUnits) this.#claims.free(hosted.plan.units, hosted.origin);
    else if (!hosted.holdsUnits) this.#claims.take(hosted.plan.units, hosted.origin);
  }

  /** The engine changes a run in place, so after a throw only the stored run can be trusted. */
  #fault({ id }: RunOrigin, epoch: number, error: unknown): Failure {
    const text = `The engine failed on this phase and no longer scans it: ${messageOf(error)}. A command loads it again`;
    const failure = new Failure('internal', text);
    this.#parts.log.error({ phase: id, err: error }, 'The engine failed on a phase');
    const hosted = this.runs.get(id);
    if (hosted) this.#forget(hosted);
    hosted?.disappoint(failure);
    const alarm = hosted?.creation ? undefined : faultAlarm(id, epoch, text, timestamp(this.#parts.clock));
    this.#committer.abandon(hosted, { id, alarm });
    return failure;
  }
}
