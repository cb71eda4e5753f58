import type { Site } from '../../site.ts';
import { repeat } from '../repeat.ts';

/** Where one holder gets the lease. */
export interface Lessor {
  /** Between two tries while it is another's. By default, as between two renewals. */
  standbyMs?: number;
  /** Also renews. Gives the epoch, or null if the lease is not to be had. */
  take(ttlMs: number, held: boolean): Promise<number | null>;
  release(): Promise<void>;
}

/** The right to publish, which one instance has at a time. */
export class Lease {
  readonly #site: Site;
  readonly #lessor: Lessor;
  readonly #ttlMs: number;
  readonly #onTaken: () => void;
  #held: { epoch: number; untilMs: number } | undefined;
  #failing = false;
  #stopRenewing = (): Promise<void> => Promise.resolve();

  constructor(site: Site, lessor: Lessor, ttlMs: number, onTaken: () => void) {
    this.#site = site;
    this.#lessor = lessor;
    this.#ttlMs = ttlMs;
    this.#onTaken = onTaken;
  }

  /** Undefined while it is not ours. It ends by our own clock, so a store that is away cannot prolong it. */
  get epoch(): number | undefined {
    return this.#held && this.#site.clock.now().monotonicMs < this.#held.untilMs ? this.#held.epoch : undefined;
  }

  /** Takes it as soon as it is free, and keeps it. */
  keep(): void {
    const restMs = (): number => (this.epoch === undefined && this.#lessor.standbyMs) || this.#ttlMs / 3;
    this.#stopRenewing = repeat(this.#site.clock, restMs, () => this.#renew());
  }

  async release(): Promise<void> {
    await this.#stopRenewing();
    this.#held = undefined;
    // If this fails, the lease runs out by itself.
    await this.#lessor.release().catch((error: unknown) => this.#warn(error));
  }

  async #renew(): Promise<void> {
    // Counted from before the request, it ends here no later than in the store.
    const untilMs = this.#site.clock.now().monotonicMs + this.#ttlMs;
    try {
      const epoch = await this.#lessor.take(this.#ttlMs, this.epoch !== undefined);
      const before = this.epoch;
      this.#held = epoch === null ? undefined : { epoch, untilMs };
      this.#failing = false;
      if (epoch !== null && epoch !== before) this.#onTaken();
    } catch (error) {
      if (!this.#failing) this.#warn(error);
      this.#failing = true;
    }
  }

  #warn(error: unknown): void {
    this.#site.log.warn({ err: error }, "The publisher's lease could not be written");
  }
}
