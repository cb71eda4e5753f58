/** Does for one run in virtual time what the server does in real time. */
import type { PlanGuard } from '../chart/plan.ts';
import { TIMING } from '../limits.ts';
import type { Advance, Input, Instant, World } from '../phase/index.ts';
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

/** What `advance` and `advanceBatch` both give. */
interface Outcome extends Pick<Advance, 'effects' | 'fired' | 'changed' | 'verdict'> {
  run: { scannedAt: Instant };
  journal: unknown[];
}

export abstract class VirtualHost<Plan, Result extends Outcome, Given> {
  readonly plan: Plan;
  readonly plant: VirtualPlant;
  readonly journal: Result['journal'][number][];
  /** Every guard that has fired. */
  readonly fired = new Set<PlanGuard>();
  run: Result['run'];
  private readonly world: World;
  private last: Result;
  private stored: string | null;

  /** `created` is the result of creating the run at `VIRTUAL_START`. */
  constructor(plan: Plan, created: Result, plant: VirtualPlant, options: HostOptions = {}) {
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

  /** Applies an input, and then every confirmation and ruling that is due at once. */
  send(input: Input): Verdict {
    const verdict = this.apply(input);
    for (let due = this.takeDue(); due; due = this.takeDue()) this.apply(due);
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
    this.restore(this.stored ?? JSON.stringify(this.run));
    this.plant.cutPower();
    this.world.wallMs += durationMs;
    this.world.monotonicMs = 0;
    this.send({ kind: 'recover', scannedUntil });
  }

  protected abstract advance(input: Input | Given, world: World): Result;

  protected abstract quietForMs(last: Result, world: World): number;

  /** The arbiter's answer, if the run asks for units. */
  protected abstract ruling(): Given | undefined;

  /** Whole scans that are certain to change nothing, stopping one short of whatever comes next. */
  private skippableMs(leftMs: number): number {
    if (this.stored !== null || this.plant.isMoving) return 0;
    const quietMs = Math.min(this.quietForMs(this.last, this.world), this.plant.nextDueMs - this.world.wallMs, leftMs);
    return (Math.floor(quietMs / TIMING.scanMs) - 1) * TIMING.scanMs;
  }

  private takeDue(): Input | Given | undefined {
    return (this.last.changed ? this.ruling() : undefined) ?? this.plant.takeDue(this.wallMs);
  }

  private restore(json: string): void {
    this.run = JSON.parse(json) as Result['run'];
  }

  private apply(input: Input | Given): Verdict {
    this.last = this.advance(input, this.world);
    const { journal, effects, fired, changed, verdict } = this.last;
    for (const guard of fired) this.fired.add(guard);
    for (const entry of journal) this.journal.push(entry);
    for (const effect of effects) this.plant.send(effect, this.wallMs);
    if (this.stored !== null) {
      const json = JSON.stringify(this.run);
      if (changed) this.stored = json;
      this.restore(json);
    }
    return verdict;
  }
}
