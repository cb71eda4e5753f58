import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { TIMING } from '../../../engine/limits.ts';
import type { SavedUnit, UnitPlan } from '../../../engine/simulation/index.ts';
import { timestamp, type Clock } from '../../clock.ts';
import { messageOf } from '../../failure.ts';
import { ServedUnit } from './served-unit.ts';

export interface PlantParts {
  clock: Clock;
  speed: number;
  /** Where the tags are retained. Without it they start from their initial values. */
  stateFile?: string;
  print(line: string): void;
}

/** The models are written for steps about as long as a scan. */
const LONGEST_STEP_SECONDS = TIMING.scanMs / 1_000;

function retained(stateFile: string | undefined): Map<string, SavedUnit> {
  if (stateFile === undefined || !existsSync(stateFile)) return new Map();
  try {
    return new Map(JSON.parse(readFileSync(stateFile, 'utf8')) as [string, SavedUnit][]);
  } catch (cause) {
    throw new Error(`Cannot read ${stateFile}: ${messageOf(cause)}. Remove it to start afresh`, { cause });
  }
}

/** Runs the units' models by the clock, whether or not anybody is connected. */
export class ServedPlant {
  readonly units: ServedUnit[];
  readonly #parts: PlantParts;
  readonly #saved: Map<string, SavedUnit>;
  #savedRevision = 0;
  #cancel: () => void;

  constructor(plans: readonly UnitPlan[], parts: PlantParts) {
    this.#parts = parts;
    this.#saved = retained(parts.stateFile);
    const acted = (deed: string): void => {
      this.#retain();
      this.#say(deed);
    };
    this.units = plans.map((plan) => new ServedUnit(plan, this.#saved.get(plan.name), { ...parts, acted }));
    this.#cancel = this.#scanSoon();
  }

  stop(): void {
    this.#cancel();
  }

  #scanSoon(): () => void {
    const { clock, speed } = this.#parts;
    const sinceMs = clock.now().monotonicMs;
    return clock.after(TIMING.scanMs, () => {
      // A process that was suspended does not make up the time.
      const elapsedMs = Math.min(clock.now().monotonicMs - sinceMs, TIMING.unscannedMs);
      this.#cancel = this.#scanSoon();
      for (const unit of this.units) this.#advance(unit, (elapsedMs / 1_000) * speed);
      this.#retain();
    });
  }

  #advance(unit: ServedUnit, seconds: number): void {
    const { simulation } = unit;
    const before = simulation.fault;
    const steps = Math.ceil(seconds / LONGEST_STEP_SECONDS);
    for (let step = 0; step < steps; step++) simulation.step(seconds / steps);
    unit.publish();
    if (simulation.fault !== null && simulation.fault !== before) this.#say(`${unit.name}: ${simulation.fault}`);
  }

  #retain(): void {
    const { stateFile } = this.#parts;
    const revision = this.units.reduce((sum, { simulation }) => sum + simulation.revision, 0);
    if (stateFile === undefined || revision === this.#savedRevision) return;
    for (const { name, simulation } of this.units) this.#saved.set(name, simulation.save());
    writeFileSync(`${stateFile}.new`, JSON.stringify([...this.#saved]));
    renameSync(`${stateFile}.new`, stateFile);
    this.#savedRevision = revision;
  }

  #say(text: string): void {
    this.#parts.print(`${timestamp(this.#parts.clock)} ${text}`);
  }
}
