import type { TagReading } from '../../../engine/phase/io.ts';

/**
 * A unit's last known values. Each counts from when it was asked for, not from when it arrived, so an answer that was
 * held up on its way is neither fresh nor able to undo a write that was confirmed meanwhile.
 */
export class Image {
  readonly #staleMs: number;
  readonly #entries = new Map<string, { reading: TagReading; asOfMs: number }>();

  constructor(staleMs: number) {
    this.#staleMs = staleMs;
  }

  enter(address: string, reading: TagReading, asOfMs: number): void {
    if (asOfMs >= (this.#entries.get(address)?.asOfMs ?? -Infinity)) this.#entries.set(address, { reading, asOfMs });
  }

  read(address: string, nowMs: number): TagReading {
    const entry = this.#entries.get(address);
    if (!entry) return { good: false, reason: `${address} has no node id` };
    if (nowMs - entry.asOfMs <= this.#staleMs) return entry.reading;
    return { good: false, reason: `it is stale: the server has not vouched for it within ${this.#staleMs / 1_000} s` };
  }
}
