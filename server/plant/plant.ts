import { unitAt } from '../../engine/address.ts';
import type { Scalar, SimulatedService } from '../../engine/documents/model.ts';
import { TIMING } from '../../engine/limits.ts';
import type { CallOutcome, Effect, MtpRequest, TagImage, TagReading } from '../../engine/phase/io.ts';
import type { TagBinding } from '../../engine/phase/plan.ts';
import { simulatedReply, type SavedUnit } from '../../engine/simulation/index.ts';
import type { LinkView, ProbeAnswer, ProbeRequest, TagView } from '../protocol/index.ts';
import { fromJson, type UnitStateRow } from '../store/schema.ts';
import { unitOf } from './addresses.ts';
import type { Objection } from './device.ts';
import { PlantUnit, type Lease, type UnitSnapshot, type UnitVersion } from './plant-unit.ts';
import type { RealEquipment } from './real-equipment.ts';
import { failedReply, type Reply } from './replies.ts';

/** How a simulation answers an effect, and how long it takes to. */
export interface TimedReply {
  afterMs: number;
  input: Reply;
}

/** Models are written for steps of about a scan, so a late scan is made up in pieces no longer than this. */
const LONGEST_STEP_MS = 2 * TIMING.scanMs;

const NO_SUCH_UNIT = 'there is no such unit';
const OLD_EPOCH = 'it was sent under an epoch that has passed';

/** All units, as one tag image. It stands for the world outside, so a failed commit does not undo it. */
export class Plant implements TagImage {
  readonly real: RealEquipment;
  /** With other nodes, of which one at a time simulates a unit. */
  readonly shared: boolean;
  readonly #units = new Map<string, PlantUnit>();
  /** Those that were written to and have not been saved since. */
  readonly #written = new Set<PlantUnit>();
  /** Those that this node has begun to simulate, until the store knows. */
  readonly #taken = new Set<PlantUnit>();
  /** These four keep a scan's cost from growing with the units in which nothing happens. */
  readonly #moving = new Set<PlantUnit>();
  readonly #connected = new Set<PlantUnit>();
  readonly #maybeUnsaved = new Set<PlantUnit>();
  readonly #unsampled = new Set<PlantUnit>();
  /** The addresses that have been read with success. */
  readonly #homes = new Map<string, PlantUnit>();

  constructor(real: RealEquipment, shared = false) {
    this.real = real;
    this.shared = shared;
  }

  /** `version` is the one that the state was saved under. */
  restore(version: UnitVersion, row: UnitStateRow | undefined): void {
    const unit = new PlantUnit(version, row && fromJson<SavedUnit>(row.saved), this.#follow);
    unit.mirrored = this.shared;
    this.#units.set(version.plan.name, unit);
    this.#follow(unit);
    this.real.follow(version);
  }

  readonly #follow = (unit: PlantUnit): void => {
    this.#maybeUnsaved.add(unit);
    this.#unsampled.add(unit);
    if (unit.moves) this.#moving.add(unit);
    if (!unit.version.plan.simulated) this.#connected.add(unit);
  };

