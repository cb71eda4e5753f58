import { isDeepStrictEqual } from 'node:util';
import { unitAt } from '../../engine/address.ts';
import { mtpStateAddress } from '../../engine/mtp/index.ts';
import type { TagReading } from '../../engine/phase/io.ts';
import type { UnitPlan } from '../../engine/simulation/plan.ts';
import type { Device } from '../plant/device.ts';
import type { EdgeStore } from './edge-store.ts';
import type { EdgeUnit } from './protocol.ts';

export interface OwnedUnit extends EdgeUnit {
  device: Device;
}

export function notOwned(unit: string): string {
  return `the edge runtime does not have the unit ${unit}`;
}

function addressesOf({ name, tags, offers }: UnitPlan): string[] {
  const states = offers.filter(({ mtp }) => mtp).map((service) => mtpStateAddress(name, service.name));
  return [...tags.map(({ address }) => address), ...states];
}

/** The units whose I/O this runtime owns. It connects to them from its start, with or without a server. */
export class OwnedUnits {
  readonly #store: EdgeStore;
  readonly #open: (plan: UnitPlan) => Device;
  readonly #units = new Map<string, OwnedUnit>();
  /** What the server has asked for and has not got yet. Null takes the unit away. */
  readonly #waiting = new Map<string, EdgeUnit | null>();

  constructor(store: EdgeStore, open: (plan: UnitPlan) => Device) {
    this.#store = store;
    this.#open = open;
    for (const [name, unit] of store.load('unit')) this.#units.set(name, { ...unit, device: open(unit.plan) });
  }

  get(name: string): OwnedUnit | undefined {
    return this.#units.get(name);
  }

  all(): OwnedUnit[] {
    return [...this.#units.values()];
  }

  /** Takes effect with `settle`. */
  want(units: EdgeUnit[]): void {
    this.#waiting.clear();
    for (const name of this.#units.keys()) this.#waiting.set(name, null);
    for (const unit of units) {
      const { name } = unit.plan;
      const present = this.#units.get(name);
      if (present?.version === unit.version && isDeepStrictEqual(present.plan, unit.plan)) this.#waiting.delete(name);
      else this.#waiting.set(name, unit);
    }
  }

  settle(inUse: (name: string) => boolean): void {
    for (const [name, next] of this.#waiting) {
      if (inUse(name)) continue;
      this.#waiting.delete(name);
      this.#store.record([{ kind: 'unit', key: name, value: next }]);
      void this.#units.get(name)?.device.close();
      if (next) this.#units.set(name, { ...next, device: this.#open(next.plan) });
      else this.#units.delete(name);
    }
  }

  read(address: string): TagReading {
    const name = unitAt(address);
    return this.#units.get(name)?.device.read(address) ?? { good: false, reason: notOwned(name) };
  }

  readings(): [string, TagReading][] {
    return this.all().flatMap(({ plan, device }) =>
      addressesOf(plan).map((address): [string, TagReading] => [address, device.read(address)]),
    );
  }

  /** Asks each unit once, and all at the same time. */
  async readBack(addresses: readonly string[]): Promise<TagReading[]> {
    const found = new Map<string, TagReading | undefined>();
    await Promise.all(
      [...new Set(addresses.map(unitAt))].map(async (name) => {
        const own = addresses.filter((address) => unitAt(address) === name);
        const readings = await this.#units.get(name)?.device.readBack(own);
        own.forEach((address, index) => found.set(address, readings?.[index]));
      }),
    );
    return addresses.map((address) => found.get(address) ?? { good: false, reason: notOwned(unitAt(address)) });
  }

  async close(): Promise<void> {
    await Promise.all(this.all().map(({ device }) => device.close()));
  }
}
