/** The routes that phases and batches have in common. */
import { z } from 'zod';
import { MODES, STATE_COMMANDS } from '../../../engine/documents/model.ts';
import { actorOf } from '../../accounts/authenticator.ts';
import type { Target } from '../../host/targets.ts';
import { readJournal } from '../../records/runs.ts';
import * as answers from '../answers.ts';
import { anyCase, byId, credentials, optional, paging, scalar, text } from '../fields.ts';
import { ok, route, type Route } from '../route.ts';
import { sign, submit } from './submit.ts';

interface Resource<View> {
  path: string;
  noun: Target<View>['noun'];
  targetOf: (id: string) => Target<View>;
  answer: z.ZodType;
}

export function runRoutes<View>({ path, noun, targetOf, answer }: Resource<View>): Route[] {
  const reading = { method: 'get', permission: 'read', params: byId } as const;
  const requesting = { method: 'post', permission: 'operate', params: byId, answer } as const;
  return [
    route({ ...reading, path, summary: `A ${noun}'s status`, answer }, async ({ site, params }) =>
      ok(await site.host.view(targetOf(params.id))),
    ),
    route(
      {
        ...reading,
        path: `${path}/journal`,
        summary: `A ${noun}'s journal, oldest first`,
        query: paging,
        answer: answers.page(answers.journalItem),
      },
      async ({ site, params, query }) => {
        await site.host.find(targetOf(params.id));
        return ok(await readJournal(site.store.reads, params.id, query));
      },
    ),
    route(
      {
        ...requesting,
        path: `${path}/commands`,
        summary: 'Give a state command, or Advance',
        body: z.strictObject({
          command: anyCase([...STATE_COMMANDS, 'Advance']),
          reason: optional(text),
          signature: optional(credentials),
          resolve: optional(anyCase(['Retry', 'Skip'])),
          value: optional(scalar),
        }),
      },
      async (call) => {
        const { signature: signer, ...command } = call.body;
        const { id } = call.params;
        const signature = signer && (await sign(call, `Commanded ${command.command}`, { [noun]: id, ...command }));
        return submit(call, targetOf(id), { kind: 'command', actor: actorOf(call.principal), ...command, signature });
      },
    ),
    route(
      { ...requesting, path: `${path}/mode`, summary: 'Set the mode', body: z.strictObject({ mode: anyCase(MODES) }) },
      (call) => submit(call, targetOf(call.params.id), { kind: 'mode', actor: actorOf(call.principal), ...call.body }),
    ),
  ];
}
