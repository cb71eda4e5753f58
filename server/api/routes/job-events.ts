import { z } from 'zod';
import { actorOf } from '../../accounts/authenticator.ts';
import { Failure } from '../../failure.ts';
import { attributesIn, headersOf } from '../../jobs/brokers/headers.ts';
import { handleEvent } from '../../jobs/events/handler.ts';
import { ok, route, type Route } from '../route.ts';

export const JOB_EVENT_ROUTES: readonly Route[] = [
  route(
    {
      method: 'post',
      path: '/jobs/events',
      summary: 'A Job Control CloudEvent. The answer is the response event in the same mode, or 202 for configuration',
      permission: 'order',
      body: z.instanceof(Uint8Array).catch(new Uint8Array()),
      eventBody: true,
      answer: z.looseObject({}),
    },
    async ({ site, settings, principal, headers, body, response }) => {
      if (!settings.roles.includes('processor')) {
        throw new Failure('unavailable', 'This server does not have the role processor');
      }
      const { reason, malformed, reply } = await handleEvent(
        site.jobs,
        { attributes: attributesIn(Object.entries(headers)), body },
        { serverUrl: settings.publicUrl ?? `http://${headers.host}`, actor: actorOf(principal) },
      );
      if (reason !== null && malformed) throw new Failure('malformed-request', reason);
      if (reason !== null && !reply) throw new Failure('invalid-request', reason);
      if (!reply) return { status: 202 };
      response.set(headersOf(reply));
      return ok(JSON.parse(reply.payload));
    },
  ),
];
