/** The protocol's answers as OpenAPI describes them. The compiler checks that each of the protocol's types fits its schema. */
import { z } from 'zod';
import { ALARM_KINDS, GAP_VERDICTS, MODES, PHASE_STATES, SCALAR_TYPES } from '../../engine/documents/model.ts';
import { ROLES, type Page } from '../protocol/index.ts';
import type * as Protocol from '../protocol/index.ts';

/** A schema may leave fields out, but what it names must be there, with that type. */
function describing<Answer>(): <Described>(
  schema: z.ZodType<Described> & (Answer extends Described ? unknown : never),
) => z.ZodType {
  return (schema) => schema;
}

const text = z.string();
const time = z.iso.datetime();
const scalar = z.union([z.boolean(), z.number(), text]);
const state = z.enum(PHASE_STATES);
const ofPhase = { phase: text, template: text, plantUnit: text };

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

const tags = z.array(
  z.object({ path: text, type: z.enum(SCALAR_TYPES), unit: text.optional(), value: scalar.nullable() }),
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

export const phaseSummary = describing<Protocol.PhaseSummary>()(summary);
export const phase = describing<Protocol.PhaseView>()(
  summary.extend({
    tags,
    status: z.object({
      state,
      mode: z.enum(MODES),
      message: text,
      sfcStatus: z.object({
        activeSteps: z.array(z.object({ name: text, elapsedSeconds: z.number(), actionDone: z.boolean() })),
        completedSteps: z.array(text),
      }),
      controlGap: gap.nullable(),
      engineStalledSince: time.nullable(),
      parameters: z.record(text, scalar),
      outputs: z.record(text, scalar),
      refusals: z.record(text, text.nullable()),
    }),
  }),
);

export const unit = describing<Protocol.UnitView>()(
  z.object({
    name: text,
    class: text,
    description: text,
    simulated: z.boolean(),
    roles: z.record(text, text),
    tags,
    fault: text.nullable(),
    owner: summary.nullable(),
  }),
);

export const journalItem = describing<Protocol.JournalItem>()(
  z.object({ seq: z.int(), at: time, type: text, text, hash: text }),
);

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

export const alarm = describing<Protocol.AlarmItem>()(
  z.object({
    id: text,
    ...ofPhase,
    kind: z.enum(ALARM_KINDS),
    priority: z.enum(['high', 'medium', 'low']),
    text,
    raisedAt: time,
    clearedAt: time.nullable(),
    acknowledgedAt: time.nullable(),
    acknowledgedBy: text.nullable(),
  }),
);

export const controlGap = describing<Protocol.ControlGapItem>()(gap.extend({ id: text, ...ofPhase, state }));
