/** Rulings on control gaps, review by exception, and the decision on a lot. */
import { z } from 'zod';
import type { Principal } from '../../accounts/authenticator.ts';
import { phaseTarget } from '../../host/targets.ts';
import { DISPOSITIONS, RULINGS, type Credentials, type GapEvidence } from '../../protocol/index.ts';
import { batchReview, gapEvidence, reviewSummary, ruledGap } from '../../review/answers.ts';
import { findGap, listRuledGaps, whatFollowed } from '../../review/gaps.ts';
import { listReviews, reviewOf } from '../../review/reviews.ts';
import { rejectLot, releaseLot, ruleOnGap, signOff, type Signing } from '../../review/signing.ts';
import type { Site } from '../../site.ts';
import { page } from '../answers.ts';
import { anyCase, byId, credentials, id, limit, lotId, name, optional, paging, text } from '../fields.ts';
import type { Reply } from '../problems.ts';
import { ok, route, type Call, type Route } from '../route.ts';
import { sign } from './submit.ts';

const READ = { method: 'get', permission: 'read' } as const;
const SIGNED = { method: 'post', permission: 'review', params: byId } as const;

const signature = optional(credentials);
const remark = z.string().trim().pipe(text);
const comment = z.string().trim().min(1, 'must say why').pipe(text);

type SignedCall = Call<{ id: string }, unknown, { comment?: string; signature?: Credentials }, Principal>;

function signingOf(call: SignedCall): Signing {
  const { site, body } = call;
  return { site, comment: body.comment ?? '', sign: (meaning, subject) => sign(call, meaning, subject, 'review') };
}

async function evidenceOn({ store, host }: Site, gapId: string): Promise<GapEvidence> {
  const gap = await findGap(store.reads, gapId);
  const { tags } = await host.view(phaseTarget(gap.phase));
  return { ...gap, followed: await whatFollowed(store.reads, gap), tags };
}

async function replyWithReview({ site, params }: Pick<SignedCall, 'site' | 'params'>): Promise<Reply> {
  return ok(await reviewOf(site.store.reads, params.id));
}

export const REVIEW_ROUTES: Route[] = [
  route(
    {
      ...READ,
      path: '/control-gaps',
      summary: 'Control gaps with their rulings, newest first',
      query: z.object({
        phase: id.optional(),
        batch: id.optional(),
        open: z.stringbool().optional(),
        after: name.optional(),
        limit,
      }),
      answer: page(ruledGap),
    },
    async ({ site, query }) => ok(await listRuledGaps(site.store.reads, query)),
  ),
  route(
    {
      ...READ,
      path: '/control-gaps/{id}',
      summary: 'The evidence on a control gap',
      params: byId,
      answer: gapEvidence,
    },
    async ({ site, params }) => ok(await evidenceOn(site, params.id)),
  ),
  route(
    {
      ...SIGNED,
      path: '/control-gaps/{id}/rulings',
      summary: 'Rule on a control gap',
      body: z.strictObject({ ruling: anyCase(RULINGS), comment, signature }),
      answer: gapEvidence,
    },
    async (call) => {
      await ruleOnGap(signingOf(call), call.params.id, call.body.ruling);
      return ok(await evidenceOn(call.site, call.params.id));
    },
  ),
  route(
    {
      ...READ,
      path: '/reviews',
      summary: 'The batches that have been started, with where their review stands, newest first',
      query: paging.extend({
        disposition: anyCase(DISPOSITIONS).optional(),
        lotId: lotId.optional(),
        search: name.optional(),
      }),
      answer: page(reviewSummary),
    },
    async ({ site, query }) => ok(await listReviews(site.store.reads, query)),
  ),
  route(
    {
      ...READ,
      path: '/batches/{id}/review',
      summary: "A batch's exceptions, and the decision on its lot",
      params: byId,
      answer: batchReview,
    },
    replyWithReview,
  ),
  route(
    {
      ...SIGNED,
      path: '/batches/{id}/sign-offs',
      summary: 'Sign off exceptions, all of them or none',
      body: z.strictObject({ exceptions: z.array(z.int()).min(1, 'must name an exception'), comment, signature }),
      answer: batchReview,
    },
    async (call) => {
      await signOff(signingOf(call), call.params.id, call.body.exceptions);
      return replyWithReview(call);
    },
  ),
  route(
    {
      ...SIGNED,
      path: '/batches/{id}/release',
      summary: 'Release the lot, which closes its job',
      body: z.strictObject({ comment: optional(remark), journalHead: optional(name), signature }),
      answer: batchReview,
    },
    async (call) => {
      await releaseLot(signingOf(call), call.params.id, call.body.journalHead);
      return replyWithReview(call);
    },
  ),
  route(
    {
      ...SIGNED,
      path: '/batches/{id}/reject',
      summary: 'Reject the lot',
      body: z.strictObject({ comment, signature }),
      answer: batchReview,
    },
    async (call) => {
      await rejectLot(signingOf(call), call.params.id);
      return replyWithReview(call);
    },
  ),
];
