/** The plant that a scenario runs against: tags, slow writes and services, all in virtual time. */
import { unitAt } from '../address.ts';
import { durationMs } from '../documents/duration.ts';
import type { Scalar, ScenarioSpec, SimulatedService } from '../documents/model.ts';
import { isMtpStateAddress, mtpStateAddress, SimulatedMtpService } from '../mtp/index.ts';
import type { CallOutcome, ServiceCall } from '../phase/io.ts';
import type { Effect, Input, Plan, TagBinding, TagImage, TagReading } from '../phase/index.ts';
import { addressOf, findTag } from '../phase/tags.ts';
import { SimulatedUnit, simulatedReply, type UnitPlan } from '../simulation/index.ts';

const UNREACHABLE = 'the tag is unreachable';
const NOT_SIMULATED = 'no such service is simulated';

function noSuchTag(path: string): string {
  return path.includes('/') ? `no unit of this run has the tag ${path}` : `the unit has no tag ${path}`;
}

/** Every unit's paths as `unit/path`, and those of the first unit also as they are. */
function pathsOf(plans: readonly Plan[], units: readonly UnitPlan[]): TagBinding[] {
  return units.flatMap(({ name, paths }, index) => {
    const ofRoles = plans.flatMap(({ equipment }) => (equipment?.units[0] === name ? equipment.tags : []));
    const own = [...paths, ...ofRoles];
    return [...own.map((tag) => ({ ...tag, path: `${name}/${tag.path}` })), ...(index === 0 ? own : [])];
  });
}

export class VirtualPlant implements TagImage {
  /** How often each `unit/service` was called. */
  readonly calls = new Map<string, number>();
  readonly hasModel: boolean;
  private readonly units: Map<string, SimulatedUnit>;
  /** Null without a unit, where `looseTags` holds whatever is set or written. */
  private readonly paths: TagBinding[] | null;
  private readonly ownUnit: string | null;
  private readonly looseTags = new Map<string, Scalar>();
  private readonly unreachable = new Set<string>();
  private readonly services: Map<string, SimulatedService>;
  /** By their state's address. Any service that no unit declares as one of MTP can be commanded as one all the same. */
  private readonly looseMtp = new Map<string, SimulatedMtpService>();
  private readonly writeDelayMs: number;
  private underWay: { dueMs: number; finish: () => Input }[] = [];

  /** `units` are all that the phases may use, the scenario's own first. */
  constructor(plans: readonly Plan[], units: readonly UnitPlan[], spec: Pick<ScenarioSpec, 'services' | 'writeDelay'>) {
    this.hasModel = units.some(({ model }) => model !== null);
    this.paths = units.length > 0 ? pathsOf(plans, units) : null;
    this.ownUnit = units[0]?.name ?? null;
    const services = [
      ...units.flatMap((unit) => unit.services),
      ...Object.entries(spec.services ?? {}).map(([key, service]) => ({ ...service, key })),
    ];
    this.units = new Map(units.map((unit) => [unit.name, new SimulatedUnit({ ...unit, services })]));
    this.services = new Map(services.map((service) => [service.key, service]));
    for (const [key, service] of this.services) {
      const [unit, name] = [unitAt(key), key.slice(key.indexOf('/') + 1)];
      if (!this.units.get(unit)?.mtp.has(name))
        this.looseMtp.set(mtpStateAddress(unit, name), new SimulatedMtpService(null, service));
    }
    this.writeDelayMs = durationMs(spec.writeDelay ?? 0) ?? 0;
  }

  /** Why a unit's model has stopped, if one has. */
  get fault(): string | null {
    for (const [name, { fault }] of this.units) if (fault) return `${name}: ${fault}`;
    return null;
  }

  /** A tag or a service's state may change in any scan, so none may be left out. */
  get isMoving(): boolean {
    const services = [...this.units.values()].flatMap(({ mtp }) => [...mtp.values()]);
    return this.hasModel || [...services, ...this.looseMtp.values()].some(({ isMoving }) => isMoving);
  }

  get nextDueMs(): number {
    return this.underWay.reduce((soonest, { dueMs }) => Math.min(soonest, dueMs), Infinity);
  }

  read(address: string): TagReading {
    return this.unreachable.has(address) ? { good: false, reason: UNREACHABLE } : this.inspect(address);
  }

