import { JOB_STATUS, moveJob } from '../../engine/jobs/index.ts';
import type { Disposition } from '../protocol/index.ts';
import { actsOn, decisionIn, rowsOf } from '../review/acts.ts';
import { objectionsTo } from '../review/objections.ts';
import { appendToSiteChain } from './chain.ts';
import { inChunks } from './chunks.ts';
import { JobLedger } from './job-ledger.ts';
import { keepReceipt } from './receipts.ts';
import type { ReviewFact } from './review-schema.ts';
import type { Database, ReceiptRow } from './schema.ts';
import type { Act } from './site-writes.ts';

/** Gives the scope, if the batch has a job whose response this changes. */
async function tellJob(db: Database, batch: string, disposition: Disposition, { at, actor }: Act): Promise<string[]> {
  const before = await db.selectFrom('jobResponses').selectAll().where('batch', '=', batch).executeTakeFirst();
  if (!before || before.disposition === disposition) return [];
  const ledger = new JobLedger(db, at);
  const closing = disposition === 'Released' && moveJob(before.state, 'Closed').status === JOB_STATUS.Success;
  const response = { ...before, disposition, state: closing ? 'Closed' : before.state } as const;
  const order = await ledger.order(before.jobOrderId);
  // The response outlives an order that was cleared.
  if (order?.scope !== before.scope) await ledger.keepResponse(response);
  else {
    const step = { kind: 'progress', cause: 'review', actor, state: response.state, announced: false } as const;
    await ledger.record(order, step, response);
  }
  await ledger.close();
  return [before.scope];
}

/**
 * With objections, nothing was written. `scopes` are those whose jobs have changed. In a cluster it gives null, and writes
 * nothing, if the run is no longer the `node`'s, since its next owner would take commands as if there were no such act.
 */
export async function keepReviewAct(
  db: Database,
  fact: ReviewFact,
  { node, receipt }: { node?: string; receipt?: ReceiptRow } = {},
): Promise<{ objections: string[]; scopes: string[] } | null> {
  const { run } = fact.subject;
  const row = await db.selectFrom('runs').select('owner').where('id', '=', run).executeTakeFirst();
  if (node && row && row.owner !== node) return null;
  const objections = await objectionsTo(db, fact);
  if (objections.length > 0) return { objections, scopes: [] };
  if (receipt) await keepReceipt(db, receipt);
  const act = { at: fact.signature.at, actor: fact.signature.user };
  const siteSeq = await appendToSiteChain(db, { ...act, ...fact });
  await inChunks(rowsOf(fact, siteSeq), (rows) => db.insertInto('reviewActs').values(rows).execute());
  const { disposition } = decisionIn(await actsOn(db, [run]));
  return { objections, scopes: await tellJob(db, run, disposition, act) };
}
