/** What phases ask of people and of other systems, and what they raise. */
import { z } from 'zod';
import type { OpenPrompt } from '../../../engine/phase/status-types.ts';
import { actorOf } from '../../accounts/authenticator.ts';
import { timestamp } from '../../clock.ts';
import { Failure } from '../../failure.ts';
import type { Host } from '../../host/host.ts';
import { listAlarms } from '../../records/alarms.ts';
import { awaitedResults, openPrompts, parsePromptId } from '../../records/live.ts';
import { wholeList } from '../../records/page.ts';
import { listControlGaps } from '../../records/phases.ts';
import * as answers from '../answers.ts';
import { boundedJson, byId, credentials, limit, name, optional, scalar } from '../fields.ts';
import { ok, route, type Route } from '../route.ts';
import { sign, submit } from './submit.ts';

const TO_PROMPT = { method: 'post', permission: 'operate', params: byId, answer: answers.phase } as const;
const signature = optional(credentials);
const ofPhase = z.object({ phase: name.optional(), after: name.optional(), limit });

/** `open` is undefined for a prompt that is closed, which the engine refuses and records. */
async function findPrompt(host: Host, id: string): Promise<{ phase: string; prompt: number; open?: OpenPrompt }> {
  const parsed = parsePromptId(id);
  if (!parsed) throw new Failure('not-found', `There is no prompt ${id}`);
  const { status } = await host.view(parsed.phase);
  return {
    phase: parsed.phase,
    prompt: parsed.number,
    open: status.prompts.find(({ number }) => number === parsed.number),
  };
}

export const INBOX_ROUTES: Route[] = [
  route(
    {
      method: 'get',
      path: '/prompts',
      summary: 'Open prompts, oldest first',
      permission: 'read',
      answer: answers.page(answers.prompt),
    },
    ({ site }) => ok(wholeList(openPrompts(site.host))),
  ),
  route(
    {
      ...TO_PROMPT,
      path: '/prompts/{id}/answer',
      summary: 'Answer a prompt; the first answer wins',
      body: z.strictObject({ value: optional(scalar), unit: optional(name), signature }),
    },
    async (call) => {
      const { phase, prompt, open } = await findPrompt(call.site.host, call.params.id);
      const { value, unit } = call.body;
      const signed = await sign(call, 'Answered a prompt', { phase, prompt, text: open?.text, value, unit });
      return submit(call, phase, {
        kind: 'answer',
        actor: actorOf(call.principal),
        prompt,
        value,
        unit,
        signature: signed,
      });
    },
  ),
  route(
    {
      ...TO_PROMPT,
      path: '/prompts/{id}/countersign',
      summary: "Confirm another person's answer",
      body: z.strictObject({ signature }),
    },
    async (call) => {
      const { phase, prompt, open } = await findPrompt(call.site.host, call.params.id);
      const signed = await sign(call, 'Countersigned an answer', {
        phase,
        prompt,
        text: open?.text,
        ...open?.answered,
      });
      return submit(call, phase, { kind: 'countersign', actor: actorOf(call.principal), prompt, signature: signed });
    },
  ),
  route(
    {
      method: 'get',
      path: '/results/awaited',
      summary: 'Results that phases wait for',
      permission: 'read',
      answer: answers.page(answers.awaited),
    },
    ({ site }) => ok(wholeList(awaitedResults(site.host))),
  ),
  route(
    {
      method: 'post',
      path: '/results',
      summary: 'Deliver a result, with a token',
      permission: 'deliver',
      body: z.strictObject({
        phase: name,
        name,
        value: scalar,
        unit: optional(name),
        provenance: boundedJson.optional(),
      }),
      answer: answers.phase,
    },
    (call) => {
      if (call.principal.via !== 'token')
        throw new Failure('forbidden', 'A result is delivered by a system, with a token');
      const { phase, provenance = null, ...result } = call.body;
      return submit(call, phase, { kind: 'result', actor: actorOf(call.principal), ...result, provenance });
    },
  ),
  route(
    {
      method: 'get',
      path: '/alarms',
      summary: 'Alarms, newest first',
      permission: 'read',
      query: ofPhase.extend({ open: z.stringbool().optional() }),
      answer: answers.page(answers.alarm),
    },
    async ({ site, query }) => ok(await listAlarms(site.store.reads, query)),
  ),
  route(
    {
      method: 'post',
      path: '/alarms/{id}/acknowledge',
      summary: 'Acknowledge an alarm',
      permission: 'operate',
      params: byId,
      answer: answers.alarm,
    },
    async ({ site: { store, clock }, principal, params: { id } }) => {
      await store.write('acknowledgeAlarm', id, { at: timestamp(clock), actor: actorOf(principal) });
      const [alarm] = (await listAlarms(store.reads, { id, limit: 1 })).items;
      if (!alarm) throw new Failure('not-found', `There is no alarm ${id}`);
      return ok(alarm);
    },
  ),
  route(
    {
      method: 'get',
      path: '/control-gaps',
      summary: 'Control gaps, newest first',
      permission: 'read',
      query: ofPhase,
      answer: answers.page(answers.controlGap),
    },
    async ({ site, query }) => ok(await listControlGaps(site.store.reads, query)),
  ),
];
