import type { Claim, Need } from '../../engine/arbitration/index.ts';
import type { BatchEntry } from '../../engine/batch/index.ts';
import { phaseRequests, type Effect, type PhaseStatus, type TagImage } from '../../engine/phase/index.ts';
import type { Failure } from '../failure.ts';
import type { Lease } from '../plant/plant-unit.ts';
import type { Plant } from '../plant/plant.ts';
import type { Seal } from '../review/seal.ts';
import { linkHash } from '../store/chain.ts';
import { DORMANT_STATES, type RunChange, type SavedRun } from '../store/run-writes.ts';
import type { RunOrigin } from '../store/schema.ts';
import type { Caller } from './callers.ts';
import type { Execution, Headline, LoadedPlan, Progress } from './execution.ts';
import type { JobTie } from './job-tie.ts';
import { recordsOf } from './journal-records.ts';
import type { Listed } from './summaries.ts';

/** What lists need of a run. It changes only with a commit, and its size does not grow with a batch's. */
export interface Shown {
  headline: Headline;
  /** The latest phase to have started, and what it asks for. */
  phase?: Pick<PhaseStatus, 'prompts' | 'awaitedResults'> & { path: string | null; template: string; unit: string };
}

export interface ShownRun {
  origin: Listed;
  committed: { shown: Shown } | undefined;
}

/** What the other nodes of a cluster are told of a live run. */
export interface PeerView {
  shown: Shown;
  units: string[];
  claim: Omit<Claim, 'id' | 'held'>;
}

/** `home` is the unit of the phase that caused it. */
export interface PlacedEffect {
  effect: Effect;
  home: string;
  /** Whether that phase was made for real equipment. */
  real: boolean;
}

/** A run's part of one commit, and what may follow once that is durable. */
export interface Gathered {
  hosted: HostedRun;
  change: RunChange;
  saved: SavedRun;
  shown: Shown;
  /** Those whose tags it may have seen. */
  usedUnits: string[];
  /** Arms the edge runtimes for the run as it is in this commit. It comes before the effects. */
  arm: (() => void) | undefined;
  effects: PlacedEffect[];
  answers: { caller: Caller; resolve: () => void }[];
}

export interface Starting {
  origin: RunOrigin;
  plan: LoadedPlan;
  execution: Execution;
  epoch: number;
  journalSeq: number;
  journalHead: string;
  job?: JobTie;
}

function show(execution: Execution, tags: TagImage): Shown {
  const headline = execution.headline(tags);
  const phase = execution.currentPhase();
  if (!phase) return { headline };
  const { path, plan, run, unit } = phase;
  const { prompts, awaitedResults } = run ? phaseRequests(run) : phase.status(tags);
  return { headline, phase: { path, template: plan.template, unit: unit ?? '', prompts, awaitedResults } };
}

/** A run in memory. It is ahead of the store by what it has not yet handed to a commit, and shows none of that. */
export class HostedRun {
  readonly origin: RunOrigin;
  readonly plan: LoadedPlan;
  readonly execution: Execution;
  readonly lease: Lease;
  readonly job: JobTie | undefined;
  /** Replies that are still to come, and requests that wait for the floor. It stays in memory for them. */
  awaitedReplies = 0;
  creation: RunChange['creation'];
  seal: Seal | undefined;
  /** Set by a recovery, which ends whatever kept the host from scanning it. */
  recoveredAt: string | undefined;
  /** As the store has it. Undefined until the run's creation is durable. */
  committed: { saved: SavedRun; journalSeq: number; units: string[]; shown: Shown } | undefined;
  /** As the store has them, or will once the commit in flight lands. */
  storedUnits: string[];
  /** What it still needs on top of those. */
  storedNeeds: Need[];

  /** What the store has, should it refuse the commit in flight. */
  #beforeCommit: [units: string[], needs: Need[]] = [[], []];
  /** As the store has it. Undefined for a live run that has just been loaded. */
  #peerView: string | null | undefined;
  #changed = false;
  #inFlight = false;
  #journalSeq: number;
  #journalHead: string;
  #journal: BatchEntry[] = [];
  #effects: PlacedEffect[] = [];
  #callers: Caller[] = [];
  readonly #views = new Map<string, unknown>();

  constructor({ origin, plan, execution, epoch, journalSeq, journalHead, job }: Starting) {
    this.origin = origin;
    this.plan = plan;
    this.execution = execution;
    this.job = job;
    this.lease = { run: origin.id, epoch };
    this.storedUnits = execution.units;
    this.storedNeeds = execution.claim().ahead;
    this.#peerView = this.dormant ? null : undefined;
    this.#journalSeq = journalSeq;
    this.#journalHead = journalHead;
  }

  get id(): string {
    return this.origin.id;
  }

