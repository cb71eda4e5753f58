/** The acts that a supervisor signs: what each pins and means, and its way to the store. */
import type { Signature } from '../../engine/phase/io.ts';
import { Failure } from '../failure.ts';
import { splitPhaseId, type Ruling } from '../protocol/index.ts';
import type { Site } from '../site.ts';
import type { ReviewAct, ReviewSubject } from '../store/review-schema.ts';
import { findGap } from './gaps.ts';
import { objectionsTo } from './objections.ts';
import { reviewOf } from './reviews.ts';

export interface Signing {
  site: Pick<Site, 'store' | 'host'>;
  comment: string;
  sign(meaning: string, subject: object): Promise<Signature>;
}

const MEANINGS: Record<Ruling, string> = {
  accept: 'Accepted the control gap',
  investigate: 'Put the control gap under investigation',
  reject: 'Rejected the control gap',
};

const OBJECTIONS_TOLD = 10;

function refuseOn(objections: string[]): void {
  if (objections.length > 0) throw new Failure('review-refuses', objections.slice(0, OBJECTIONS_TOLD).join(' '));
}

async function perform(signing: Signing, meaning: string, act: ReviewAct): Promise<void> {
  const { store, host } = signing.site;
  refuseOn(await objectionsTo(store.reads, act));
  const signature = await signing.sign(meaning, act.subject);
  refuseOn(await host.keepReviewAct({ ...act, signature }));
}

async function subjectOf({ site, comment }: Signing, batch: string): Promise<ReviewSubject> {
  const { lotId, journalSeq, journalHead } = await reviewOf(site.store.reads, batch);
  return { run: batch, lotId, journalSeq, journalHead, comment };
}

export async function ruleOnGap(signing: Signing, gap: string, ruling: Ruling): Promise<void> {
  const { site, comment } = signing;
  const { phase, lotId, seq } = await findGap(site.store.reads, gap);
  const { run } = splitPhaseId(phase);
  const { hash } = await site.store.reads
    .selectFrom('journal')
    .select('hash')
    .where((row) => row.and({ runId: run, seq }))
    .executeTakeFirstOrThrow();
  const subject = { run, lotId, journalSeq: seq, journalHead: hash, comment, gap, ruling };
  return perform(signing, MEANINGS[ruling], { type: 'gap-ruled', subject });
}

export async function signOff(signing: Signing, batch: string, seqs: number[]): Promise<void> {
  const exceptions = [...new Set(seqs)];
  const subject = { ...(await subjectOf(signing, batch)), exceptions };
  const meaning = exceptions.length === 1 ? 'Reviewed the exception' : `Reviewed ${exceptions.length} exceptions`;
  return perform(signing, meaning, { type: 'exceptions-signed-off', subject });
}

/** `readHead` is the journal head that the signer had before them. */
export async function releaseLot(signing: Signing, batch: string, readHead?: string): Promise<void> {
  const pinned = await subjectOf(signing, batch);
  const subject = { ...pinned, journalHead: readHead ?? pinned.journalHead, disposition: 'Released' } as const;
  return perform(signing, 'Released the lot', { type: 'lot-released', subject });
}

export async function rejectLot(signing: Signing, batch: string): Promise<void> {
  const subject = { ...(await subjectOf(signing, batch)), disposition: 'Rejected' } as const;
  return perform(signing, 'Rejected the lot', { type: 'lot-rejected', subject });
}
