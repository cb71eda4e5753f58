/** Why an act of review cannot be done. Asked before a password is checked, and again in the act's own transaction. */
import type { BatchReview } from '../protocol/index.ts';
import type { ReviewAct } from '../store/review-schema.ts';
import type { Database } from '../store/schema.ts';
import { findGap } from './gaps.ts';
import { reviewOf } from './reviews.ts';

export const RECORD_HAS_GROWN = 'The record has grown since it was read. Read it again.';

function toSignOff({ exceptions }: BatchReview, asked: number[]): string[] {
  const bySeq = new Map(exceptions.map((exception) => [exception.seq, exception]));
  return asked.flatMap((seq) => {
    const exception = bySeq.get(seq);
    if (!exception) return `The batch has no exception ${seq}.`;
    if (exception.kind === 'control-gap') return `Exception ${seq} is a control gap, which takes a ruling.`;
    const { signOff } = exception;
    return signOff ? `${signOff.signature.fullName} has signed off exception ${seq} already.` : [];
  });
}

/** In sentences. Empty when there is none. */
export async function objectionsTo(db: Database, { type, subject }: ReviewAct): Promise<string[]> {
  if (type === 'gap-ruled') {
    const last = (await findGap(db, subject.gap)).rulings.at(-1);
    if (!last || last.ruling === 'investigate') return [];
    return [`${last.signature.fullName} has ${last.ruling}ed this control gap, and that is final.`];
  }
  const review = await reviewOf(db, subject.run);
  if (type === 'exceptions-signed-off') return toSignOff(review, subject.exceptions);
  if (type === 'lot-rejected') return review.disposition === 'Pending' ? [] : review.obstacles;
  if (review.obstacles.length > 0) return review.obstacles;
  return review.journalHead === subject.journalHead ? [] : [RECORD_HAS_GROWN];
}
