import { z } from 'zod';
import { actorOf } from '../../accounts/authenticator.ts';
import { phaseTarget } from '../../host/targets.ts';
import { listPhases } from '../../records/runs.ts';
import * as answers from '../answers.ts';
import { byId, credentials, name, optional, paging, scalarsByName, text } from '../fields.ts';
import { ok, route, type Route } from '../route.ts';
import { runRoutes } from './runs.ts';
import { create, sign, submit } from './submit.ts';

const TO_PHASE = { method: 'post', permission: 'operate', params: byId, answer: answers.phase } as const;
const signature = optional(credentials);
const forcing = z.strictObject({
  from: name,
  to: name,
  reason: text.refine((reason) => reason.trim() !== '', 'must not be empty'),
  signature,
});

export const PHASE_ROUTES: Route[] = [
  route(
    {
      method: 'post',
      path: '/phases',
      summary: 'Create a phase, Idle, from a template and a unit',
      permission: 'operate',
      body: z.strictObject({ template: name, unit: name, parameters: optional(scalarsByName) }),
      status: 201,
      answer: answers.phase,
    },
    async (call) => {
      const { template, unit, parameters = {} } = call.body;
      const planned = await call.site.library.planPhase(template, unit);
      return create(call, { ...planned, lotId: null, parameters, actor: actorOf(call.principal) }, phaseTarget);
    },
  ),
  route(
    {
      method: 'get',
      path: '/phases',
      summary: 'Lone phases, newest first',
      permission: 'read',
      query: paging.extend({ unit: name.optional() }),
      answer: answers.page(answers.phaseSummary),
    },
    async ({ site, query }) => ok(await listPhases(site.store.reads, query)),
  ),
  ...runRoutes({ path: '/phases/{id}', noun: 'phase', targetOf: phaseTarget, answer: answers.phase }),
  route(
    { ...TO_PHASE, path: '/phases/{id}/force', summary: 'Take a transition whatever its condition', body: forcing },
    async (call) => {
      const { from, to, reason } = call.body;
      const phase = call.params.id;
      const signed = await sign(call, 'Forced a transition', { phase, from, to, reason });
      return submit(call, phaseTarget(phase), {
        kind: 'force',
        actor: actorOf(call.principal),
        from,
        to,
        reason,
        signature: signed,
      });
    },
  ),
  route(
    {
      ...TO_PHASE,
      path: '/phases/{id}/move',
      summary: 'Make another step the active one',
      body: forcing.extend({ from: optional(name) }),
    },
    async (call) => {
      const { from, to, reason } = call.body;
      const phase = call.params.id;
      const signed = await sign(call, 'Moved the active step', { phase, from, to, reason });
      return submit(call, phaseTarget(phase), {
        kind: 'move',
        actor: actorOf(call.principal),
        from,
        to,
        reason,
        signature: signed,
      });
    },
  ),
];
