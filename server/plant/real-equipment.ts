import { unitAt } from '../../engine/address.ts';
import type { UnitConnection } from '../../engine/documents/model.ts';
import type { Effect, Links, TagReading } from '../../engine/phase/io.ts';
import type { UnitPlan } from '../../engine/simulation/plan.ts';
import type { Clock } from '../clock.ts';
import type { LinkView, ProbeAnswer, ProbeRequest } from '../protocol/index.ts';
import { unitOf } from './addresses.ts';
import type { Device, Objection } from './device.ts';
import { DirectUnit } from './direct-unit.ts';
import type { Edges } from './edge/edges.ts';
import type { Lease, UnitVersion } from './plant-unit.ts';
import { failedReply, type Reply } from './replies.ts';

/** What makes this process's own connections. */
export interface Driver {
  open(plan: UnitPlan): Device;
  probe(request: ProbeRequest, approved: boolean): Promise<ProbeAnswer>;
  close(): Promise<void>;
}

interface Connected {
  version: UnitVersion;
  connection: UnitConnection;
  sinceMs: number;
}

/** Time enough to load the driver and make a first connection. */
const FIRST_CONNECTION_MS = 15_000;
const CONNECTION_POLL_MS = 50;

const NOT_APPROVED = 'it has no approved version with a connection';
const CONNECTING = 'it is not connected yet';
const NO_DRIVER = 'this process connects to no equipment';

function sendsSameCredentials(one: UnitConnection, other: UnitConnection): boolean {
  const fields = ['endpoint', 'security', 'user', 'passwordSecret'] as const;
  return fields.every((field) => one[field] === other[field]) && one.edge?.name === other.edge?.name;
}

/** The approved units that have a connection, whether this process makes it or an edge runtime does. */
export class RealEquipment implements Links {
  readonly edges: Edges;
  readonly #driver: Driver | undefined;
  readonly #clock: Clock;
  readonly #units = new Map<string, Connected>();
  readonly #direct = new Map<string, DirectUnit>();
  #closed = false;

  constructor(parts: { edges: Edges; driver?: Driver; clock: Clock }) {
    this.edges = parts.edges;
    this.#driver = parts.driver;
    this.#clock = parts.clock;
  }

  /** Follows the version that a unit has now. */
  follow(version: UnitVersion): void {
    const { name, connection } = version.plan;
    const wanted = version.approved && connection && !this.#closed;
    const before = this.#units.get(name);
    if (before?.version.version === (wanted ? version.version : undefined)) return;
    if (wanted) this.#units.set(name, { version, connection, sinceMs: this.#clock.now().monotonicMs });
    else this.#units.delete(name);
    void this.#directUnit(name)?.use(wanted && !connection.edge ? version.plan : undefined);
    if (!connection?.edge && !before?.connection.edge) return;
    const behindEdges = [...this.#units.values()].filter((unit) => unit.connection.edge);
    this.edges.setUnits(behindEdges.map((unit) => ({ version: unit.version.version, plan: unit.version.plan })));
  }

  #directUnit(name: string): DirectUnit | undefined {
    const driver = this.#driver;
    if (driver && !this.#direct.has(name)) this.#direct.set(name, new DirectUnit((plan) => driver.open(plan)));
    return this.#direct.get(name);
  }

  #isBehindEdge(unit: string): boolean {
    return this.#units.get(unit)?.connection.edge !== undefined;
  }

  #device(unit: string): Device | undefined {
    return this.#direct.get(unit)?.device;
  }

  #whyNoDevice(unit: string): string {
    if (!this.#units.has(unit)) return NOT_APPROVED;
    return this.#driver ? CONNECTING : NO_DRIVER;
  }

  read(address: string): TagReading {
    const unit = unitAt(address);
    if (this.#isBehindEdge(unit)) return this.edges.read(address);
    return this.#device(unit)?.read(address) ?? { good: false, reason: this.#whyNoDevice(unit) };
  }

  state(unit: string): Pick<LinkView, 'problem' | 'armed'> {
    if (this.#isBehindEdge(unit)) return this.edges.view(unit);
    const device = this.#device(unit);
    if (!device) return { problem: this.#whyNoDevice(unit), armed: null };
    return { problem: device.session === null ? (device.problem ?? CONNECTING) : null, armed: null };
  }

  /** Resolves when each unit can be reached, or has had its time for a first connection. Undefined if that is so already. */
  firstConnections(units: readonly string[]): Promise<void> | undefined {
    const isAwaited = (name: string): boolean => {
      const ageMs = this.#clock.now().monotonicMs - (this.#units.get(name)?.sinceMs ?? -Infinity);
      return !this.#closed && ageMs < FIRST_CONNECTION_MS && this.state(name).problem !== null;
    };
    if (!units.some(isAwaited)) return undefined;
    const polled = new Promise<void>((resolve) => this.#clock.after(CONNECTION_POLL_MS, resolve));
    return polled.then(() => this.firstConnections(units));
  }

  session(units: readonly string[]): string | null {
    if (units.some((unit) => this.#isBehindEdge(unit))) return this.edges.session(units);
    const sessions = units.map((unit) => this.#device(unit)?.session ?? null);
    return sessions.includes(null) ? null : sessions.join(' ');
  }

  apart(units: readonly string[]): ReturnType<Links['apart']> {
    return units.some((unit) => this.#isBehindEdge(unit)) ? this.edges.apart(units) : undefined;
  }

  /** It is on its way when this returns, so effects keep their order. */
  async deliver(effect: Effect, lease: Lease, objection: Objection): Promise<Reply> {
    const { seq } = effect;
    const unit = unitOf(effect);
    const refusal = objection();
    if (refusal !== undefined) return failedReply(effect, refusal);
    if (this.#isBehindEdge(unit)) return this.edges.deliver(effect, lease, objection);
    if (effect.kind === 'read') return { kind: 'read-done', seq, readings: await this.#readBack(effect.addresses) };
    const device = this.#device(unit);
    if (!device) return failedReply(effect, this.#whyNoDevice(unit));
    if (effect.kind === 'write')
      return { kind: 'write-done', seq, failure: await device.write(effect.address, effect.value, objection) };
    const { service, args, mtp } = effect;
    return { kind: 'call-done', seq, ...(await device.call({ unit, service, args, mtp }, objection)) };
  }

  async #readBack(addresses: readonly string[]): Promise<TagReading[]> {
    const found = new Map<string, TagReading | undefined>();
    await Promise.all(
      [...new Set(addresses.map(unitAt))].map(async (unit) => {
        const own = addresses.filter((address) => unitAt(address) === unit);
        const readings = await this.#device(unit)?.readBack(own);
        own.forEach((address, index) => found.set(address, readings?.[index]));
      }),
    );
    return addresses.map(
      (address) => found.get(address) ?? { good: false, reason: this.#whyNoDevice(unitAt(address)) },
    );
  }

  async probe(request: ProbeRequest): Promise<ProbeAnswer> {
    const { connection } = request;
    const approved = [...this.#units.values()].some((unit) => sendsSameCredentials(unit.connection, connection));
    if (connection.edge) return this.edges.probe(connection.edge.name, request, approved);
    return this.#driver?.probe(request, approved) ?? { ok: false, problem: NO_DRIVER };
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#direct.values()].map((unit) => unit.use(undefined)));
    await this.#driver?.close();
  }
}
