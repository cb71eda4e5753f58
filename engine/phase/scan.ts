import type { PlanGuard } from '../chart/plan.ts';
import type { ActiveStep } from '../chart/position.ts';
import type { AlarmKind } from '../documents/model.ts';
import { LIMITS } from '../limits.ts';
import { ACCEPTED, type Verdict } from '../verdict.ts';
import type { Effect, JournalEntry, JournalFact, World } from './io.ts';
import type { Plan } from './plan.ts';
import type { Run } from './run.ts';

/** The caller commits `run` and `journal` before it delivers `effects` or answers with `verdict`. */
export interface Advance {
  run: Run;
  /** False when only clocks moved. `recover` rebuilds those from the scan stamp, so nothing needs to be stored. */
  changed: boolean;
  /** Some ST read a step's `T`, so a later scan may go another way even if the plant stays as it is. */
  readsClock: boolean;
  journal: JournalEntry[];
  effects: Effect[];
  /** The plan's own guards that were taken because they were true. One that the operator forced is not among them. */
  fired: PlanGuard[];
  verdict: Verdict;
  /** The instructions that it took, those of conditions and step changes included. */
  work: number;
  /** Some of it stopped only for lack of instructions. */
  wantsMore: boolean;
}

/** The instructions that a call or a step costs when it adds to the journal, so that one scan cannot bury the store. */
export const RECORDED_COST = 200;

/** The minute that was last written out. Formatting a date costs more than all the rest of a step change. */
const minute = { fromMs: Number.NaN, text: '' };

export function timestamp(wallMs: number): string {
  const wholeMs = Math.trunc(wallMs);
  const fromMs = Math.floor(wholeMs / 60_000) * 60_000;
  if (fromMs !== minute.fromMs) [minute.text, minute.fromMs] = [new Date(fromMs).toISOString().slice(0, -7), fromMs];
  const digits = String(100_000 + wholeMs - fromMs);
  return `${minute.text}${digits.slice(1, 3)}.${digits.slice(3)}Z`;
}

/** One input's passage through a run: what it works on, and the record of what it did. */
export class Scan {
  readonly plan: Plan;
  readonly run: Run;
  readonly world: World;
  readonly journal: JournalEntry[] = [];
  readonly effects: Effect[] = [];
  readonly fired: PlanGuard[] = [];
  changed = false;
  /** What the actions have used. */
  instructions = 0;
  work = 0;
  wantsMore = false;
  /** The `work` at which the actions stop. */
  allowance: number;
  /** They have stopped there. */
  cutShort = false;
  /** Against `journalEntriesPerSecond`. */
  entries = 0;
  private hurried = false;
  readsClock = false;
  /** The steps that the operator's Advance lets go in this scan. */
  released: ReadonlySet<ActiveStep> | null = null;

  constructor(plan: Plan, run: Run, world: World) {
    this.plan = plan;
    this.run = run;
    this.world = world;
    this.allowance = world.allowance ?? Infinity;
  }

  /** What follows an interlock or a change of state may protect the plant, so it does not wait for an allowance. */
  hurry(): void {
    if (!this.hurried) this.allowance = Math.max(this.allowance, this.work + LIMITS.assuredInstructions);
    this.hurried = true;
  }

  record(text: string, fact: JournalFact): void {
    this.changed = true;
    const entries = 1 + Math.floor(text.length / 1_024);
    this.entries += entries;
    this.run.journalRate.entries += entries;
    this.journal.push({ seq: ++this.run.counters.journal, at: timestamp(this.world.wallMs), text, ...fact });
  }

  /** One cause gives one alarm, however often it is met while it stands. Each control gap is a cause of its own. */
  raise(kind: AlarmKind, text: string): void {
    const stands = this.run.alarms.some((standing) => standing.kind === kind && standing.text === text);
    if (stands && kind !== 'control-gap') {
      // A chart can go on from an interlock with no change of state, so nothing else would tell of this trip.
      if (kind === 'interlock') this.record(`Again: ${text}`, { type: 'notice', recurs: kind });
      return;
    }
    const alarm = ++this.run.counters.alarm;
    this.run.alarms.push({ alarm, kind, text });
    this.record(text, { type: 'alarm', alarm, kind });
  }

  clearAlarms(only?: AlarmKind): void {
    const cleared = this.run.alarms.filter(({ kind }) => only === undefined || kind === only);
    this.run.alarms = this.run.alarms.filter((standing) => !cleared.includes(standing));
    for (const { alarm, kind, text } of cleared)
      this.record(`Cleared: ${text}`, { type: 'alarm-cleared', alarm, kind });
  }

  /** Adds to the status message. */
  addCause(text: string): void {
    if (!this.run.causes.includes(text)) this.run.causes.push(text);
  }

  /** Starts the stall clock again. */
  noteProgress(): void {
    this.run.idleMs = 0;
    if (this.run.stalledSince === null) return;
    this.run.stalledSince = null;
    this.clearAlarms('engine-stall');
  }

  result(verdict: Verdict = ACCEPTED): Advance {
    const { run, changed, readsClock, journal, effects, fired, work } = this;
    const wantsMore = this.wantsMore || this.cutShort;
    return { run, changed, readsClock, journal, effects, fired, verdict, work, wantsMore };
  }
}
