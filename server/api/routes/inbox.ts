/** What phases ask of people and of other systems, and what they raise. */
import { z } from 'zod';
import type { OpenPrompt } from '../../../engine/phase/status-types.ts';
import { actorOf } from '../../accounts/authenticator.ts';
import { Failure } from '../../failure.ts';
import type { Host } from '../../host/host.ts';
import { batchTarget, phaseTarget, type Target } from '../../host/targets.ts';
import { awaitedResults, openPrompts, parsePromptId } from '../../records/live.ts';
import { wholeList } from '../../records/page.ts';
import { listControlGaps } from '../../records/runs.ts';
import * as answers from '../answers.ts';
import { boundedJson, byId, credentials, id, limit, name, optional, scalar } from '../fields.ts';
import { ok, route, type Route } from '../route.ts';
import { sign, submit } from './submit.ts';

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

function recipient(phase: string | undefined, batch: string | undefined): Target<unknown> {
  if (phase !== undefined && batch === undefined) return phaseTarget(phase);
  if (batch !== undefined && phase === undefined) return batchTarget(batch);
  throw new Failure('invalid-request', 'Give either phase or batch');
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
      summary: 'Deliver a result, with a token. A batch keeps one that comes early',
      permission: 'deliver',
      body: z.strictObject({
        phase: optional(id),
        batch: optional(id),
        name,
        value: scalar,
        unit: optional(name),
        provenance: boundedJson.optional(),
      }),
      answer: z.union([answers.phase, answers.batch]),
    },
    (call) => {
      if (call.principal.via !== 'token')
        throw new Failure('forbidden', 'A result is delivered by a system, with a token');
      const { phase, batch, provenance = null, ...result } = call.body;
      return submit(call, recipient(phase, batch), {
        kind: 'result',
        actor: actorOf(call.principal),
        ...result,
        provenance,
      });
    },
  ),
  route(
    {
      method: 'get',
      path: '/control-gaps',
      summary: 'Control gaps, newest first',
      permission: 'read',
      query: z.object({ phase: id.optional(), batch: id.optional(), after: name.optional(), limit }),
      answer: answers.page(answers.controlGap),
    },
    async ({ site, query }) => ok(await listControlGaps(site.store.reads, query)),
  ),
];
