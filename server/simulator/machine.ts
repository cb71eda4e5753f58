import type { Instant } from '../../engine/phase/io.ts';
import type { Clock } from '../clock.ts';
import type { Random } from './random.ts';
import type { Timeline } from './timeline.ts';

/** What the operating system gives one process: its two clocks, and turns to run for as long as it lives. */
export class Machine implements Clock {
  alive = true;
  /** It has had a turn since this was last cleared. */
  ran = false;
  readonly #timeline: Timeline;
  readonly #random: Random;
  #monotonicOffsetMs: number;
  #frozenUntilMs = 0;

  constructor(timeline: Timeline, random: Random) {
    this.#timeline = timeline;
    this.#random = random;
    // It may start behind or ahead of where the last process's stopped.
    this.#monotonicOffsetMs = random.between(0, 80_000) / 4 - timeline.nowMs;
  }

  now(): Instant {
    return { wallMs: this.#timeline.wallMs(), monotonicMs: this.#timeline.nowMs + this.#monotonicOffsetMs };
  }

  /** A timer is a little late, as real ones are. */
  after(delayMs: number, work: () => void): () => void {
    let cancelled = false;
    this.post(Math.ceil(delayMs) + this.#random.between(0, 2), () => cancelled || work());
    return () => (cancelled = true);
  }

  post(delayMs: number, work: () => unknown): void {
    const dueMs = this.#timeline.nowMs + this.#monotonicOffsetMs + delayMs;
    const turn = (): void => {
      if (!this.alive) return;
      const atMs = Math.max(this.#frozenUntilMs, dueMs - this.#monotonicOffsetMs);
      if (atMs > this.#timeline.nowMs) return this.#timeline.at(atMs, turn);
      this.ran = true;
      work();
    };
    this.#timeline.at(this.#timeline.nowMs + delayMs, turn);
  }

  /** Resolves in a later turn, and never if the process dies first. */
  later<Value>(delayMs: number, value: () => Value): Promise<Value> {
    return new Promise((resolve) => this.post(delayMs, () => resolve(value())));
  }

  /** Both clocks go on. */
  freeze(ms: number): void {
    this.#frozenUntilMs = this.#timeline.nowMs + ms;
  }

  /** The monotonic clock stands still. */
  suspend(ms: number): void {
    this.freeze(ms);
    this.#monotonicOffsetMs -= ms;
  }
}
