import type { Clock } from '../clock.ts';
import type { Change, EdgeStore } from './edge-store.ts';
import type { StandingOrder } from './stored.ts';

interface Watch {
  order: StandingOrder;
  /** On the monotonic clock. */
  dueMs: number;
  cancel: () => void;
}

/** What is armed, and when each time-out ends. A unit is in one order at most. */
export class Orders {
  readonly #store: EdgeStore;
  readonly #clock: Clock;
  readonly #onDue: () => void;
  readonly #watches = new Map<string, Watch>();

  /** The time-outs of stored orders run from now, since nobody knows how long the runtime was down. */
  constructor(store: EdgeStore, clock: Clock, onDue: () => void) {
    this.#store = store;
    this.#clock = clock;
    this.#onDue = onDue;
    for (const order of store.load('order').values()) this.renew(order);
  }

  get(id: string): StandingOrder | undefined {
    return this.#watches.get(id)?.order;
  }

  on(unit: string): StandingOrder | undefined {
    return [...this.#watches.values()].find(({ order }) => order.units.includes(unit))?.order;
  }

  overdue(): StandingOrder[] {
    const { monotonicMs } = this.#clock.now();
    return [...this.#watches.values()].filter(({ dueMs }) => dueMs <= monotonicMs).map(({ order }) => order);
  }

  /** Takes its units from other orders, whose time-outs run on. If it cannot be stored nothing changes, and it says why. */
  stage(order: StandingOrder): string | undefined {
    const losers = [...this.#watches.values()]
      .map((watch) => ({ watch, units: watch.order.units.filter((unit) => !order.units.includes(unit)) }))
      .filter(({ watch, units }) => units.length < watch.order.units.length);
    const failure = this.#store.attempt([
      ...losers.map(({ watch, units }): Change => {
        return { kind: 'order', key: watch.order.id, value: units.length > 0 ? { ...watch.order, units } : null };
      }),
      { kind: 'order', key: order.id, value: order },
    ]);
    if (failure) return failure;
    for (const { watch, units } of losers) {
      if (units.length > 0) watch.order = { ...watch.order, units };
      else this.withdraw(watch.order.id);
    }
    this.renew(order);
    return undefined;
  }

  renew(order: StandingOrder): void {
    this.#watches.get(order.id)?.cancel();
    const watch = { order, dueMs: this.#clock.now().monotonicMs + order.heartbeatMs, cancel: () => {} };
    this.#watches.set(order.id, watch);
    this.#wait(watch);
  }

  /** The caller stores the change. */
  withdraw(id: string): Change {
    this.#watches.get(id)?.cancel();
    this.#watches.delete(id);
    return { kind: 'order', key: id, value: null };
  }

  close(): void {
    for (const { cancel } of this.#watches.values()) cancel();
  }

  /** A timer may fire a little early, so the clock decides. */
  #wait(watch: Watch): void {
    const leftMs = watch.dueMs - this.#clock.now().monotonicMs;
    if (leftMs > 0) watch.cancel = this.#clock.after(leftMs, () => this.#wait(watch));
    else this.#onDue();
  }
}
