import { setImmediate } from 'node:timers/promises';

interface Event {
  atMs: number;
  work: () => unknown;
}

/** True time, which no process can read, and the machine's wall clock, which may be set to anything. */
export class Timeline {
  nowMs = 0;
  /** Each time that the wall clock was set back. */
  readonly setbacks: { atMs: number; byMs: number }[] = [];
  #wallOffsetMs = Date.UTC(2026, 0, 1);
  /** The next is last. */
  readonly #events: Event[] = [];
  readonly #readings = new Map<number, number>();

  /** It skips a millisecond rather than give one reading at two times, so a journal entry tells when it was truly made. */
  wallMs(): number {
    while ((this.#readings.get(this.nowMs + this.#wallOffsetMs) ?? this.nowMs) !== this.nowMs) this.#wallOffsetMs++;
    const reading = this.nowMs + this.#wallOffsetMs;
    this.#readings.set(reading, this.nowMs);
    return reading;
  }

  trueTimeOf(timestamp: string): number {
    const atMs = this.#readings.get(Date.parse(timestamp));
    if (atMs === undefined) throw new Error(`The clock never showed ${timestamp}`);
    return atMs;
  }

  /** It takes a millisecond, so that whatever happens is either before or after it. */
  moveWall(byMs: number): void {
    this.nowMs++;
    this.#wallOffsetMs += byMs;
    if (byMs < 0) this.setbacks.push({ atMs: this.nowMs, byMs: -byMs });
  }

  /** Events of the same time keep the order of asking. */
  at(atMs: number, work: () => unknown): void {
    const later = this.#events.findLastIndex((event) => event.atMs > atMs);
    this.#events.splice(later + 1, 0, { atMs, work });
  }

  /** Runs the next event, and every promise that it settles. */
  async step(): Promise<void> {
    const event = this.#events.pop();
    if (!event) throw new Error('Nothing is left to happen');
    this.nowMs = Math.max(this.nowMs, event.atMs);
    await event.work();
    await setImmediate();
  }
}
