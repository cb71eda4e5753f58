/** Keeps a job's state in step with its batch's, input by input, so that both go into the same commit. */
import type { BatchEntry } from '../../engine/batch/index.ts';
import type { PhaseState, StateCommand } from '../../engine/documents/model.ts';
import { applyOperation, JOB_STATUS, moveJob } from '../../engine/jobs/index.ts';
import type { JobOperation, JobState, JobTransition } from '../../engine/jobs/index.ts';
import { hasEnded, type Request, type TagImage } from '../../engine/phase/index.ts';
import type { Verdict } from '../../engine/verdict.ts';
import type { JobCommand, JobOutcome } from '../jobs/index.ts';
import { notNow, SUCCESS } from '../jobs/processor/outcomes.ts';
import { NO_ACTUALS, type Actuals } from '../jobs/processor/response.ts';
import type { OrderStep } from '../store/job-ledger.ts';
import type { JobReport, JobStanding, OrderAsRead } from '../store/job-reports.ts';
import type { Execution, Progress } from './execution.ts';

/** A Pause is a Hold, so that the plant is made safe. */
export const BATCH_COMMANDS: Partial<Record<JobOperation, StateCommand>> = {
  Pause: 'Hold',
  Resume: 'Restart',
  Stop: 'Stop',
  Abort: 'Abort',
};

/** In the batch's other states its job stays as it is. */
const JOB_STATES_BY_BATCH: Partial<Record<PhaseState, JobState>> = {
  Running: 'Running',
  Restarting: 'Running',
  Holding: 'Held',
  Held: 'Held',
  Paused: 'Held',
  Complete: 'Completed',
  Stopped: 'Completed',
  Aborted: 'Aborted',
};

const BY_BATCH = { cause: 'batch', actor: 'engine' } as const;
/** For a batch whose order is gone without a trace. */
const FORGOTTEN: JobStanding = { state: 'Closed', actuals: { ...NO_ACTUALS, endState: 'NotStarted' } };

export function runsOnce(jobOrderId: string): string {
  return `This batch was started for the order ${jobOrderId}, which runs only once. Store a new order.`;
}

export function outcomeOf({ version }: JobCommand, verdict: Verdict): JobOutcome {
  return verdict.ok ? SUCCESS : { status: notNow(version), reason: verdict.message };
}

export class JobTie {
  readonly #order: Pick<JobReport, 'scope' | 'jobOrderId'>;
  readonly #execution: Execution;
  #state: JobState;
  #actuals: Actuals;
  #batchState: PhaseState;
  #starts: OrderAsRead | undefined;
  #steps: JobReport['steps'] = [];
  #answered: JobReport['answered'] = [];

  constructor(order: Pick<JobReport, 'scope' | 'jobOrderId'>, execution: Execution, standing = FORGOTTEN) {
    this.#order = order;
    this.#execution = execution;
    this.#state = standing.state;
    this.#actuals = standing.actuals;
    this.#batchState = execution.run.state;
  }

  static starting(order: OrderAsRead, lotId: string, execution: Execution): JobTie {
    const standing = { state: order.state, actuals: { ...NO_ACTUALS, lotId } };
    const tie = new JobTie({ scope: order.scope, jobOrderId: order.id }, execution, standing);
    tie.#starts = order;
    return tie;
  }

