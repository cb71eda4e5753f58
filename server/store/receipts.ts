import type { Database, ReceiptRow } from './schema.ts';

/** Replaces an expired receipt with the same key that has not been swept yet. */
export async function keepReceipt(db: Database, receipt: ReceiptRow): Promise<void> {
  await db
    .insertInto('receipts')
    .values(receipt)
    .onConflict((conflict) => conflict.column('key').doUpdateSet(receipt))
    .execute();
}
