/** The signed acts of review on a run, and what they add up to. */
import { Failure } from '../failure.ts';
import type { Disposition, SignedComment } from '../protocol/index.ts';
import { readable } from '../records/journal-items.ts';
import type { ReviewAct, ReviewActRow, ReviewFact } from '../store/review-schema.ts';
import type { Database } from '../store/schema.ts';

const WHOLE_LOT = 0;

export type SignedAct = Omit<ReviewActRow, 'siteSeq'> & { signed: SignedComment };

/** The rows that find the site chain's entry `siteSeq`. */
export function rowsOf(act: ReviewAct, siteSeq: number): ReviewActRow[] {
  const at = { runId: act.subject.run, siteSeq };
  if (act.type === 'gap-ruled') return [{ ...at, seq: act.subject.journalSeq, kind: act.subject.ruling }];
  if (act.type === 'exceptions-signed-off')
    return act.subject.exceptions.map((seq) => ({ ...at, seq, kind: 'sign-off' }));
  return [{ ...at, seq: WHOLE_LOT, kind: act.type === 'lot-released' ? 'release' : 'reject' }];
}

/** To pass over one that cannot be read could undo a rejection. */
function factIn(siteSeq: number, entry: string): ReviewFact {
  const fact = readable<ReviewFact & { at: string }>(entry);
  if (fact) return fact;
  throw new Failure('internal', `The site chain is broken: entry ${siteSeq}, a signed act of review, cannot be read`);
}

/** Oldest first. */
export async function actsOn(db: Database, runs: string[]): Promise<SignedAct[]> {
  if (runs.length === 0) return [];
  const acts = db.selectFrom('reviewActs').where('runId', 'in', runs);
  const rows = await acts.selectAll().orderBy('siteSeq').orderBy('seq').execute();
  // Apart from the rows, since one entry can sign off thousands.
  const entries = await db.selectFrom('siteChain').selectAll().where('seq', 'in', acts.select('siteSeq')).execute();
  const facts = new Map(entries.map(({ seq, entry }) => [seq, factIn(seq, entry)]));
  return rows.flatMap(({ siteSeq, ...row }) => {
    const fact = facts.get(siteSeq);
    return fact ? { ...row, signed: { comment: fact.subject.comment, signature: fact.signature } } : [];
  });
}

export function decisionIn(acts: SignedAct[]): { disposition: Disposition; decision: SignedComment | null } {
  const act = acts.find(({ kind }) => kind === 'release' || kind === 'reject');
  if (!act) return { disposition: 'Pending', decision: null };
  return { disposition: act.kind === 'release' ? 'Released' : 'Rejected', decision: act.signed };
}
