/** The protocol's answers as OpenAPI describes them. The compiler checks that each of the protocol's types fits its schema. */
import { z } from 'zod';
import { GAP_VERDICTS, MODES, PHASE_STATES, SCALAR_TYPES } from '../../engine/documents/model.ts';
import { ROLES, type Page } from '../protocol/index.ts';
import type * as Protocol from '../protocol/index.ts';

/** A schema may leave fields out, but what it names must be there, with that type. */
export function describing<Answer>(): <Described>(
  schema: z.ZodType<Described> & (Answer extends Described ? unknown : never),
) => z.ZodType {
  return (schema) => schema;
}

const text = z.string();
const time = z.iso.datetime();
export const scalar = z.union([z.boolean(), z.number(), text]);
const state = z.enum(PHASE_STATES);
const ofBatch = { batch: text.nullable(), lotId: text.nullable(), path: text.nullable() };
export const ofPhase = { phase: text, template: text, plantUnit: text, ...ofBatch };

export const signature = z.object({ user: text, fullName: text, at: time, meaning: text, hash: text });

export function page(item: z.ZodType): z.ZodType<Page<unknown>> {
  return z.object({ items: z.array(item), next: text.nullable() });
}

const problems = z.array(
  z.object({
    code: text,
    severity: z.enum(['error', 'warning']),
    message: text,
    file: text,
    line: z.int(),
    column: z.int(),
    document: text.nullable(),
  }),
);

export const problem = describing<Protocol.ProblemDocument>()(
  z.object({
    type: text,
    title: text,
    status: z.int(),
    detail: text,
    code: text,
    problems: problems.optional(),
    details: z.array(text).optional(),
  }),
);

export const identity = describing<Protocol.Identity>()(z.object({ user: text, fullName: text, role: z.enum(ROLES) }));
export const setupStatus = describing<Protocol.SetupStatus>()(z.object({ needed: z.boolean(), demo: z.boolean() }));

const version = z.object({
  kind: text,
  name: text,
  version: z.int(),
  description: text,
  author: text,
  createdAt: time,
});
export const documentSummary = describing<Protocol.DocumentSummary>()(version);
export const documentVersion = describing<Protocol.DocumentVersion>()(version.extend({ text, document: z.unknown() }));
export const savedDocuments = describing<Protocol.SavedDocuments>()(z.object({ items: z.array(version), problems }));

const draftFields = z.object({ kind: text, name: text, author: text, base: z.int(), revision: text, savedAt: time });
export const draftSummary = describing<Protocol.DraftSummary>()(draftFields);
export const draft = describing<Protocol.Draft>()(draftFields.extend({ text }));
export const documentActivity = describing<Protocol.DocumentActivity>()(
  z.object({ version: z.int(), drafts: z.array(draftFields) }),
);

export const tags = z.array(
  z.object({
    path: text,
    address: text,
    type: z.enum(SCALAR_TYPES),
    unit: text.optional(),
    value: scalar.nullable(),
    reason: text.optional(),
  }),
);
const summary = z.object({
  id: text,
  template: text,
  templateVersion: z.int(),
  unit: text,
  createdAt: time,
  createdBy: text,
  state,
  message: text,
});
const gap = z.object({
  from: time,
  to: time,
  seconds: z.number().nullable(),
  verdict: z.enum(GAP_VERDICTS),
  steps: z.array(text),
});

const run = summary.extend({ kind: z.enum(['phase', 'batch']), lotId: text.nullable() });
const values = z.record(text, scalar);
const status = z.object({
  state,
  mode: z.enum(MODES),
  message: text,
  controlGap: gap.nullable(),
  engineStalledSince: time.nullable(),
  parameters: values,
  outputs: values,
  refusals: z.record(text, text.nullable()),
});

const phaseFields = summary.extend({ unitVersion: z.int(), ...ofBatch });
export const phaseSummary = describing<Protocol.PhaseSummary>()(phaseFields);
export const phase = describing<Protocol.PhaseView>()(
  phaseFields.extend({
    tags,
    status: status.extend({
      sfcStatus: z.object({
        activeSteps: z.array(z.object({ name: text, elapsedSeconds: z.number(), actionDone: z.boolean() })),
        completedSteps: z.array(text),
      }),
    }),
    explanation: z.array(
      z.object({ step: text, guards: z.array(z.object({ to: text, condition: text, holds: z.boolean().nullable() })) }),
    ),
  }),
);

const progress = { phasesDone: z.int(), phases: z.int(), units: z.array(text) };
export const batchFields = summary
  .pick({ id: true, createdAt: true, createdBy: true, state: true, message: true })
  .extend({
    recipe: text,
    recipeVersion: z.int(),
    lotId: text,
    jobOrderId: text.nullable(),
    scope: text.nullable(),
    unit: text.nullable(),
    progress: z.object({ path: text.nullable(), ...progress, queued: z.boolean() }).nullable(),
  });
const element = z.object({
  name: text,
  path: text,
  level: text,
  template: text.nullable(),
  state,
  unit: text.nullable(),
  parameters: values,
  outputs: values,
  children: z.array(z.unknown()).describe('Elements like this one'),
});
export const batchSummary = describing<Protocol.BatchSummary>()(batchFields);
export const batch = describing<Protocol.BatchView>()(
  batchFields.extend({
    status: status.extend({ children: z.array(element), current: text.nullable(), ...progress }),
    pins: z.array(version.pick({ kind: true, name: true, version: true })),
    waits: z.array(z.object({ unit: text, why: z.enum(['held', 'promised', 'deadlock']), run })),
  }),
);

export const unit = describing<Protocol.UnitView>()(
  z.object({
    name: text,
    class: text,
    description: text,
    simulated: z.boolean(),
    link: z
      .object({
        endpoint: text,
        edge: text.nullable(),
        problem: text.nullable(),
        armed: z.enum(['holdingChart', 'safeStateChart']).nullable(),
      })
      .optional(),
    roles: z.record(text, text),
    tags,
    fault: text.nullable(),
    owner: run.nullable(),
    queue: z.array(run),
  }),
);

export const journalFields = z.object({ seq: z.int(), at: time, type: text, text, path: text.optional(), hash: text });
export const journalItem = describing<Protocol.JournalItem>()(journalFields);

export const prompt = describing<Protocol.PromptItem>()(
  z.object({
    id: text,
    ...ofPhase,
    text,
    step: text,
    askedAt: time,
    form: z.enum(['acknowledge', 'text', 'choice', 'value']),
    options: z.array(text).optional(),
    min: z.number().optional(),
    max: z.number().optional(),
    unit: text.optional(),
    needsCountersign: z.boolean(),
  }),
);

export const awaited = describing<Protocol.AwaitedItem>()(
  z.object({
    ...ofPhase,
    name: text,
    min: z.number(),
    max: z.number(),
    unit: text.optional(),
    step: text,
    askedAt: time,
  }),
);

export const gapFields = gap.extend({ id: text, ...ofPhase, state });