  /** The units whose tags may have changed since the last call. It serves one reader, the tag history. */
  takeChanged(): Set<PlantUnit> {
    const units = new Set([...this.#unsampled, ...this.#connected]);
    this.#unsampled.clear();
    for (const unit of this.#connected) if (unit.version.plan.simulated) this.#connected.delete(unit);
    return units;
  }

  install(version: UnitVersion, inUse: boolean): void {
    const unit = this.#units.get(version.plan.name);
    if (!unit) return this.restore(version, undefined);
    unit.offer(version, inUse);
    this.real.follow(unit.version);
  }

  /** A version that had to wait for the unit to be free takes effect. */
  freed(name: string): void {
    const unit = this.#units.get(name);
    if (!unit) return;
    unit.freed();
    this.real.follow(unit.version);
  }

  mirror(name: string, saved: SavedUnit, held: UnitVersion | undefined): void {
    const unit = this.#units.get(name);
    if (!unit) return;
    unit.mirror(saved, held);
    this.#taken.delete(unit);
    this.real.follow(unit.version);
  }

  /** Only with the floor, or for a run that holds the unit. */
  keep(name: string): void {
    const unit = this.#units.get(name);
    if (!unit?.mirrored) return;
    unit.keep();
    this.#taken.add(unit);
  }

  hasTaken(): boolean {
    return this.#taken.size > 0;
  }

  unit(name: string): PlantUnit | undefined {
    return this.#units.get(name);
  }

  units(): PlantUnit[] {
    return [...this.#units.values()];
  }

  #unitAt(address: string): PlantUnit | undefined {
    return this.#units.get(unitAt(address));
  }

  read(address: string): TagReading {
    const home = this.#homes.get(address);
    const unit = home ?? this.#unitAt(address);
    if (!unit) return { good: false, reason: NO_SUCH_UNIT };
    const reading = unit.version.plan.simulated ? unit.read(address) : this.real.read(address);
    if (!home && reading.good) this.#homes.set(address, unit);
    return reading;
  }

  has(binding: TagBinding): boolean {
    return this.#unitAt(binding.address)?.has(binding) ?? false;
  }

  show({ path, address, type, unit }: TagBinding): TagView {
    const reading = this.read(address);
    return {
      path,
      address,
      type,
      unit,
      ...(reading.good ? { value: reading.value } : { value: null, reason: reading.reason }),
    };
  }

  /** Undefined for a simulated unit. */
  link(name: string): LinkView | undefined {
    const connection = this.#units.get(name)?.version.plan.connection;
    if (!connection) return undefined;
    return { endpoint: connection.endpoint, edge: connection.edge?.name ?? null, ...this.real.state(name) };
  }

  probe(request: ProbeRequest): Promise<ProbeAnswer> {
    return this.real.probe(request);
  }

  /** Time that nothing scanned does not pass in a simulation. */
  step(elapsedMs: number): void {
    const simulatedMs = elapsedMs > TIMING.unscannedMs ? TIMING.scanMs : elapsedMs;
    const pieces = Math.ceil(simulatedMs / LONGEST_STEP_MS);
    const seconds = simulatedMs / pieces / 1_000;
    let retried: PlantUnit | undefined;
    for (const unit of this.#moving) {
      if (!unit.moves) this.#moving.delete(unit);
      else if (unit.overran) retried ??= unit;
      else for (let piece = 0; piece < pieces && !unit.overran; piece++) unit.step(seconds);
    }
    if (!retried || pieces === 0) return;
    // Models that loop without end take turns, one in a scan, so that no number of them makes a scan late.
    this.#moving.delete(retried);
    this.#moving.add(retried);
    retried.step(seconds);
  }

  /** From now on these units reject what the run sent under an earlier epoch. */
  fence(units: readonly string[], lease: Lease): void {
    for (const name of units) this.#units.get(name)?.admits(lease);
  }

  /** Only for a plan that was made for real equipment, and so from approved versions. It never gets a simulated answer. */
  deliverReal(effect: Effect, lease: Lease, home: string, objection: Objection): Promise<Reply> {
    if (effect.kind !== 'read' && !this.#units.has(unitOf(effect)))
      return Promise.resolve(failedReply(effect, NO_SUCH_UNIT));
    return this.real.deliver(
      effect,
      lease,
      (purpose) => objection(purpose) ?? (this.#units.get(home)?.admits(lease) ? undefined : OLD_EPOCH),
    );
  }

  /** Never reaches real equipment. `home` is the phase's own unit. Null when a service never answers. */
  deliver(effect: Effect, lease: Lease, home: string): TimedReply | null {
    const { seq } = effect;
    if (effect.kind === 'write') {
      const failure = this.#write(effect.address, effect.value, lease);
      return { afterMs: 0, input: { kind: 'write-done', seq, failure } };
    }
    if (effect.kind === 'read')
      return {
        afterMs: 0,
        input: { kind: 'read-done', seq, readings: effect.addresses.map((each) => this.read(each)) },
      };
    if (!this.#units.get(home)?.admits(lease)) return { afterMs: 0, input: failedReply(effect, OLD_EPOCH) };
    if (effect.mtp) {
      const outcome = this.#commandMtp(effect.unit, effect.service, effect.mtp);
      return outcome && { afterMs: 0, input: { kind: 'call-done', seq, ...outcome } };
    }
    const reply = simulatedReply(this.#service(effect.unit, effect.service, home));
    return (
      reply && { afterMs: reply.afterMs, input: { kind: 'call-done', seq, value: reply.value, failure: reply.failure } }
    );
  }

  #commandMtp(name: string, service: string, request: MtpRequest): CallOutcome | null {
    const unit = this.#units.get(name);
    if (!unit) return { failure: NO_SUCH_UNIT };
    this.#written.add(unit);
    return unit.commandMtp(service, request);
  }

  #write(address: string, value: Scalar, lease: Lease): string | undefined {
    const unit = this.#unitAt(address);
    if (!unit) return NO_SUCH_UNIT;
    if (!unit.admits(lease)) return OLD_EPOCH;
    this.#written.add(unit);
    return unit.write(address, value);
  }

  #service(unit: string, service: string, home: string): SimulatedService {
    const key = `${unit}/${service}`;
    const find = (name: string): SimulatedService | undefined =>
      this.#units.get(name)?.version.plan.services.find((simulated) => simulated.key === key);
    return find(home) ?? find(unit) ?? { fails: `no service ${key} is simulated` };
  }

  hasUnsaved(): boolean {
    return [...this.#maybeUnsaved].some((unit) => unit.unsaved);
  }

  /**
   * A commit takes along the units that were written to, and those that its runs use, so that no tag comes back from a
   * crash behind what a run has seen. The others can wait for `all`.
   */
  snapshots(all: boolean, used: readonly string[]): UnitSnapshot[] {
    if (all) for (const unit of this.#maybeUnsaved) if (!unit.unsaved) this.#maybeUnsaved.delete(unit);
    const due = all
      ? this.#maybeUnsaved
      : new Set([...this.#written, ...this.#taken, ...used.flatMap((name) => this.#units.get(name) ?? [])]);
    return [...due].filter((unit) => unit.unsaved).map((unit) => unit.snapshot());
  }

  saved(snapshots: readonly UnitSnapshot[]): void {
    for (const snapshot of snapshots) this.#units.get(snapshot.row.unit)?.saved(snapshot);
    for (const unit of this.#taken) if (!unit.taken) this.#taken.delete(unit);
    // Effects are delivered only between commits, so every write so far was in this one, or is to a unit just taken.
    this.#written.clear();
  }
}
