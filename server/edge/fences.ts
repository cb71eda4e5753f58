import { randomUUID } from 'node:crypto';
import type { Lease } from '../plant/plant-unit.ts';
import type { Change, EdgeStore } from './edge-store.ts';
import type { Authority } from './protocol.ts';
import type { Fence } from './stored.ts';

/** Each unit's term and lease, which keep out whatever was sent before a local hold or by a run's former host. */
export class Fences {
  readonly #store: EdgeStore;
  readonly #fences: Map<string, Fence>;

  constructor(store: EdgeStore) {
    this.#store = store;
    this.#fences = store.load('fence');
  }

  term(unit: string): string | null {
    return this.#of(unit).term;
  }

  tenancy(unit: string): string | null {
    return this.#of(unit).tenancy ?? null;
  }

  /** 0 unless the run was the last to act on the unit. */
  epoch(unit: string, run: string): number {
    const { lease } = this.#of(unit);
    return lease?.run === run ? lease.epoch : 0;
  }

  /** Objects if another run has had one of the units since the sender last heard of it. */
  passedOn({ run, seen = [] }: Authority): string | undefined {
    const passed = seen.find(([unit, known]) => this.#of(unit).lease?.run !== run && this.tenancy(unit) !== known);
    return passed && `${passed[0]} has passed to another run`;
  }

  outdated(unit: string, { run, epoch }: Lease): boolean {
    const { lease } = this.#of(unit);
    return lease?.run === run && lease.epoch > epoch;
  }

  objection(unit: string, authority: Authority): string | undefined {
    const term = this.term(unit);
    if (term === null) return `the edge runtime has taken ${unit} into a local hold`;
    if (!authority.terms.some(([name, known]) => name === unit && known === term))
      return `it was sent before the last local hold of ${unit}`;
    return this.outdated(unit, authority) ? 'another host has taken over the run' : undefined;
  }

  grant(unit: string, { run, epoch }: Lease): void {
    if (this.epoch(unit, run) >= epoch) return;
    const fence = this.#of(unit);
    const tenancy = fence.lease?.run === run ? fence.tenancy : randomUUID();
    this.#store.record([this.#set(unit, { ...fence, lease: { run, epoch }, tenancy })]);
  }

  /** The caller stores the change, together with the hold that begins. */
  shut(unit: string): Change {
    return this.#set(unit, { ...this.#of(unit), term: null });
  }

  /** Terms are random, so that not even a runtime whose folder was lost or restored repeats one. */
  reopen(unit: string): Change {
    return this.#set(unit, { ...this.#of(unit), term: randomUUID() });
  }

  #of(unit: string): Fence {
    const fence = this.#fences.get(unit) ?? { term: randomUUID(), lease: null };
    if (!this.#fences.has(unit)) this.#store.record([this.#set(unit, fence)]);
    return fence;
  }

  #set(unit: string, fence: Fence): Change {
    this.#fences.set(unit, fence);
    return { kind: 'fence', key: unit, value: fence };
  }
}
