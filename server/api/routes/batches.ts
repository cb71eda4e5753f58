import { z } from 'zod';
import { actorOf } from '../../accounts/authenticator.ts';
import { batchTarget } from '../../host/targets.ts';
import { listBatches } from '../../records/runs.ts';
import * as answers from '../answers.ts';
import { lotId, name, optional, paging, scalarsByName } from '../fields.ts';
import { ok, route, type Route } from '../route.ts';
import { runRoutes } from './runs.ts';
import { create } from './submit.ts';

export const BATCH_ROUTES: Route[] = [
  route(
    {
      method: 'post',
      path: '/batches',
      summary: 'Create a batch, Idle, from a recipe, its templates and the units',
      permission: 'operate',
      body: z.strictObject({
        recipe: name,
        unit: optional(name),
        lotId,
        parameters: optional(scalarsByName),
      }),
      status: 201,
      answer: answers.batch,
    },
    async (call) => {
      const { recipe, unit = null, parameters = {} } = call.body;
      const planned = await call.site.library.planBatch(recipe, unit, parameters);
      const order = { ...planned, lotId: call.body.lotId, parameters, actor: actorOf(call.principal) };
      return create(call, order, batchTarget);
    },
  ),
  route(
    {
      method: 'get',
      path: '/batches',
      summary: 'Batches, newest first',
      permission: 'read',
      query: paging.extend({ lotId: name.optional(), search: name.optional() }),
      answer: answers.page(answers.batchSummary),
    },
    async ({ site, query }) => ok(await listBatches(site.store.reads, site.host, query)),
  ),
  ...runRoutes({ path: '/batches/{id}', noun: 'batch', targetOf: batchTarget, answer: answers.batch }),
];