  /** How a scenario names the tag that ST on `unit` calls `path`. */
  pathFor(unit: string | null, path: string): string {
    return unit === null || unit === this.ownUnit ? path : `${unit}/${path}`;
  }

  /** Undefined without a unit. */
  bindingOf(path: string): TagBinding | undefined {
    return this.paths ? findTag(this.paths, path) : undefined;
  }

  /** A tag's value, whether or not the phase can reach it. */
  valueOf(path: string): Scalar | undefined {
    const address = addressOf(this.paths, path);
    const reading = address === undefined ? undefined : this.inspect(address);
    return reading?.good ? reading.value : undefined;
  }

  isReachable(path: string): boolean {
    return !this.unreachable.has(addressOf(this.paths, path) ?? path);
  }

  /** This and `setReachable` give the reason when they fail. */
  set(path: string, value: Scalar): string | undefined {
    const address = addressOf(this.paths, path);
    return address === undefined ? noSuchTag(path) : this.write(address, value);
  }

  setReachable(path: string, reachable: boolean): string | undefined {
    const address = addressOf(this.paths, path);
    if (address === undefined) return noSuchTag(path);
    if (reachable) this.unreachable.delete(address);
    else this.unreachable.add(address);
    return undefined;
  }

  step(ms: number): void {
    for (const unit of this.units.values()) unit.step(ms / 1_000);
    for (const service of this.looseMtp.values()) service.step(ms / 1_000);
  }

  send(effect: Effect, nowMs: number): void {
    const { seq } = effect;
    if (effect.kind === 'write') {
      const finish = (): Input => {
        const failure = this.unreachable.has(effect.address) ? UNREACHABLE : this.write(effect.address, effect.value);
        return { kind: 'write-done', seq, failure };
      };
      this.underWay.push({ dueMs: nowMs + this.writeDelayMs, finish });
      return;
    }
    if (effect.kind === 'read') {
      const finish = (): Input => ({
        kind: 'read-done',
        seq,
        readings: effect.addresses.map((address) => this.read(address)),
      });
      this.underWay.push({ dueMs: nowMs, finish });
      return;
    }
    const reply = this.call(effect);
    if (!reply) return;
    const { afterMs, ...outcome } = reply;
    this.underWay.push({ dueMs: nowMs + afterMs, finish: () => ({ kind: 'call-done', seq, ...outcome }) });
  }

  /** Completes the oldest write or call that is due, and gives its confirmation. */
  takeDue(nowMs: number): Input | undefined {
    const index = this.underWay.findIndex(({ dueMs }) => dueMs <= nowMs);
    return index < 0 ? undefined : this.underWay.splice(index, 1)[0]?.finish();
  }

  /** A power cut: what was under way neither lands nor answers. */
  cutPower(): void {
    this.underWay = [];
  }

  /** Null when no answer will come. */
  private call({ unit, service, mtp }: ServiceCall): (CallOutcome & { afterMs: number }) | null {
    const key = `${unit}/${service}`;
    this.calls.set(key, (this.calls.get(key) ?? 0) + 1);
    if (!mtp) return simulatedReply(this.services.get(key) ?? { fails: NOT_SIMULATED });
    const module = this.units.get(unit)?.mtp.get(service) ?? this.looseMtp.get(mtpStateAddress(unit, service));
    const outcome = module ? module.request(mtp) : { failure: NOT_SIMULATED };
    return outcome && { ...outcome, afterMs: 0 };
  }

  private unitOf(address: string): SimulatedUnit | undefined {
    return this.units.get(unitAt(address));
  }

  private inspect(address: string): TagReading {
    const service = this.looseMtp.get(address);
    if (service) return { good: true, value: service.state };
    const unit = this.unitOf(address);
    if (unit) return unit.read(address);
    const value = this.looseTags.get(address);
    if (value !== undefined) return { good: true, value };
    return { good: false, reason: isMtpStateAddress(address) ? NOT_SIMULATED : 'the scenario has given it no value' };
  }

  private write(address: string, value: Scalar): string | undefined {
    const unit = this.unitOf(address);
    if (unit) return unit.write(address, value);
    this.looseTags.set(address, value);
    return undefined;
  }
}
