import type { Instant } from '../engine/phase/io.ts';

/** The server's only source of time, so that tests can run it in virtual time. */
export interface Clock {
  now(): Instant;
  /** Returns the function that cancels it. */
  after(delayMs: number, work: () => void): () => void;
}

export const systemClock: Clock = {
  now: () => ({ wallMs: Date.now(), monotonicMs: performance.now() }),
  after(delayMs, work) {
    const timer = setTimeout(work, delayMs);
    return () => clearTimeout(timer);
  },
};

export function timestamp(clock: Clock): string {
  return new Date(clock.now().wallMs).toISOString();
}
