import type { Site } from '../../site.ts';

/** The right to publish, which one instance has at a time. */
export class Lease {
  readonly #site: Site;
  readonly #holder: string;
  readonly #ttlMs: number;
  readonly #onTaken: () => void;
  #held: { epoch: number; untilMs: number } | undefined;
  #renewal = Promise.resolve();
  #cancelTimer = (): void => {};

  constructor(site: Site, holder: string, ttlMs: number, onTaken: () => void) {
    this.#site = site;
    this.#holder = holder;
    this.#ttlMs = ttlMs;
    this.#onTaken = onTaken;
  }

  /** Undefined while it is not ours. It ends by our own clock, so a store that is away cannot prolong it. */
  get epoch(): number | undefined {
    return this.#held && this.#site.clock.now().monotonicMs < this.#held.untilMs ? this.#held.epoch : undefined;
  }

  /** Takes it as soon as it is free, and keeps it. */
  keep(): void {
    this.#renewal = this.#renew().then(() => {
      this.#cancelTimer = this.#site.clock.after(this.#ttlMs / 3, () => this.keep());
    });
  }

  async release(): Promise<void> {
    await this.#renewal;
    this.#cancelTimer();
    this.#held = undefined;
    // If this fails, the lease runs out by itself.
    await this.#site.jobs.releaseLease(this.#holder).catch((error: unknown) => this.#warn(error));
  }

  async #renew(): Promise<void> {
    // Counted from before the request, it ends here no later than in the store.
    const untilMs = this.#site.clock.now().monotonicMs + this.#ttlMs;
    try {
      const epoch = await this.#site.jobs.takeLease(this.#holder, this.#ttlMs);
      const before = this.epoch;
      this.#held = epoch === null ? undefined : { epoch, untilMs };
      if (epoch !== null && epoch !== before) this.#onTaken();
    } catch (error) {
      this.#warn(error);
    }
  }

  #warn(error: unknown): void {
    this.#site.log.warn({ err: error }, "The publisher's lease could not be written");
  }
}
