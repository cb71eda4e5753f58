/** What phases ask of people and of other systems, and what they raise. */
import { z } from 'zod';
import type { OpenPrompt } from '../../../engine/phase/status-types.ts';
import { actorOf } from '../../accounts/authenticator.ts';
import { timestamp } from '../../clock.ts';
import { Failure } from '../../failure.ts';
import type { Host } from '../../host/host.ts';
import { batchTarget, phaseTarget } from '../../host/targets.ts';
import { awaitedResults, openPrompts, parsePromptId } from '../../records/live.ts';
import { wholeList } from '../../records/page.ts';
import type { EarlyResult } from '../../store/job-writes.ts';
import * as answers from '../answers.ts';
import { boundedJson, byId, credentials, id, name, optional, scalar } from '../fields.ts';
import type { Reply } from '../problems.ts';
import { ok, route, type Route } from '../route.ts';
import { sign, submit, type SignedInCall } from './submit.ts';

const TO_PROMPT = { method: 'post', permission: 'operate', params: byId, answer: answers.phase } as const;
const signature = optional(credentials);

/** `open` is undefined for a prompt that is closed, which the engine refuses and records. */
async function findPrompt(host: Host, promptId: string): Promise<{ phase: string; prompt: number; open?: OpenPrompt }> {
  const parsed = parsePromptId(promptId);
  if (!parsed) throw new Failure('not-found', `There is no prompt ${promptId}`);
  const { status } = await host.view(phaseTarget(parsed.phase));
  return {
    phase: parsed.phase,
    prompt: parsed.number,
    open: status.prompts.find(({ number }) => number === parsed.number),
  };
}

/** An order that has no batch yet keeps the result itself. */
async function deliverToOrder(call: SignedInCall, jobOrderId: string, result: EarlyResult): Promise<Reply> {
  const { store, clock } = call.site;
  const kept = ok({ jobOrderId, name: result.name, kept: true });
  const answer = await store.write('keepEarlyResult', jobOrderId, result, timestamp(clock), call.receipt(kept));
  if (!answer) throw new Failure('not-found', `There is no job order ${jobOrderId}`);
  if ('batch' in answer) return submit(call, batchTarget(answer.batch), result);
  if (!answer.ok) throw Failure.of(answer);
  return kept;
}

const keptResult = z.object({ jobOrderId: z.string(), name: z.string(), kept: z.literal(true) });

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
      // A unit that the prompt does not have is not recorded, and so is not signed.
      const signedUnit = open?.form === 'value' && open.unit ? unit : undefined;
      const signed = await sign(call, 'Answered a prompt', {
        phase,
        prompt,
        text: open?.text,
        value,
        unit: signedUnit,
      });
      return submit(call, phaseTarget(phase), {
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
      return submit(call, phaseTarget(phase), {
        kind: 'countersign',
        actor: actorOf(call.principal),
        prompt,
        signature: signed,
      });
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
      summary: 'Deliver a result, with a token. A batch or a job order keeps one that comes early',
      permission: 'deliver',
      body: z.strictObject({
        phase: optional(id),
        batch: optional(id),
        jobOrderId: optional(name),
        name,
        value: scalar,
        unit: optional(name),
        provenance: boundedJson.optional(),
      }),
      answer: z.union([answers.phase, answers.batch, keptResult]),
    },
    async (call) => {
      if (call.principal.via !== 'token')
        throw new Failure('forbidden', 'A result is delivered by a system, with a token');
      const { phase, batch, jobOrderId, provenance = null, ...given } = call.body;
      if ([phase, batch, jobOrderId].filter((each) => each !== undefined).length !== 1)
        throw new Failure('invalid-request', 'Give either phase or batch, or else jobOrderId');
      const result = { kind: 'result', actor: actorOf(call.principal), ...given, provenance } as const;
      if (phase !== undefined) return submit(call, phaseTarget(phase), result);
      if (batch !== undefined) return submit(call, batchTarget(batch), result);
      return deliverToOrder(call, jobOrderId ?? '', result);
    },
  ),
];
