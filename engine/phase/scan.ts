import type { PlanGuard } from '../chart/plan.ts';
import type { ActiveStep } from '../chart/position.ts';
import type { AlarmKind } from '../documents/model.ts';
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
}

export function timestamp(wallMs: number): string {
  return new Date(wallMs).toISOString();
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
  readsClock = false;
  /** The steps that the operator's Advance lets go in this scan. */
  released: ReadonlySet<ActiveStep> | null = null;

  constructor(plan: Plan, run: Run, world: World) {
    this.plan = plan;
    this.run = run;
    this.world = world;
  }

  record(text: string, fact: JournalFact): void {
    this.changed = true;
    this.run.journalRate.entries += 1 + Math.floor(text.length / 1_024);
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
    const { run, changed, readsClock, journal, effects, fired } = this;
    return { run, changed, readsClock, journal, effects, fired, verdict };
  }
}