  /** Judged on where the job stands in memory, which can be a commit ahead of what the processor saw. */
  objectionTo(request: Request, ordered: JobCommand | undefined): string | undefined {
    if (request.kind !== 'command') return undefined;
    if (request.command === 'Start') return runsOnce(this.#order.jobOrderId);
    if (!ordered) return undefined;
    if (ordered.operation === 'Resume' && this.#state === 'Held')
      return 'Resume is refused: the plant holds this batch, so only an operator can restart it.';
    return applyOperation(ordered.version, this.#state, ordered.operation).reason;
  }

  /** `ordered` is the order's command, if that was the input. */
  follow({ journal, verdict }: Progress, tags: TagImage, ordered?: JobCommand): void {
    if (ordered) this.#answered.push({ command: ordered, outcome: outcomeOf(ordered, verdict) });
    let due = verdict.ok ? ordered : undefined;
    for (const entry of journal) {
      if (this.#actuals.endState) this.#afterEnd(entry);
      else if (due && entry.type === 'command' && entry.actor === due.actor) {
        this.#obey(due);
        due = undefined;
      } else this.#observe(entry, tags);
      if (entry.type === 'state' && entry.path === undefined) this.#batchState = entry.state;
    }
  }

  /** What the next commit must write, if anything. */
  report(): JobReport | undefined {
    const [starts, steps, answered] = [this.#starts, this.#steps, this.#answered];
    [this.#starts, this.#steps, this.#answered] = [undefined, [], []];
    return steps.length > 0 || answered.length > 0 ? { ...this.#order, starts, steps, answered } : undefined;
  }

  #obey({ version, operation, actor }: JobCommand): void {
    this.#step(applyOperation(version, this.#state, operation), { cause: operation, actor });
    // Somebody had asked for a pause already, and the order's Resume must not undo that.
    if (operation === 'Pause' && this.#batchState === 'Pausing') this.#move('Held');
  }

  #observe(entry: BatchEntry, tags: TagImage): void {
    const { units, gaps } = this.#actuals;
    if (entry.type === 'units') {
      const added = entry.acquired.filter((unit) => !units.includes(unit));
      if (added.length > 0) this.#amend({ units: [...units, ...added] });
    } else if (entry.type === 'control-gap') {
      this.#amend({ gaps: [...gaps, { ...entry.gap, path: entry.path ?? '' }] });
    } else if (entry.type === 'alarm') {
      // Something went wrong while it made the plant safe, so the hold is no longer the order's alone.
      if (this.#state === 'Suspended' && entry.kind !== 'engine-stall') this.#move('Held');
    } else if (entry.type === 'local-hold') {
      // Its alarm may have come before the Pause.
      if (this.#state === 'Suspended') this.#move('Held');
    } else if (entry.type === 'state' && entry.path === undefined) this.#enter(entry.state, entry.at, tags);
  }

  #enter(batchState: PhaseState, at: string, tags: TagImage): void {
    const state = JOB_STATES_BY_BATCH[batchState];
    if (state && !(state === 'Held' && this.#state === 'Suspended')) this.#move(state);
    if (!this.#actuals.startTime) this.#amend({ startTime: at });
    if (hasEnded(batchState))
      this.#amend({ endTime: at, endState: batchState, outputs: this.#execution.batchStatus(tags)?.outputs ?? {} });
  }

  /** A Reset changes nothing of what was made, but a lot that is aborted after it was stopped must say so. */
  #afterEnd(entry: BatchEntry): void {
    if (entry.type === 'command' && entry.command === 'Abort' && this.#batchState === 'Stopped')
      this.#amend({ endState: 'Aborted' });
  }

  #move(to: JobState): void {
    if (to !== this.#state) this.#step(moveJob(this.#state, to), BY_BATCH);
  }

  #step({ status, state, effect }: JobTransition, by: Pick<OrderStep, 'cause' | 'actor'>): void {
    if (status !== JOB_STATUS.Success) return;
    // V1's Stop removes the order, whose response then goes on to its end alone.
    this.#state = state ?? 'Completed';
    const kind = state ? 'progress' : 'removed';
    this.#steps.push({ ...by, kind, state: this.#state, announced: effect === 'status-event', actuals: this.#actuals });
  }

  /** It joins the step before it, so that a status event says all that its commit knew. */
  #amend(actuals: Partial<Actuals>): void {
    this.#actuals = { ...this.#actuals, ...actuals };
    const last = this.#steps.pop() ?? { ...BY_BATCH, kind: 'progress', state: this.#state, announced: false };
    this.#steps.push({ ...last, actuals: this.#actuals });
  }
}
