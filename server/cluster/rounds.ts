import type { Clock } from '../clock.ts';

/** So that a busy neighbour cannot keep this node looking at the store. */
const REST_MS = 10;

interface Waiter {
  resolve(): void;
  reject(error: unknown): void;
}

/** Runs `round` again and again, never two at once: when asked, and otherwise after `idleMs`. */
export class Rounds {
  readonly #clock: Clock;
  readonly #round: () => Promise<void>;
  readonly #idleMs: () => number;
  #waiters: Waiter[] = [];
  #running: Promise<void> | undefined;
  /** When the timer is due, or while a round runs, the soonest that the next was asked for. */
  #dueMs = Infinity;
  #cancelTimer: (() => void) | undefined;
  #stopped = false;

  constructor(clock: Clock, round: () => Promise<void>, idleMs: () => number) {
    this.#clock = clock;
    this.#round = round;
    this.#idleMs = idleMs;
  }

  /** Settles as a round does that begins after this call. */
  next(): Promise<void> {
    if (this.#stopped) return Promise.resolve();
    return new Promise((resolve, reject) => {
      this.#waiters.push({ resolve, reject });
      this.#running ??= this.#run();
    });
  }

  now(): void {
    this.next().catch(() => {});
  }

  soon(delayMs = REST_MS): void {
    const dueMs = this.#clock.now().monotonicMs + delayMs;
    if (dueMs >= this.#dueMs || this.#stopped) return;
    this.#dueMs = dueMs;
    if (this.#running) return;
    this.#cancelTimer?.();
    this.#cancelTimer = this.#clock.after(delayMs, () => this.now());
  }

  /** Resolves when no round runs. */
  async settle(): Promise<void> {
    await this.#running;
  }

  stop(): void {
    this.#stopped = true;
    this.#cancelTimer?.();
  }

  async #run(): Promise<void> {
    this.#cancelTimer?.();
    while (this.#waiters.length > 0) {
      const waiters = this.#waiters.splice(0);
      this.#dueMs = Infinity;
      try {
        await this.#round();
        for (const waiter of waiters) waiter.resolve();
      } catch (error) {
        for (const waiter of waiters) waiter.reject(error);
      }
    }
    const askedInMs = this.#dueMs - this.#clock.now().monotonicMs;
    [this.#running, this.#dueMs] = [undefined, Infinity];
    this.soon(Math.min(this.#idleMs(), Math.max(REST_MS, askedInMs)));
  }
}
