/** The unit runtime, without its transport. Any number of connections may ask it at once. */
import type { Logger } from 'pino';
import { unitAt } from '../../engine/address.ts';
import type { UnitPlan } from '../../engine/simulation/plan.ts';
import { TIMING } from '../../engine/limits.ts';
import type { CallOutcome, TagReading } from '../../engine/phase/io.ts';
import type { Clock } from '../clock.ts';
import type { Device, Objection } from '../plant/device.ts';
import type { ProbeAnswer, ProbeRequest } from '../protocol/index.ts';
import type { EdgeStore } from './edge-store.ts';
import { Fences } from './fences.ts';
import { LocalHolds } from './local-holds.ts';
import { Orders } from './orders.ts';
import { notOwned, OwnedUnits } from './owned-units.ts';
import type { Authority, EdgeRequests, EdgeState } from './protocol.ts';
import { Wishes } from './wishes.ts';

type Asked<Name extends keyof EdgeRequests> = EdgeRequests[Name][0];
type Answer<Name extends keyof EdgeRequests> = EdgeRequests[Name][1];

/** `caller` is the same for all of a connection's requests, and objects once that has ended. */
export type Handlers = {
  [Name in keyof EdgeRequests]: (request: Asked<Name>, caller: Objection) => Answer<Name> | Promise<Answer<Name>>;
};

export interface Devices {
  open(plan: UnitPlan): Device;
  probe(request: ProbeRequest, approved: boolean): Promise<ProbeAnswer>;
}

export interface RuntimeOptions {
  store: EdgeStore;
  devices: Devices;
  clock: Clock;
  log: Logger;
}

export class EdgeRuntime implements Handlers {
  readonly #options: RuntimeOptions;
  readonly #units: OwnedUnits;
  readonly #fences: Fences;
  readonly #orders: Orders;
  readonly #holds: LocalHolds;
  readonly #wishes = new Wishes();
  /** The calls that are under way, by id. */
  readonly #calls = new Map<string, { withdrawn?: string }>();
  #stopScanning: () => void = () => {};
  #closed = false;

  constructor(options: RuntimeOptions) {
    const { store, devices, clock } = options;
    this.#options = options;
    this.#units = new OwnedUnits(store, (plan) => devices.open(plan));
    this.#fences = new Fences(store);
    this.#orders = new Orders(store, clock, () => this.tripOverdue());
    this.#holds = new LocalHolds({ ...options, units: this.#units });
    this.#scan();
  }

