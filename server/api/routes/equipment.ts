import { z } from 'zod';
import { endpointFlaw } from '../../../engine/admission/check-connection.ts';
import { SCALAR_TYPES } from '../../../engine/documents/model.ts';
import { unitConnection } from '../../../engine/documents/schemas.ts';
import { LIMITS } from '../../../engine/limits.ts';
import { actorOf } from '../../accounts/authenticator.ts';
import type { ProbeAnswer } from '../../protocol/index.ts';
import { describing, scalar } from '../answers.ts';
import { optional, text } from '../fields.ts';
import { ok, route, type Route } from '../route.ts';

const node = z.object({
  nodeId: z.string(),
  name: z.string(),
  kind: z.enum(['object', 'variable', 'method']),
  dataType: z.string().optional(),
  type: z.enum(SCALAR_TYPES).optional(),
  writable: z.boolean().optional(),
  value: scalar.optional(),
  problem: z.string().optional(),
});

const probeAnswer = describing<ProbeAnswer>()(
  z.union([
    z.object({
      ok: z.literal(true),
      server: z.string(),
      security: z.string(),
      children: z.array(node),
      more: z.boolean(),
      nodes: z.array(node),
    }),
    z.object({ ok: z.literal(false), problem: z.string(), certificate: z.string().optional() }),
  ]),
);

/** These go on the audit trail, which keeps them for good. */
const connection = unitConnection
  .superRefine(({ endpoint }, context) => {
    const flaw = endpointFlaw(endpoint);
    if (flaw) context.addIssue({ code: 'custom', path: ['endpoint'], message: flaw.message });
  })
  .refine(({ endpoint, user = '', edge }) => [endpoint, user, edge?.name ?? ''].every(isShort), {
    error: `has a name over the limit of ${LIMITS.nameCharacters} characters`,
  });

function isShort(word: string): boolean {
  return word.length <= LIMITS.nameCharacters;
}

export const EQUIPMENT_ROUTES: Route[] = [
  route(
    {
      method: 'post',
      path: '/equipment/probe',
      summary: 'Test a connection to an OPC UA server, list the children of a node, or read nodes',
      permission: 'probe',
      body: z.strictObject({
        connection,
        browse: optional(text),
        read: optional(z.array(text).max(LIMITS.probeNodes)),
      }),
      answer: probeAnswer,
    },
    async ({ site, principal, body }) => {
      await site.probes.record(actorOf(principal), body.connection);
      return ok(await site.plant.probe(body));
    },
  ),
];
