/** Job orders for the pages. They go through the same processor as an MES's, and a refusal is a problem document. */
import { z } from 'zod';
import {
  ID_OPERATIONS,
  JOB_STATES,
  JOB_TOP_STATES,
  statusName,
  topStateOf,
  variantOf,
} from '../../../engine/jobs/index.ts';
import type { JobOrder, JobStatusName } from '../../../engine/jobs/index.ts';
import { actorOf } from '../../accounts/authenticator.ts';
import { Failure, type FailureCode } from '../../failure.ts';
import type { JobOutcome, StoredOrder } from '../../jobs/index.ts';
import { publisherStatus } from '../../jobs/publisher/index.ts';
import { JOB_PRIORITY } from '../../protocol/index.ts';
import { jobSummary, jobView, stationView } from '../../records/jobs.ts';
import { wholeList } from '../../records/page.ts';
import type { Site } from '../../site.ts';
import * as answers from '../answers.ts';
import { anyCase, byId, limit, lotId, name, optional, scalar, scalarsByName, text, wholeNumber } from '../fields.ts';
import * as jobAnswers from '../job-answers.ts';
import { parseOrFail } from '../problems.ts';
import { ok, route, type Route } from '../route.ts';

const FAILURES: Record<Exclude<JobStatusName, 'Success'>, FailureCode> = {
  UnknownJobOrderId: 'not-found',
  InvalidCommand: 'state-refuses',
  InvalidStatus: 'state-refuses',
  UnableToAccept: 'mismatch',
  InvalidRequest: 'invalid-request',
};

function failIfRefused({ status, reason }: JobOutcome): void {
  const refusal = statusName(status);
  if (refusal !== 'Success') throw new Failure(FAILURES[refusal], reason ?? refusal);
}

async function storedOrder(site: Site, id: string): Promise<StoredOrder> {
  const stored = await site.jobs.order(id);
  if (!stored) throw new Failure('not-found', `There is no job order ${id}`);
  return stored;
}

const priority = z.int().min(JOB_PRIORITY.min).max(JOB_PRIORITY.max);
const startTime = z.iso.datetime({ offset: true }).transform((time) => new Date(time).toISOString());
const paging = z.object({ scope: name.optional(), after: wholeNumber.transform(String).optional(), limit });

const newOrder = z.strictObject({
  scope: name,
  id: name,
  workMaster: name,
  lotId: optional(lotId),
  priority: optional(priority),
  startTime: optional(startTime),
  parameters: optional(scalarsByName),
  start: optional(z.boolean()),
});

function orderFrom(body: z.output<typeof newOrder>): JobOrder {
  const parameters = Object.entries(body.parameters ?? {});
  return {
    id: body.id,
    workMasters: [{ id: body.workMaster }],
    priority: body.priority,
    startTime: body.startTime,
    parameters: parameters.map(([id, value]) => ({ id, value: variantOf(parseOrFail(scalar, value)) })),
    materials: body.lotId === undefined ? undefined : [{ use: 'material produced', materialLotId: body.lotId }],
  };
}

/** Null takes a value away, and one that is left out stays. */
function replaced<Value>(old: Value | undefined, given: Value | null | undefined): Value | undefined {
  return given === undefined ? old : (given ?? undefined);
}