  /** The units that are armed, or in a local hold that has not ended. */
  get guarded(): string[] {
    const names = this.#units.all().map(({ plan }) => plan.name);
    return names.filter((name) => this.#orders.on(name) !== undefined || this.#holds.runsOn(name));
  }

  /** Also called before each request: after a freeze, a heartbeat may be read before the timer that was due first. */
  tripOverdue(): void {
    for (const order of this.#orders.overdue()) {
      const changes = [this.#orders.withdraw(order.id), ...order.units.map((unit) => this.#fences.shut(unit))];
      this.#holds.begin(order, changes);
    }
  }

  state(): Omit<EdgeState, 'joined'> {
    const units = this.#units.all().map(({ plan: { name }, version, device: { session, problem } }) => {
      const order = this.#orders.on(name);
      const armed = order
        ? { id: order.id, run: order.run, epoch: this.#fences.epoch(name, order.run), chart: order.arming.chart }
        : null;
      const [term, tenancy] = [this.#fences.term(name), this.#fences.tenancy(name)];
      return { name, version, term, tenancy, armed, session, problem };
    });
    return { units, readings: this.#units.readings(), holds: this.#holds.ended() };
  }

  units(units: Asked<'units'>): null {
    this.#units.want(units);
    this.#settleUnits();
    return null;
  }

  wishes(wishes: Asked<'wishes'>, caller: Objection): null {
    if (caller() !== undefined) return null;
    this.#wishes.note(caller, wishes);
    return this.#followWishes();
  }

  hungUp(caller: Objection): void {
    if (this.#wishes.forget(caller)) this.#followWishes();
  }

  #followWishes(): null {
    const present = this.#units.all().map(({ version, plan }) => ({ version, plan }));
    return this.units(this.#wishes.resolve(present));
  }

  beat(beats: Asked<'beat'>): null {
    for (const { id, epoch } of beats) {
      const order = this.#orders.get(id);
      if (!order) continue;
      const lease = { run: order.run, epoch };
      if (order.units.some((unit) => this.#fences.outdated(unit, lease))) continue;
      for (const unit of order.units) this.#fences.grant(unit, lease);
      this.#orders.renew(order);
    }
    return null;
  }

  arm({ authority, order }: Asked<'arm'>): Answer<'arm'> {
    const refusal = this.#objection(order.units, authority) ?? this.#fences.passedOn(authority);
    if (refusal) return { refusal };
    if (!this.#orders.get(order.id)) {
      const failure = this.#orders.stage({ ...order, run: authority.run });
      if (failure) return { refusal: `the edge runtime cannot store what it is to arm: ${failure}` };
    }
    this.beat([{ id: order.id, epoch: authority.epoch }]);
    return {};
  }

  disarm({ authority, id }: Asked<'disarm'>): Answer<'disarm'> {
    const order = this.#orders.get(id);
    if (!order) return {};
    // An order that still stands has seen no local hold, so the terms do not matter.
    if (order.run !== authority.run || order.units.some((unit) => this.#fences.outdated(unit, authority)))
      return { refusal: 'another run or host has armed it' };
    for (const unit of order.units) this.#fences.grant(unit, authority);
    this.#options.store.record([this.#orders.withdraw(id)]);
    this.#settleUnits();
    return {};
  }

  async write({ authority, armed, address, value }: Asked<'write'>, caller: Objection): Promise<Answer<'write'>> {
    const name = unitAt(address);
    const unarmed = `${name} is not armed at the edge runtime`;
    // While the write is queued, its run may replace the order with another.
    const objection = (): string | undefined =>
      caller() ??
      this.#objection([name], authority) ??
      this.#rival(name, authority) ??
      this.#fences.passedOn(authority) ??
      (armed !== null && !this.#orders.on(name) ? unarmed : undefined);
    const device = this.#units.get(name)?.device;
    const objected = objection() ?? (armed !== null && this.#orders.on(name)?.id !== armed ? unarmed : undefined);
    if (objected || !device) return { refusal: objected };
    this.#fences.grant(name, authority);
    const refusal = await device.write(address, value, objection);
    return refusal === undefined ? {} : { refusal };
  }

  async call({ authority, id, call }: Asked<'call'>, caller: Objection): Promise<CallOutcome> {
    const underWay: { withdrawn?: string } = {};
    const objection: Objection = (purpose) =>
      caller() ??
      this.#objection([call.unit], authority) ??
      (purpose === 'take-back' ? undefined : (underWay.withdrawn ?? this.#fences.passedOn(authority)));
    const device = this.#units.get(call.unit)?.device;
    const failure = objection();
    if (failure || !device) return { failure };
    this.#calls.set(id, underWay);
    return device.call(call, objection).finally(() => this.#calls.delete(id));
  }

  withdraw({ id, reason }: Asked<'withdraw'>): null {
    const underWay = this.#calls.get(id);
    if (underWay) underWay.withdrawn = reason;
    return null;
  }

  read(addresses: Asked<'read'>): Promise<TagReading[]> {
    return this.#units.readBack(addresses);
  }

  joined(id: string): null {
    this.#holds.retire(id, (unit) => this.#fences.reopen(unit));
    this.#settleUnits();
    return null;
  }

  probe({ request, approved }: Asked<'probe'>): Promise<ProbeAnswer> {
    return this.#options.devices.probe(request, approved);
  }

  /** Whatever is armed stays so, for the next start. */
  async close(): Promise<void> {
    this.#closed = true;
    this.#stopScanning();
    this.#orders.close();
    this.#holds.close();
    await this.#units.close();
  }

  /** Every unit in the authority counts, so that a call to a shared skid stops with the phase's own units. */
  #objection(targets: string[], authority: Authority): string | undefined {
    if (this.#closed) return 'the edge runtime is stopping';
    const overdue = this.#orders.overdue().flatMap((order) => order.units);
    for (const unit of [...targets, ...authority.terms.map(([name]) => name)]) {
      if (!this.#units.get(unit)) return notOwned(unit);
      if (overdue.includes(unit)) return `the heartbeat for ${unit} has timed out`;
      const objection = this.#fences.objection(unit, authority);
      if (objection) return objection;
    }
    return undefined;
  }

  #rival(unit: string, { run }: Authority): string | undefined {
    return (this.#orders.on(unit)?.run ?? run) === run ? undefined : `${unit} is armed for another run`;
  }

  #settleUnits(): void {
    this.#units.settle((name) => this.#orders.on(name) !== undefined || this.#fences.term(name) === null);
  }

  #scan(): void {
    this.#stopScanning = this.#options.clock.after(TIMING.scanMs, () => {
      this.#scan();
      this.#holds.scan();
      this.#options.store.catchUp();
    });
  }
}
