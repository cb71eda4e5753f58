import type { UnitConnection } from '../../engine/documents/model.ts';
import { timestamp, type Clock } from '../clock.ts';
import type { Store } from '../store/store.ts';

const HOUR_MS = 3_600_000;

/** Puts on the audit trail who has looked at which OPC UA server: once an hour, since the editor asks every second. */
export class ProbeLog {
  readonly #parts: { store: Store; clock: Clock };
  /** Oldest first. */
  readonly #recorded = new Map<string, { endsMs: number; stored: Promise<unknown> }>();

  constructor(parts: { store: Store; clock: Clock }) {
    this.#parts = parts;
  }

  /** Rejects if it cannot be stored, so that no server is looked at unrecorded. */
  async record(actor: string, { endpoint, user, edge }: UnitConnection): Promise<void> {
    const { store, clock } = this.#parts;
    const { monotonicMs } = clock.now();
    for (const [key, { endsMs }] of this.#recorded) {
      if (endsMs > monotonicMs) break;
      this.#recorded.delete(key);
    }
    const fact = { actor, type: 'equipment-probed', endpoint, user, edge: edge?.name } as const;
    const key = JSON.stringify(fact);
    const entry = this.#recorded.get(key) ?? {
      endsMs: monotonicMs + HOUR_MS,
      stored: store.write('audit', { at: timestamp(clock), ...fact }),
    };
    this.#recorded.set(key, entry);
    await entry.stored.catch((error: unknown) => {
      this.#recorded.delete(key);
      throw error;
    });
  }
}
