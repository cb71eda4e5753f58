import type { Instant } from '../engine/phase/io.ts';
import type { Clock } from './clock.ts';

interface Timer {
  dueMs: number;
  work: () => void;
}

/** The clocks of one process. Time moves only when it is told to. */
export class VirtualClock implements Clock {
  wallMs: number;
  #monotonicMs = 0;
  readonly #timers = new Set<Timer>();

  constructor(wallMs: number) {
    this.wallMs = wallMs;
  }

  now(): Instant {
    return { wallMs: this.wallMs, monotonicMs: this.#monotonicMs };
  }

  after(delayMs: number, work: () => void): () => void {
    const timer = { dueMs: this.#monotonicMs + delayMs, work };
    this.#timers.add(timer);
    return () => this.#timers.delete(timer);
  }

  /** Time passes and no timer fires, as in a frozen process. */
  jump(ms: number): void {
    this.wallMs += ms;
    this.#monotonicMs += ms;
  }

  async run(ms: number, afterEach: () => Promise<void>): Promise<void> {
    const endMs = this.#monotonicMs + ms;
    for (;;) {
      const [next] = [...this.#timers].sort((a, b) => a.dueMs - b.dueMs);
      if (!next || next.dueMs > endMs) break;
      this.#timers.delete(next);
      this.jump(Math.max(0, next.dueMs - this.#monotonicMs));
      next.work();
      await afterEach();
    }
    this.jump(endMs - this.#monotonicMs);
  }
}
