import { isAtRest, phaseStatus, type Advance, type Run } from '../../engine/phase/index.ts';
import type { Effect, JournalEntry } from '../../engine/phase/io.ts';
import type { PhaseStatus } from '../../engine/phase/status-types.ts';
import type { Verdict } from '../../engine/verdict.ts';
import type { Failure } from '../failure.ts';
import type { Lease } from '../plant/plant-unit.ts';
import type { Plant } from '../plant/plant.ts';
import type { PhaseView } from '../protocol/index.ts';
import { linkHash } from '../store/chain.ts';
import { DORMANT_STATES, type RunChange } from '../store/run-writes.ts';
import type { ReceiptRow, RunOrigin } from '../store/schema.ts';
import { recordsOf } from './journal-records.ts';
import { phaseView, type LoadedPlan } from './views.ts';

/** What a request came to. The view is of the commit that recorded it. */
export interface Outcome {
  verdict: Verdict;
  view: PhaseView;
}

/** Lets the answer to a request be stored in the same commit as the request. */
export type ReceiptMaker = (outcome: Outcome) => ReceiptRow | undefined;

export interface Caller {
  verdict: Verdict;
  receipt?: ReceiptMaker;
  resolve: (outcome: Outcome) => void;
  reject: (failure: Failure) => void;
}

/** A run's part of one commit, and what may follow once that is durable. */
export interface Gathered {
  hosted: HostedRun;
  change: RunChange;
  status: PhaseStatus;
  effects: Effect[];
  answers: { caller: Caller; outcome: Outcome }[];
}

export interface Starting {
  origin: RunOrigin;
  plan: LoadedPlan;
  run: Run;
  epoch: number;
  journalSeq: number;
  journalHead: string;
  holdsUnits: boolean;
}

/** A run in memory. It is ahead of the store by what it has not yet handed to a commit, and shows none of that. */
export class HostedRun {
  readonly origin: RunOrigin;
  readonly plan: LoadedPlan;
  readonly run: Run;
  readonly lease: Lease;
  /** As the store has it, or will once the commit in flight lands. */
  storedHoldsUnits: boolean;
  holdsUnits: boolean;
  /** Service replies that are still to come. */
  awaitedReplies = 0;
  creation: RunChange['creation'];
  /** Set by a recovery, which ends whatever kept the host from scanning it. */
  recoveredAt: string | undefined;
  committedSeq: number;

  #shown: PhaseStatus | undefined;
  #changed = false;
  #inFlight = false;
  #journalSeq: number;
  #journalHead: string;
  #journal: JournalEntry[] = [];
  #effects: Effect[] = [];
  #callers: Caller[] = [];

  constructor({ origin, plan, run, epoch, journalSeq, journalHead, holdsUnits }: Starting) {
    this.origin = origin;
    this.plan = plan;
    this.run = run;
    this.lease = { run: origin.id, epoch };
    this.holdsUnits = this.storedHoldsUnits = holdsUnits;
    this.#journalSeq = this.committedSeq = journalSeq;
    this.#journalHead = journalHead;
  }

  get id(): string {
    return this.origin.id;
  }

  get needsScans(): boolean {
    return !isAtRest(this.run.state);
  }

  get dormant(): boolean {
    return DORMANT_STATES.includes(this.run.state);
  }

  get settled(): boolean {
    return !this.#changed && !this.#inFlight;
  }

  /** The last status that anyone may see; undefined until the run's creation is durable. */
  get shown(): PhaseStatus | undefined {
    return this.#shown;
  }

  /** Brings the clocks in `shown` up to date, if they are all that has moved since the last commit. */
  refresh(plant: Plant): void {
    if (this.settled) this.#shown = phaseStatus(this.plan.plan, this.run, plant);
  }

  keep({ journal, effects }: Pick<Advance, 'journal' | 'effects'>, caller?: Caller): void {
    this.#changed = true;
    for (const entry of journal) this.#journal.push(entry);
    for (const effect of effects) this.#effects.push(effect);
    if (caller) this.#callers.push(caller);
  }

  gather(plant: Plant): Gathered {
    const { id } = this;
    const status = phaseStatus(this.plan.plan, this.run, plant);
    const answers = this.#callers.map((caller) => ({
      caller,
      outcome: { verdict: caller.verdict, view: phaseView(this.origin, this.plan, status, plant) },
    }));
    const journal = this.#journal.map((fact) => {
      const entry = JSON.stringify(fact);
      this.#journalSeq = fact.seq;
      this.#journalHead = linkHash(this.#journalHead, id, fact.seq, entry);
      return { runId: id, seq: fact.seq, entry, hash: this.#journalHead };
    });
    const change: RunChange = {
      id,
      epoch: this.lease.epoch,
      creation: this.creation,
      progress: {
        state: status.state,
        message: status.message,
        run: JSON.stringify(this.run),
        journalSeq: this.#journalSeq,
        journalHead: this.#journalHead,
      },
      journal,
      ...recordsOf(id, this.#journal),
      receipts: answers.flatMap(({ caller, outcome }) => caller.receipt?.(outcome) ?? []),
    };
    if (this.holdsUnits !== this.storedHoldsUnits) change.units = this.holdsUnits ? this.plan.units : [];
    if (this.recoveredAt) change.clearedAlarms.push({ number: null, at: this.recoveredAt });

    const gathered = { hosted: this, change, status, effects: this.#effects, answers };
    this.storedHoldsUnits = this.holdsUnits;
    this.creation = this.recoveredAt = undefined;
    [this.#journal, this.#effects, this.#callers] = [[], [], []];
    [this.#changed, this.#inFlight] = [false, true];
    return gathered;
  }

  committed({ status, change }: Gathered): void {
    this.#inFlight = false;
    this.#shown = status;
    this.committedSeq = change.progress.journalSeq;
  }

  /** Nothing that is waiting for a commit will get one. */
  disappoint(failure: Failure): void {
    for (const caller of this.#callers.splice(0)) caller.reject(failure);
  }
}
