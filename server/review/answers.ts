/** Review's answers as OpenAPI describes them. */
import { z } from 'zod';
import { PHASE_STATES } from '../../engine/documents/model.ts';
import { batchFields, describing, gapFields, journalFields, signature, tags } from '../api/answers.ts';
import { DISPOSITIONS, EXCEPTION_KINDS, RULINGS } from '../protocol/index.ts';
import type * as Protocol from '../protocol/index.ts';

const text = z.string();
const time = z.iso.datetime();
const signed = z.object({ comment: text, signature });
const followed = z.array(journalFields);

const gap = gapFields.extend({
  seq: z.int(),
  open: z.boolean(),
  rulings: z.array(signed.extend({ ruling: z.enum(RULINGS) })),
  damage: text.optional(),
  demo: z.boolean(),
});
export const ruledGap = describing<Protocol.RuledGap>()(gap);
export const gapEvidence = describing<Protocol.GapEvidence>()(gap.extend({ followed, tags }));

const summary = batchFields.omit({ progress: true }).extend({
  demo: z.boolean(),
  endState: z.enum(PHASE_STATES).nullable(),
  endedAt: time.nullable(),
  disposition: z.enum(DISPOSITIONS),
  decision: signed.nullable(),
  exceptionCount: z.int(),
  openCount: z.int(),
  obstacles: z.array(text),
  damage: text.optional(),
});
const exception = z.object({
  seq: z.int(),
  at: time,
  kind: z.enum(EXCEPTION_KINDS),
  text,
  path: text.nullable(),
  actor: text.nullable(),
  followed,
  gap: gap.nullable(),
  signOff: signed.nullable(),
});
export const reviewSummary = describing<Protocol.ReviewSummary>()(summary);
export const batchReview = describing<Protocol.BatchReview>()(
  summary.extend({ exceptions: z.array(exception), journalSeq: z.int(), journalHead: text }),
);
