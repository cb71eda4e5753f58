import { Failure } from '../failure.ts';
import type { Database, ReceiptRow } from './schema.ts';

/** Throws if the key has the receipt of another request. */
export async function findReceipt(
  db: Database,
  { key, fingerprint }: Pick<ReceiptRow, 'key' | 'fingerprint'>,
  at: string,
): Promise<ReceiptRow | undefined> {
  const receipt = await db
    .selectFrom('receipts')
    .selectAll()
    .where('key', '=', key)
    .where('expiresAt', '>', at)
    .executeTakeFirst();
  if (!receipt || receipt.fingerprint === fingerprint) return receipt;
  throw new Failure('key-reused', 'This Idempotency-Key was used for another request');
}

/** Replaces an expired receipt with the same key that has not been swept yet. */
export async function keepReceipt(db: Database, receipt: ReceiptRow): Promise<void> {
  await db
    .insertInto('receipts')
    .values(receipt)
    .onConflict((conflict) => conflict.column('key').doUpdateSet(receipt))
    .execute();
}
