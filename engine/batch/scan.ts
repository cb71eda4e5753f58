import type { PlanGuard } from '../chart/plan.ts';
import type { AlarmKind, PhaseState } from '../documents/model.ts';
import { advance, hasEnded, type Effect, type Input, type JournalFact, type World } from '../phase/index.ts';
import { timestamp } from '../phase/scan.ts';
import { ACCEPTED, type Verdict } from '../verdict.ts';
import { currentPhase, openPhase } from './elements.ts';
import type { BatchAdvance, BatchEntry, BatchFact } from './io.ts';
import type { BatchPlan } from './plan.ts';
import type { BatchRun } from './run.ts';

/** One input's passage through a batch: what it works on, and the record of what it and its phases did. */
export class BatchScan {
  readonly plan: BatchPlan;
  readonly run: BatchRun;
  readonly world: World;
  changed = false;
  work = 0;
  wantsMore = false;
  #readsClock = false;
  readonly #journal: BatchEntry[] = [];
  readonly #effects: Effect[] = [];
  readonly #fired: PlanGuard[] = [];

  constructor(plan: BatchPlan, run: BatchRun, world: World) {
    this.plan = plan;
    this.run = run;
    this.world = world;
  }

  get at(): string {
    return timestamp(this.world.wallMs);
  }

  record(text: string, fact: JournalFact | BatchFact, path: string = ''): void {
    this.changed = true;
    this.#journal.push({ seq: ++this.run.counters.journal, at: this.at, text, ...(path && { path }), ...fact });
  }

  enter(state: PhaseState): void {
    const { run } = this;
    if (state === run.state) return;
    run.state = state;
    run.endedAt = hasEnded(state) ? this.at : null;
    this.record(`The batch is ${state}`, { type: 'state', state });
    if (state === 'Running' || state === 'Idle' || hasEnded(state)) this.clearAlarms();
  }

  /** Between two phases, where there is no chart to run. */
  hold(cause: string, kind: AlarmKind): void {
    const { run } = this;
    run.causes.push(cause);
    run.pausing = false;
    this.raise(cause, kind);
    this.enter('Held');
  }

  raise(text: string, kind: AlarmKind): void {
    const alarm = ++this.run.counters.alarm;
    this.run.alarms.push({ alarm, kind, text });
    this.record(text, { type: 'alarm', alarm, kind });
  }

  /** Gives an input to the latest phase. While that one is open, the batch takes its state. */
  pass(input: Input): Verdict {
    const { plan, run, world } = this;
    const phase = currentPhase(plan, run);
    if (!phase) return ACCEPTED;
    phase.run.counters = run.counters;
    const { allowance } = world;
    const left = allowance === undefined || this.work === 0 ? world : { ...world, allowance: allowance - this.work };
    const advanced = advance(phase.plan, phase.run, input, left);
    this.work += advanced.work;
    this.wantsMore ||= advanced.wantsMore;
    this.changed ||= advanced.changed;
    this.#readsClock ||= advanced.readsClock;
    for (const effect of advanced.effects) this.#effects.push(effect);
    for (const guard of advanced.fired) this.#fired.push(guard);
    for (const entry of advanced.journal) {
      this.#journal.push({ ...entry, path: phase.path });
      if (entry.type === 'control-gap') run.controlGap = entry.gap;
      // A phase can go through Pausing to Complete within one input, and the batch must still pause.
      if (entry.type === 'state' && entry.state !== 'Complete') run.pausing = entry.state === 'Pausing';
    }
    if (openPhase(plan, run)) this.#follow(phase.run.state);
    return advanced.verdict;
  }

  #follow(state: PhaseState): void {
    if (state !== 'Running' && state !== 'Complete') return this.enter(state);
    if (!this.run.pausing) this.run.causes = [];
    this.enter(this.run.pausing ? 'Pausing' : 'Running');
  }

  clearAlarms(): void {
    for (const { alarm, kind, text } of this.run.alarms.splice(0))
      this.record(`Cleared: ${text}`, { type: 'alarm-cleared', alarm, kind });
  }

  result(verdict: Verdict = ACCEPTED): BatchAdvance {
    const { run, changed, work, wantsMore } = this;
    const [readsClock, journal, effects, fired] = [this.#readsClock, this.#journal, this.#effects, this.#fired];
    return { run, changed, readsClock, journal, effects, fired, verdict, work, wantsMore };
  }
}
