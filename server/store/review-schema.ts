/** What supervisors have signed about gaps and lots. The site chain holds it, and the table only finds it. */
import type { Signature } from '../../engine/phase/io.ts';
import type { Ruling } from '../protocol/index.ts';

/** Names the run and pins its journal as far as the signer saw it, so that the signature fits no other record. */
export interface ReviewSubject {
  run: string;
  lotId: string | null;
  journalSeq: number;
  journalHead: string;
  comment: string;
}

/** A ruling pins the journal up to the gap's own entry. */
export type ReviewAct =
  | { type: 'gap-ruled'; subject: ReviewSubject & { gap: string; ruling: Ruling } }
  | { type: 'exceptions-signed-off'; subject: ReviewSubject & { exceptions: number[] } }
  | { type: 'lot-released'; subject: ReviewSubject & { disposition: 'Released' } }
  | { type: 'lot-rejected'; subject: ReviewSubject & { disposition: 'Rejected' } };

export type ReviewFact = ReviewAct & { signature: Signature };

export interface ReviewActRow {
  runId: string;
  /** The journal entry of the gap or exception; 0 for the lot as a whole. */
  seq: number;
  siteSeq: number;
  /** `reject`, of a gap or of the whole, rejects the lot. */
  kind: Ruling | 'sign-off' | 'release';
}

export interface ReviewSchema {
  reviewActs: ReviewActRow;
}
