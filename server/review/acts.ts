/** The signed acts of review on a run, and what they add up to. */
import { Failure } from '../failure.ts';
import type { Disposition, SignedComment } from '../protocol/index.ts';
import { readable } from '../records/journal-items.ts';
import type { ReviewAct, ReviewActRow, ReviewFact } from '../store/review-schema.ts';
import type { Database } from '../store/schema.ts';

const WHOLE_LOT = 0;

/** One whose entry cannot be read still counts, since to pass over it could undo a rejection. */
export type SignedAct = ReviewActRow & { signed: SignedComment | null };

/** The rows that find the site chain's entry `siteSeq`. */
export function rowsOf(act: ReviewAct, siteSeq: number): ReviewActRow[] {
  const at = { runId: act.subject.run, siteSeq };
  if (act.type === 'gap-ruled') return [{ ...at, seq: act.subject.journalSeq, kind: act.subject.ruling }];
  if (act.type === 'exceptions-signed-off')
    return act.subject.exceptions.map((seq) => ({ ...at, seq, kind: 'sign-off' }));
  return [{ ...at, seq: WHOLE_LOT, kind: act.type === 'lot-released' ? 'release' : 'reject' }];
}

function signedIn(entry: string): SignedComment | null {
  const { subject, signature } = readable<Partial<ReviewFact> & { at: string }>(entry) ?? {};
  return typeof subject?.comment === 'string' && signature ? { comment: subject.comment, signature } : null;
}

/** Names the first act that cannot be read, if there is one. */
export function damageIn(acts: SignedAct[]): { damage?: string } {
  const seq = acts.find(({ signed }) => !signed)?.siteSeq;
  if (seq === undefined) return {};
  return { damage: `The site chain is broken: entry ${seq}, a signed act of review, cannot be read.` };
}

/** Only a list shows what is damaged. Nothing is signed or printed on it. */
export function intact<Item extends { damage?: string }>(item: Item): Item {
  if (item.damage !== undefined) throw new Failure('internal', item.damage);
  return item;
}

/** Oldest first. */
export async function actsOn(db: Database, runs: string[]): Promise<SignedAct[]> {
  if (runs.length === 0) return [];
  const acts = db.selectFrom('reviewActs').where('runId', 'in', runs);
  const rows = await acts.selectAll().orderBy('siteSeq').orderBy('seq').execute();
  // Apart from the rows, since one entry can sign off thousands.
  const entries = await db.selectFrom('siteChain').selectAll().where('seq', 'in', acts.select('siteSeq')).execute();
  const signed = new Map(entries.map(({ seq, entry }) => [seq, signedIn(entry)]));
  return rows.map((row) => ({ ...row, signed: signed.get(row.siteSeq) ?? null }));
}

export function decisionIn(acts: SignedAct[]): { disposition: Disposition; decision: SignedComment | null } {
  const act = acts.find(({ kind }) => kind === 'release' || kind === 'reject');
  if (!act) return { disposition: 'Pending', decision: null };
  return { disposition: act.kind === 'release' ? 'Released' : 'Rejected', decision: act.signed };
}
