/** The table of review against the site chain, and what each act pinned against the journals. */
import { LIMITS } from '../../engine/limits.ts';
import type { ReviewActRow, ReviewFact } from '../store/review-schema.ts';
import type { Database } from '../store/schema.ts';
import { rowsOf } from './acts.ts';

const TYPES: readonly ReviewFact['type'][] = ['gap-ruled', 'exceptions-signed-off', 'lot-released', 'lot-rejected'];

function keyOf({ runId, seq, siteSeq, kind }: ReviewActRow): string {
  return JSON.stringify([runId, seq, siteSeq, kind]);
}

/** Undefined for an entry of another kind, and for one too damaged to read, whose rows are then found to have none. */
function actIn(entry: string, siteSeq: number): { fact: ReviewFact; rows: ReviewActRow[] } | undefined {
  try {
    const fact = JSON.parse(entry) as ReviewFact;
    return TYPES.includes(fact.type) ? { fact, rows: rowsOf(fact, siteSeq) } : undefined;
  } catch {
    return undefined;
  }
}

/** A signature covers the subject alone, so a rejection's must not pass under the type of a release. */
function saysWhatWasSigned({ type, subject }: ReviewFact): boolean {
  if (type === 'lot-released') return subject.disposition === 'Released';
  return type !== 'lot-rejected' || subject.disposition === 'Rejected';
}

async function* entriesOfReview(db: Database): AsyncGenerator<{ seq: number; entry: string }> {
  for (let after: number | undefined = 0; after !== undefined;) {
    const rows: { seq: number; entry: string }[] = await db
      .selectFrom('siteChain')
      .select(['seq', 'entry'])
      .where('seq', '>', after)
      .where((row) => row.or(TYPES.map((type) => row('entry', 'like', `%"type":"${type}"%`))))
      .orderBy('seq')
      .limit(LIMITS.itemsPerPage)
      .execute();
    yield* rows;
    after = rows.at(-1)?.seq;
  }
}

/** One sentence for each finding. The chain's own hashes and signatures are `verifyChains`' to check. */
export async function checkReviews(db: Database): Promise<string[]> {
  const findings: string[] = [];
  const stored = await db.selectFrom('reviewActs').selectAll().execute();
  const unexplained = new Map(stored.map((row) => [keyOf(row), row]));
  for await (const { seq, entry } of entriesOfReview(db)) {
    const act = actIn(entry, seq);
    if (!act) continue;
    const { run, journalSeq, journalHead } = act.fact.subject;
    const place = `Site chain, entry ${seq} (${act.fact.type})`;
    if (!saysWhatWasSigned(act.fact)) findings.push(`${place}: its signature was given for something else`);
    // Read afresh, since an act may have been signed while this check runs.
    const rows = await db
      .selectFrom('reviewActs')
      .selectAll()
      .where('runId', '=', run)
      .where('siteSeq', '=', seq)
      .execute();
    const found = new Set(rows.map(keyOf));
    if (!act.rows.every((row) => found.has(keyOf(row)))) findings.push(`${place}: the review of ${run} lacks it`);
    for (const row of act.rows) unexplained.delete(keyOf(row));
    const pinned = await db
      .selectFrom('journal')
      .select('hash')
      .where((row) => row.and({ runId: run, seq: journalSeq }))
      .executeTakeFirst();
    if (pinned?.hash !== journalHead)
      findings.push(`${place}: the journal of ${run} up to entry ${journalSeq} is not what was signed`);
  }
  for (const { runId, kind, siteSeq } of unexplained.values())
    findings.push(`The review of ${runId} has an act (${kind}) that entry ${siteSeq} of the site chain does not sign`);
  return findings;
}
