/** Transactions for the library and for housekeeping. Whatever changes what can run enters the site chain. */
import { appendAllToSiteChain, sha256 } from './chain.ts';
import { inChunks } from './chunks.ts';
import { keepReceipt } from './receipts.ts';
import type { Database, DocumentRow, ReceiptRow } from './schema.ts';

/** Who did it, and when. */
export interface Act {
  at: string;
  actor: string;
}

/** `endsDraft` is the draft that the versions were made from. One that has moved on to another revision stays. */
export async function addVersions(
  db: Database,
  rows: DocumentRow[],
  receipt: ReceiptRow | undefined,
  endsDraft?: { author: string; revision: string },
): Promise<void> {
  if (endsDraft)
    await db
      .deleteFrom('drafts')
      .where((row) => row.and(endsDraft))
      .execute();
  await inChunks(rows, (chunk) => db.insertInto('documents').values(chunk).execute());
  await appendAllToSiteChain(
    db,
    rows.map(({ kind, name, version, createdAt: at, author: actor, text, document }) => {
      return {
        at,
        actor,
        type: 'version',
        kind,
        name,
        version,
        textHash: sha256(text),
        documentHash: sha256(document),
      };
    }),
  );
  if (receipt) await keepReceipt(db, receipt);
}

export async function sweepExpired(db: Database, at: string): Promise<void> {
  const displays = db.selectFrom('accounts').select('name').where('display', '=', 1);
  await db.deleteFrom('sessions').where('expiresAt', '<=', at).where('account', 'not in', displays).execute();
  await db.deleteFrom('receipts').where('expiresAt', '<=', at).execute();
}
