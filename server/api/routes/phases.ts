import { z } from 'zod';
import { MODES, STATE_COMMANDS } from '../../../engine/documents/model.ts';
import { actorOf } from '../../accounts/authenticator.ts';
import type { Outcome } from '../../host/hosted-run.ts';
import { listPhases, readJournal } from '../../records/phases.ts';
import * as answers from '../answers.ts';
import {
  anyCase,
  byId,
  credentials,
  limit,
  name,
  optional,
  scalar,
  scalarsByName,
  text,
  wholeNumber,
} from '../fields.ts';
import type { Reply } from '../problems.ts';
import { ok, route, type Route } from '../route.ts';
import { sign, submit } from './submit.ts';

const TO_PHASE = { method: 'post', permission: 'operate', params: byId, answer: answers.phase } as const;
const paging = z.object({ after: wholeNumber.optional(), limit });
const signature = optional(credentials);
const forcing = z.strictObject({
  from: name,
  to: name,
  reason: text.refine((reason) => reason.trim() !== '', 'must not be empty'),
  signature,
});

function created({ view }: Outcome): Reply {
  return { status: 201, body: view };
}

export const PHASE_ROUTES: Route[] = [
  route(
    {
      method: 'post',
      path: '/phases',
      summary: 'Create a phase, Idle, from the latest versions of a template and a unit',
      permission: 'operate',
      body: z.strictObject({ template: name, unit: name, parameters: optional(scalarsByName) }),
      status: 201,
      answer: answers.phase,
    },
    async ({ site, principal, body: { template, unit, parameters = {} }, receipt }) => {
      const planned = await site.library.plan(template, unit);
      return created(
        await site.host.create(planned, parameters, actorOf(principal), (outcome) => receipt(created(outcome))),
      );
    },
  ),
  route(
    {
      method: 'get',
      path: '/phases',
      summary: 'Phases, newest first',
      permission: 'read',
      query: paging.extend({ unit: name.optional() }),
      answer: answers.page(answers.phaseSummary),
    },
    async ({ site, query }) => ok(await listPhases(site.store.reads, query)),
  ),
  route(
    {
      method: 'get',
      path: '/phases/{id}',
      summary: "A phase's status",
      permission: 'read',
      params: byId,
      answer: answers.phase,
    },
    async ({ site, params }) => ok(await site.host.view(params.id)),
  ),
  route(
    {
      method: 'get',
      path: '/phases/{id}/journal',
      summary: "A phase's journal, oldest first",
      permission: 'read',
      params: byId,
      query: paging,
      answer: answers.page(answers.journalItem),
    },
    async ({ site, params, query }) => ok(await readJournal(site.store.reads, params.id, query)),
  ),
  route(
    {
      ...TO_PHASE,
      path: '/phases/{id}/commands',
      summary: 'Give a state command, or Advance',
      body: z.strictObject({
        command: anyCase([...STATE_COMMANDS, 'Advance']),
        reason: optional(text),
        signature,
        resolve: optional(anyCase(['Retry', 'Skip'])),
        value: optional(scalar),
      }),
    },
    async (call) => {
      const { signature: signer, ...command } = call.body;
      const phase = call.params.id;
      const signed = signer && (await sign(call, `Commanded ${command.command}`, { phase, ...command }));
      return submit(call, phase, { kind: 'command', actor: actorOf(call.principal), ...command, signature: signed });
    },
  ),
  route(
    { ...TO_PHASE, path: '/phases/{id}/mode', summary: 'Set the mode', body: z.strictObject({ mode: anyCase(MODES) }) },
    (call) => submit(call, call.params.id, { kind: 'mode', actor: actorOf(call.principal), mode: call.body.mode }),
  ),
  route(
    { ...TO_PHASE, path: '/phases/{id}/force', summary: 'Take a transition whatever its condition', body: forcing },
    async (call) => {
      const { from, to, reason } = call.body;
      const phase = call.params.id;
      const signed = await sign(call, 'Forced a transition', { phase, from, to, reason });
      return submit(call, phase, {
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
      return submit(call, phase, { kind: 'move', actor: actorOf(call.principal), from, to, reason, signature: signed });
    },
  ),
];