export const JOB_ROUTES: Route[] = [
  route(
    {
      method: 'post',
      path: '/jobs/orders',
      summary: 'Store a job order, and with `start` allow it to start',
      permission: 'order',
      body: newOrder,
      status: 201,
      answer: jobAnswers.receipt,
    },
    async ({ site, principal, body }) => {
      const call = { scope: body.scope, actor: actorOf(principal), version: 'v2' } as const;
      const operation = body.start ? 'StoreAndStart' : 'Store';
      failIfRefused(await site.jobs.command({ ...call, operation, order: orderFrom(body) }));
      return { status: 201, body: { id: body.id, scope: body.scope } };
    },
  ),
  route(
    {
      method: 'post',
      path: '/jobs/orders/{id}/commands',
      summary: 'Command a job order. Update changes its `priority` and `startTime`',
      permission: 'order',
      params: byId,
      body: z
        .strictObject({
          command: anyCase([...ID_OPERATIONS, 'Update']),
          comment: optional(text),
          priority: priority.nullish(),
          startTime: startTime.nullish(),
        })
        .refine(
          (body) => body.command === 'Update' || (body.priority === undefined && body.startTime === undefined),
          'Only Update takes a priority or a startTime',
        ),
      answer: jobAnswers.receipt,
    },
    async ({ site, principal, params: { id }, body }) => {
      const { scope, order: old } = await storedOrder(site, id);
      const { command: operation, comment } = body;
      const call = { scope, actor: actorOf(principal), version: 'v2', comment } as const;
      const order = {
        ...old,
        priority: replaced(old.priority, body.priority),
        startTime: replaced(old.startTime, body.startTime),
      };
      const command = operation === 'Update' ? { operation, order } : { operation, jobOrderId: id };
      failIfRefused(await site.jobs.command({ ...call, ...command }));
      return ok({ id, scope });
    },
  ),
  route(
    {
      method: 'get',
      path: '/jobs/orders',
      summary: 'Job orders, newest first',
      permission: 'read',
      query: paging.extend({ state: anyCase(JOB_TOP_STATES).optional() }),
      answer: answers.page(jobAnswers.summary),
    },
    async ({ site, query: { state, ...filter } }) => {
      const states = state && JOB_STATES.filter((each) => topStateOf(each) === state);
      const { items, next } = await site.jobs.orders({ ...filter, states, newestFirst: true });
      return ok({ items: items.map(jobSummary), next });
    },
  ),
  route(
    {
      method: 'get',
      path: '/jobs/orders/{id}',
      summary: 'A job order with its response, and why each command would be refused',
      permission: 'read',
      params: byId,
      answer: jobAnswers.view,
    },
    async ({ site, params }) => ok(await jobView(site.host, await storedOrder(site, params.id))),
  ),
  route(
    {
      method: 'get',
      path: '/jobs/refusals',
      summary: 'The latest job calls that were refused, newest first',
      permission: 'read',
      query: paging.extend({ jobOrderId: name.optional() }),
      answer: answers.page(jobAnswers.refusal),
    },
    async ({ site, query }) => {
      const { items, next } = await site.jobs.refusals(query);
      return ok({
        items: items.map((item) => ({ ...item, status: statusName(item.status), comment: item.comment ?? null })),
        next,
      });
    },
  ),
  route(
    {
      method: 'get',
      path: '/jobs/scopes',
      summary: 'The scopes of job orders, by name',
      permission: 'read',
      answer: answers.page(jobAnswers.scope),
    },
    async ({ site }) => ok(wholeList((await site.jobs.scopes()).map(({ scope, orders }) => ({ scope, orders })))),
  ),
  route(
    {
      method: 'get',
      path: '/jobs/scopes/{scope}',
      summary: "A scope's station configuration",
      permission: 'read',
      params: z.object({ scope: name }),
      answer: jobAnswers.station,
    },
    async ({ site, params }) => ok(await stationView(site, params.scope)),
  ),
  route(
    {
      method: 'get',
      path: '/jobs/scopes/{scope}/responses/{id}',
      summary: "A job's response, also after its order was cleared",
      permission: 'read',
      params: byId.extend({ scope: name }),
      answer: jobAnswers.response,
    },
    async ({ site, params }) => {
      const outcome = await site.jobs.responseById(params.scope, params.id);
      failIfRefused(outcome);
      return ok(outcome.response);
    },
  ),
  route(
    {
      method: 'get',
      path: '/jobs/publisher',
      summary: "The publisher's broker and lease, and how far each scope's topics have come",
      permission: 'read',
      answer: jobAnswers.publisher,
    },
    async ({ site, publisher }) => ok(await publisherStatus(site, publisher)),
  ),
];
