import { appendToSiteChain } from './chain.ts';
import type { DecisionFact } from './change-schema.ts';
import { keepReceipt } from './receipts.ts';
import type { Database, ReceiptRow } from './schema.ts';
import type { Act } from './site-writes.ts';

export async function decideVersion(
  db: Database,
  entry: Act & DecisionFact,
  receipt: ReceiptRow | undefined,
): Promise<void> {
  const { kind, name, version, status } = entry.subject;
  const siteSeq = await appendToSiteChain(db, entry);
  await db.insertInto('versionDecisions').values({ siteSeq, kind, name, version, status }).execute();
  if (receipt) await keepReceipt(db, receipt);
}