  get dormant(): boolean {
    return DORMANT_STATES.includes(this.execution.run.state);
  }

  get settled(): boolean {
    return !this.#changed && !this.#inFlight;
  }

  /** A unit is nobody else's until giving it up is durable. */
  get reservedUnits(): string[] {
    return [...new Set([...(this.committed?.units ?? []), ...this.storedUnits, ...this.execution.units])];
  }

  /** It has just been read from the store. */
  restored(saved: SavedRun, tags: TagImage): void {
    this.committed = {
      saved,
      journalSeq: this.#journalSeq,
      units: this.storedUnits,
      shown: show(this.execution, tags),
    };
  }

  /**
   * A view of what is committed. The live run gives it while only clocks have moved since. Otherwise the last such view
   * stands, so that no clock is seen to go back to where the store has it.
   */
  look<View>(key: string, view: (execution: Execution) => View): View {
    const { committed } = this;
    if (this.settled || !committed) this.#views.set(key, view(this.execution));
    else if (!this.#views.has(key)) this.#views.set(key, view(this.plan.restore(committed.saved, committed.units)));
    return this.#views.get(key) as View;
  }

  keep({ journal, effects }: Progress, caller?: Caller): void {
    this.#changed = true;
    for (const entry of journal) this.#journal.push(entry);
    const phase = effects.length > 0 ? this.execution.currentPhase() : undefined;
    const [home, real] = [phase?.unit ?? '', phase?.plan.equipment?.real !== undefined];
    for (const effect of effects) this.#effects.push({ effect, home, real });
    if (caller) this.#callers.push(caller);
  }

  gather(plant: Plant): Gathered {
    const { id, execution } = this;
    const shown = show(execution, plant);
    const saved = execution.save();
    const storedPages = this.committed?.saved.pages ?? [];
    const answers = this.#callers.map((caller) => ({ caller, ...caller.prepare() }));
    const journal = this.#journal.map((fact) => {
      const entry = JSON.stringify(fact);
      this.#journalSeq = fact.seq;
      this.#journalHead = linkHash(this.#journalHead, id, fact.seq, entry);
      return { runId: id, seq: fact.seq, entry, hash: this.#journalHead, path: fact.path ?? null };
    });
    const change: RunChange = {
      id,
      epoch: this.lease.epoch,
      creation: this.creation,
      progress: {
        state: shown.headline.state,
        message: shown.headline.message,
        run: saved.json,
        journalSeq: this.#journalSeq,
        journalHead: this.#journalHead,
      },
      pages: saved.pages.flatMap((json, page) => (json === storedPages[page] ? [] : { runId: id, page, json })),
      journal,
      ...recordsOf(id, this.#journal, execution),
      receipts: answers.flatMap(({ receipt }) => receipt ?? []),
      job: this.job?.report(),
    };
    if (saved.pages.length < storedPages.length) change.pageCount = saved.pages.length;
    const { units } = execution;
    const { ahead, ticket, options } = execution.claim();
    if (plant.shared) this.#tellPeers(change, { shown, units, claim: { ahead, ticket, options } });
    if (units.join('/') !== this.storedUnits.join('/')) change.units = units;
    if (this.recoveredAt) change.clearedAlarms.push({ number: null, at: this.recoveredAt });

    const usedUnits = [...this.reservedUnits, ...(execution.currentPhase()?.plan.equipment?.units ?? [])];
    const arm = this.plan.behindEdge
      ? plant.real.edges.supervise(this.lease, execution.currentPhase(), this.recoveredAt !== undefined)
      : undefined;
    const gathered = { hosted: this, change, saved, shown, usedUnits, arm, effects: this.#effects, answers };
    this.#beforeCommit = [this.storedUnits, this.storedNeeds];
    [this.storedUnits, this.storedNeeds] = [units, ahead];
    this.creation = this.recoveredAt = undefined;
    [this.#journal, this.#effects, this.#callers] = [[], [], []];
    [this.#changed, this.#inFlight] = [false, true];
    return gathered;
  }

  #tellPeers(change: RunChange, view: PeerView): void {
    const json = this.dormant ? null : JSON.stringify(view);
    if (json !== this.#peerView) change.shown = this.#peerView = json;
  }

  landed({ saved, shown, change: { progress } }: Gathered): void {
    this.#inFlight = false;
    this.committed = { saved, journalSeq: progress.journalSeq, units: this.storedUnits, shown };
    this.#views.clear();
  }

  /** The commit in flight has stored nothing of this run. */
  refused(): void {
    [this.storedUnits, this.storedNeeds] = this.#beforeCommit;
  }

  /** Nothing that is waiting for a commit will get one. */
  disappoint(failure: Failure): void {
    for (const caller of this.#callers.splice(0)) caller.reject(failure);
  }
}
