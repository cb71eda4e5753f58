/** The answers below `/jobs` as OpenAPI describes them. */
import { z } from 'zod';
import { JOB_STATES, type JobResponse } from '../../engine/jobs/index.ts';
import type * as Protocol from '../protocol/index.ts';
import { describing } from './answers.ts';

const text = z.string();
const time = z.iso.datetime();
const state = z.enum(JOB_STATES);
const parameters = z.array(z.object({ id: text, value: z.unknown().describe('An OPC UA Variant') })).optional();

export const receipt = z.object({ id: text, scope: text });

const summaryFields = receipt.extend({
  state,
  workMaster: text.nullable(),
  priority: z.int().nullable(),
  storedAt: time,
  storedBy: text,
  batch: text.nullable(),
  waiting: text.nullable(),
  batchEndState: text.nullable(),
});
const responseFields = z.object({
  id: text,
  jobOrderId: text,
  state,
  startTime: time.optional(),
  endTime: time.optional(),
  data: parameters,
});

export const summary = describing<Protocol.JobSummary>()(summaryFields);
export const response = describing<JobResponse>()(responseFields);
export const view = describing<Protocol.JobView>()(
  summaryFields.extend({
    order: z.object({ id: text, startTime: time.optional(), parameters }),
    response: responseFields,
    hasResult: z.boolean(),
    refusals: z.record(text, text.nullable()),
  }),
);

export const refusal = describing<Protocol.JobRefusalItem>()(
  z.object({
    at: time,
    scope: text,
    operation: text,
    jobOrderId: text.nullable(),
    actor: text,
    status: text,
    reason: text,
    comment: text.nullable(),
  }),
);

export const scope = describing<Protocol.JobScope>()(z.object({ scope: text, orders: z.int() }));
export const station = describing<Protocol.StationView>()(
  z.object({
    scope: text,
    limit: z.int().nullable(),
    entries: z.array(
      z.object({
        kind: text,
        id: text,
        description: text,
        recipe: z.object({ name: text, version: z.int().nullable() }).nullable(),
        parameters,
      }),
    ),
  }),
);

export const publisher = describing<Protocol.PublisherStatus>()(
  z.object({
    running: z.boolean(),
    broker: text.nullable(),
    connected: z.boolean(),
    problem: text.nullable(),
    lease: z.object({ holder: text, expiresAt: time }).nullable(),
    scopes: z.array(
      z.object({
        scope: text,
        sequence: z.int(),
        lag: z.int(),
        publishedAt: time.nullable(),
        problem: text.nullable(),
      }),
    ),
  }),
);
