/** Does for one run in virtual time what the server does in real time. */
import type { PlanGuard } from '../chart/plan.ts';
import { TIMING } from '../limits.ts';
import { advance, phaseStatus, quietForMs } from '../phase/index.ts';
import type { Advance, Input, Instant, JournalEntry, PhaseStatus, Plan, Run, World } from '../phase/index.ts';
import type { Verdict } from '../verdict.ts';
import type { Work } from './work.ts';
import type { VirtualPlant } from './virtual-plant.ts';

/** Virtual time starts here, so that a scenario's record is the same every time. */
export const VIRTUAL_START: Instant = { wallMs: Date.UTC(2000, 0, 1), monotonicMs: 0 };

export interface HostOptions {
  /**
   * Passes the run through JSON after every input, leaves out no scan, and after an outage has only what the last
   * change would have stored. The result must be the same, so this is how the engine's durability is tested.
   */
  throughJson?: boolean;
}

function parseRun(json: string): Run {
  return JSON.parse(json) as Run;
}

export class VirtualHost {
  readonly plan: Plan;
  readonly plant: VirtualPlant;
  readonly journal: JournalEntry[];
  /** Every guard that has fired. */
  readonly fired = new Set<PlanGuard>();
  run: Run;
  private readonly world: World;
  private last: Advance;
  private stored: string | null;

  /** `created` is the result of `createRun` at `VIRTUAL_START`. */
  constructor(plan: Plan, created: Advance, plant: VirtualPlant, options: HostOptions = {}) {
    this.plan = plan;
    this.plant = plant;
    this.journal = [...created.journal];
    this.run = created.run;
    this.world = { ...created.run.scannedAt, tags: plant };
    this.last = created;
    this.stored = options.throughJson ? JSON.stringify(created.run) : null;
  }

  get wallMs(): number {
    return this.world.wallMs;
  }

  get status(): PhaseStatus {
    return phaseStatus(this.plan, this.run, this.plant);
  }

  /** Applies an input, and then every confirmation that is due at once. */
  send(input: Input): Verdict {
    const verdict = this.apply(input);
    this.confirmDue();
    return verdict;
  }

  /** Lets time pass, scanned. Stops early if a unit's model fails. It can be left off after any scan. */
  *passing(durationMs: number): Work<void> {
    let leftMs = durationMs;
    while (leftMs > 0 && this.plant.fault === null) {
      const skippedMs = this.skippableMs(leftMs);
      const stepMs = skippedMs > 0 ? skippedMs : Math.min(leftMs, TIMING.scanMs);
      leftMs -= stepMs;
      this.world.wallMs += stepMs;
      this.world.monotonicMs += stepMs;
      this.plant.step(stepMs);
      // The scan comes first, so that a confirmation that is due continues it.
      this.send({ kind: skippedMs > 0 ? 'coast' : 'scan' });
      yield;
    }
  }

  /** The process dies, and another takes the run up. The plant's models stand still meanwhile. */
  outage(durationMs: number): void {
    const scannedUntil = { wallMs: this.world.wallMs, monotonicMs: this.world.monotonicMs };
    this.run = parseRun(this.stored ?? JSON.stringify(this.run));
    this.plant.cutPower();
    this.world.wallMs += durationMs;
    this.world.monotonicMs = 0;
    this.send({ kind: 'recover', scannedUntil });
  }

  /** Whole scans that are certain to change nothing, stopping one short of whatever comes next. */
  private skippableMs(leftMs: number): number {
    if (this.stored !== null || this.plant.hasModel) return 0;
    const quietMs = Math.min(
      quietForMs(this.plan, this.last, this.world),
      this.plant.nextDueMs - this.world.wallMs,
      leftMs,
    );
    return (Math.floor(quietMs / TIMING.scanMs) - 1) * TIMING.scanMs;
  }

  private confirmDue(): void {
    for (let due = this.plant.takeDue(this.wallMs); due; due = this.plant.takeDue(this.wallMs)) this.apply(due);
  }

  private apply(input: Input): Verdict {
    this.last = advance(this.plan, this.run, input, this.world);
    const { journal, effects, fired, changed, verdict } = this.last;
    for (const guard of fired) this.fired.add(guard);
    for (const entry of journal) this.journal.push(entry);
    for (const effect of effects) this.plant.send(effect, this.wallMs);
    if (this.stored !== null) {
      const json = JSON.stringify(this.run);
      if (changed) this.stored = json;
      this.run = parseRun(json);
    }
    return verdict;
  }
}
