import { LIMITS } from '../../engine/limits.ts';
import type { JobCall, JobOutcome } from '../jobs/index.ts';
import { sha256 } from './chain.ts';
import { inChunks } from './chunks.ts';
import { fromJson, type Database } from './schema.ts';

type Delivery = NonNullable<JobCall['delivery']>;

/** So that the same delivery gets the same answer. Those that are kept reach the table with `write`. */
export class JobReceipts {
  readonly #db: Database;
  readonly #keys = new Map<Delivery, string>();
  readonly #outcomes = new Map<string, JobOutcome>();
  readonly #unwritten = new Map<string, JobOutcome>();

  constructor(db: Database) {
    this.#db = db;
  }

  async load(calls: readonly JobCall[]): Promise<void> {
    const keys = calls.flatMap(({ delivery }) => (delivery ? this.#keyOf(delivery) : []));
    await inChunks(keys, async (some) => {
      const rows = await this.#db.selectFrom('receipts').select(['key', 'body']).where('key', 'in', some).execute();
      for (const { key, body } of rows) this.#outcomes.set(key, fromJson<JobOutcome>(body));
    });
  }

  /** Of a call that was loaded. */
  earlier({ delivery }: JobCall): JobOutcome | undefined {
    return delivery && this.#outcomes.get(this.#keyOf(delivery));
  }

  keep({ delivery }: JobCall, outcome: JobOutcome): void {
    if (!delivery) return;
    for (const outcomes of [this.#outcomes, this.#unwritten]) outcomes.set(this.#keyOf(delivery), outcome);
  }

  async write(at: string): Promise<void> {
    const expiresAt = new Date(Date.parse(at) + LIMITS.duplicateSeconds * 1000).toISOString();
    const receipts = Array.from(this.#unwritten, ([key, outcome]) => {
      return { key, fingerprint: '', status: 0, body: JSON.stringify(outcome), expiresAt };
    });
    await inChunks(receipts, (rows) =>
      this.#db
        .insertInto('receipts')
        .values(rows)
        .onConflict((conflict) =>
          conflict.column('key').doUpdateSet((row) => ({ body: row.ref('excluded.body'), expiresAt })),
        )
        .execute(),
    );
  }

  /** Any other receipt's key begins with an actor's name. */
  #keyOf(delivery: Delivery): string {
    const key = this.#keys.get(delivery) ?? ` job ${sha256(JSON.stringify([delivery.source, delivery.id]))}`;
    this.#keys.set(delivery, key);
    return key;
  }
}

export async function earlierOutcome(db: Database, call: JobCall): Promise<JobOutcome | undefined> {
  const receipts = new JobReceipts(db);
  await receipts.load([call]);
  return receipts.earlier(call);
}
