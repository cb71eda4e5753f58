import type { Logger } from 'pino';
import { LIMITS } from '../../engine/limits.ts';
import { timestamp, type Clock } from '../clock.ts';
import type { Failure } from '../failure.ts';
import type { AuditFact } from '../store/audit-schema.ts';
import type { Store } from '../store/store.ts';

export interface Attempt {
  /** Undefined for somebody who is not signed in. */
  actor: string | undefined;
  /** Such as `POST /api/v1/documents`. */
  request: string;
  address?: string;
}

interface Parts {
  store: Store;
  clock: Clock;
  log: Logger;
}

const STRANGER = '(not signed in)';
const HOUR_MS = 3_600_000;
const LONGEST_TEXT = 500;

/** Puts refusals on the audit trail, so that a flood of them neither fills the disk nor passes unseen. */
export class RefusalLog {
  readonly #parts: Parts;
  readonly #hours = new Map<string, { since: string; endsMs: number; refusals: number }>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Never rejects: the caller is refused whether or not that can be stored. */
  async record({ actor = STRANGER, request, address }: Attempt, { code, message }: Failure): Promise<void> {
    const { clock } = this.#parts;
    const { monotonicMs } = clock.now();
    let hour = this.#hours.get(actor);
    if (!hour || hour.endsMs <= monotonicMs) {
      hour = { since: timestamp(clock), endsMs: monotonicMs + HOUR_MS, refusals: 0 };
      this.#hours.set(actor, hour);
    }
    const count = ++hour.refusals - LIMITS.auditedRefusalsPerHour;
    if (count <= 0) {
      const reason = message.slice(0, LONGEST_TEXT);
      await this.#store(actor, {
        type: 'request-refused',
        request: request.slice(0, LONGEST_TEXT),
        address,
        code,
        reason,
      });
    } else if (Number.isInteger(Math.log2(count))) {
      // Stored each time that it doubles, a count needs no timer, and a crash loses less than half of it.
      await this.#store(actor, { type: 'refusals-counted', count, since: hour.since });
    }
  }

  async #store(actor: string, fact: AuditFact): Promise<void> {
    const { store, clock, log } = this.#parts;
    await store
      .write('audit', { at: timestamp(clock), actor, ...fact })
      .catch((error: unknown) => log.error({ err: error }, 'A refusal could not be recorded'));
  }
}
