import { MemoryStore, type Options } from 'express-rate-limit';
import { LIMITS } from '../../engine/limits.ts';
import { Failure } from '../failure.ts';
import { Turns } from '../turns.ts';

export const ATTEMPT_WINDOW_SECONDS = 60;

/** Counts wrong passwords by user and address together, since a control room's users often share one address. */
export class Attempts {
  readonly #counts = new MemoryStore();
  /** One at a time, so that a burst of guesses cannot all start before the first has been counted. */
  readonly #turns = new Turns();

  constructor() {
    this.#counts.init({ windowMs: ATTEMPT_WINDOW_SECONDS * 1_000 } as Options);
  }

  /** `check` gives undefined for a wrong password. */
  limit<Found>(user: string, address: string, check: () => Promise<Found | undefined>): Promise<Found | undefined> {
    const key = `${address} ${user}`;
    return this.#turns.take(key, async () => {
      const { totalHits } = await this.#counts.increment(key);
      if (totalHits > LIMITS.wrongPasswordsPerMinute) {
        throw new Failure('too-many-attempts', `Too many wrong passwords for ${user}. Try again in a minute`);
      }
      const found = await check();
      if (found) await this.#counts.resetKey(key);
      return found;
    });
  }
}
