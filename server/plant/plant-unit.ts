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
  /** The store does not know yet that this node simulates it. */
  taken: boolean;
}

const NOT_SIMULATED = 'the unit is not simulated';
const MIRRORED = 'the unit is simulated on another node, for a run that holds it there';

function tagsOf({ tags }: UnitPlan): Map<string, TagBinding> {
  return new Map(tags.map((tag) => [tag.address, tag]));
}

/** One unit through all its versions, and its simulation if it has one. */
export class PlantUnit {
  version: UnitVersion;
  /** Another node simulates it, or none yet. Here it stands still, as it was last saved. */
  mirrored = false;
  #taken = false;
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
    return this.version.plan.simulated && !this.mirrored && this.#simulation.moves;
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

  /** `held` is the version that a run on another node has it on, if that is not the one here. */
  mirror(saved: SavedUnit, held: UnitVersion | undefined): void {
    if (held) {
      this.#waiting ??= this.version;
      this.version = held;
      this.#tags = tagsOf(held.plan);
    }
    this.#simulation = new SimulatedUnit(this.version.plan, saved);
    [this.mirrored, this.#taken] = [true, false];
    this.#changed(this);
  }

  /** This node simulates it from now on. */
  keep(): void {
    [this.mirrored, this.#taken, this.#saved] = [false, true, undefined];
    this.#changed(this);
  }

  get taken(): boolean {
    return this.#taken;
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
    if (this.mirrored) return MIRRORED;
    this.#changed(this);
    return this.version.plan.simulated ? this.#simulation.write(address, value) : NOT_SIMULATED;
  }

  /** Null when the module never answers. */
  commandMtp(service: string, request: MtpRequest): CallOutcome | null {
    if (this.mirrored) return { failure: MIRRORED };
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
    if (this.mirrored) return false;
    return this.#saved?.version !== this.version.version || this.#saved.revision !== this.#simulation.revision;
  }

  snapshot(): UnitSnapshot {
    const { plan, version } = this.version;
    const row = { unit: plan.name, version, saved: JSON.stringify(this.#simulation.save()) };
    return { row, revision: this.#simulation.revision, taken: this.#taken };
  }

  saved({ row, revision, taken }: UnitSnapshot): void {
    if (taken) this.#taken = false;
    this.#saved = { version: row.version, revision };
  }
}
