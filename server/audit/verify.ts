import { checkApprovals } from '../change/check.ts';
import { messageOf } from '../failure.ts';
import { verifyChains, verifyRunChain, type Verification } from '../records/verify.ts';
import { checkReviews } from '../review/check.ts';
import type { Database } from '../store/schema.ts';
import { checkGaps, checkSiteLength } from './copies.ts';
import { checkRunSignatures, checkSiteSignatures } from './signatures.ts';

const CHECKS = {
  'length of the site chain': checkSiteLength,
  'control gaps': checkGaps,
  'signatures in the journals': checkRunSignatures,
  'signatures in the site chain': checkSiteSignatures,
  reviews: checkReviews,
  approvals: checkApprovals,
};

/** All that can be checked: the chains, the signatures in them, and the tables that point into them. */
export async function verifySite(db: Database, anchor?: string): Promise<Verification> {
  const result = await verifyChains(db, anchor);
  for (const [what, check] of Object.entries(CHECKS)) {
    // An entry that was tampered with may have any shape, and must not hide what else was found.
    const faults = await check(db).catch((error: unknown) => [`The ${what} cannot be read: ${messageOf(error)}`]);
    result.faults = result.faults.concat(faults);
  }
  return result;
}

/** The faults of one run, found without reading another's journal. */
export async function verifyRun(db: Database, id: string): Promise<string[]> {
  return [...(await verifyRunChain(db, id)), ...(await checkRunSignatures(db, id))];
}
