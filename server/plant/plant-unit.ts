import type { Scalar } from '../../engine/documents/model.ts';
import type { CallOutcome, MtpRequest, TagReading } from '../../engine/phase/io.ts';
import type { TagBinding } from '../../engine/phase/plan.ts';
import { SimulatedUnit, type SavedUnit } from '../../engine/simulation/index.ts';
import type { UnitPlan } from '../../engine/simulation/plan.ts';
import type { UnitStateRow } from '../store/schema.ts';

export interface UnitVersion {
  version: number;
  /** Only such a version is ever connected. */
  approved: boolean;
  class: string;
  /** Its Job Control station. */
  scope?: string;
  description: string;
  roles: Record<string, string>;
  plan: UnitPlan;
}

/** The right to act for a run. */
export interface Lease {
  run: string;
  epoch: number;
}

export interface UnitSnapshot {
  row: UnitStateRow;
  revision: number;
}

const NOT_SIMULATED = 'the unit is not simulated';

function tagsOf({ tags }: UnitPlan): Map<string, TagBinding> {
  return new Map(tags.map((tag) => [tag.address, tag]));
}

/** One unit through all its versions, and its simulation if it has one. */
export class PlantUnit {
  version: UnitVersion;
  #tags: Map<string, TagBinding>;
  #simulation: SimulatedUnit;
  #waiting: UnitVersion | undefined;
  #lease: Lease | undefined;
  #saved: { version: number; revision: number } | undefined;
  readonly #changed: (unit: PlantUnit) => void;

  /** `changed` is called with whatever may change its version or its simulation. */
  constructor(version: UnitVersion, saved: SavedUnit | undefined, changed: (unit: PlantUnit) => void) {
    this.version = version;
    this.#changed = changed;
    this.#tags = tagsOf(version.plan);
    this.#simulation = new SimulatedUnit(version.plan, saved);
    this.#saved = saved && { version: version.version, revision: this.#simulation.revision };
  }

  get fault(): string | null {
    return this.#simulation.fault;
  }

  /** Time alone can change its simulation. */
  get moves(): boolean {
    return this.version.plan.simulated && this.#simulation.moves;
  }

  /** Its model's last step ran out of instructions. */
  get overran(): boolean {
    return this.#simulation.overran;
  }

  /** A run stays on the version that it has, so the next waits until the unit is free. */
  offer(next: UnitVersion, inUse: boolean): void {
    this.#waiting = next;
    if (!inUse) this.freed();
  }

  freed(): void {
    if (!this.#waiting) return;
    const isAnother = this.#waiting.version !== this.version.version;
    this.version = this.#waiting;
    this.#waiting = undefined;
    if (isAnother) {
      this.#tags = tagsOf(this.version.plan);
      this.#simulation = new SimulatedUnit(this.version.plan, this.#simulation.save());
    }
    this.#changed(this);
  }

  admits(lease: Lease): boolean {
    if (this.#lease?.run === lease.run && this.#lease.epoch > lease.epoch) return false;
    this.#lease = lease;
    return true;
  }

  has(binding: TagBinding): boolean {
    const tag = this.#tags.get(binding.address);
    return tag?.type === binding.type && (tag.writable || !binding.writable);
  }

  read(address: string): TagReading {
    return this.version.plan.simulated ? this.#simulation.read(address) : { good: false, reason: NOT_SIMULATED };
  }

  write(address: string, value: Scalar): string | undefined {
    this.#changed(this);
    return this.version.plan.simulated ? this.#simulation.write(address, value) : NOT_SIMULATED;
  }

  /** Null when the module never answers. */
  commandMtp(service: string, request: MtpRequest): CallOutcome | null {
    this.#changed(this);
    return this.version.plan.simulated ? this.#simulation.commandMtp(service, request) : { failure: NOT_SIMULATED };
  }

  step(seconds: number): void {
    if (!this.moves) return;
    const { revision } = this.#simulation;
    this.#simulation.step(seconds);
    if (this.#simulation.revision !== revision) this.#changed(this);
  }

  get unsaved(): boolean {
    return this.#saved?.version !== this.version.version || this.#saved.revision !== this.#simulation.revision;
  }

  snapshot(): UnitSnapshot {
    const { plan, version } = this.version;
    const row = { unit: plan.name, version, saved: JSON.stringify(this.#simulation.save()) };
    return { row, revision: this.#simulation.revision };
  }

  saved({ row, revision }: UnitSnapshot): void {
    this.#saved = { version: row.version, revision };
  }
}
