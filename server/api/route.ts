import type { IncomingHttpHeaders } from 'node:http';
import type { Response } from 'express';
import { z } from 'zod';
import type { Principal } from '../accounts/authenticator.ts';
import type { Publisher } from '../jobs/publisher/index.ts';
import type { Permission } from '../protocol/index.ts';
import type { Settings } from '../settings.ts';
import type { Site } from '../site.ts';
import type { ReceiptRow } from '../store/schema.ts';
import { parseOrFail, type Reply } from './problems.ts';

export interface Call<Params, Query, Body, Who> {
  site: Site;
  settings: Settings;
  /** If this server has one. */
  publisher: Publisher | undefined;
  principal: Who;
  /** Where the request came from. */
  address: string;
  headers: IncomingHttpHeaders;
  params: Params;
  query: Query;
  body: Body;
  /** For cookies and headers only. The answer is what the handler returns. */
  response: Response;
  /** Given a reply, the row that makes an `Idempotency-Key` repeat it. To be stored with the change that it answers. */
  receipt: (reply: Reply) => ReceiptRow | undefined;
}

interface Declaration<Access, Params, Query, Body> {
  method: 'get' | 'post';
  /** Below `/api/v1`, with parameters as `{name}`. */
  path: string;
  summary: string;
  permission: Access;
  params?: z.ZodType<Params>;
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** The body is taken as text, whether it is YAML or JSON. */
  textBody?: true;
  /** The body is a CloudEvent, taken as bytes. Its `id` does the work of an `Idempotency-Key`. */
  eventBody?: true;
  /** On success. */
  status?: 201 | 204;
  answer: z.ZodType | null;
  /** The media type of an answer that is a file. */
  fileType?: string;
}

export type RawCall = Call<unknown, unknown, unknown, Principal | undefined>;

/** There is no route without a `permission`, which is how access is denied by default. */
export interface Route extends Declaration<Permission | 'open', unknown, unknown, unknown> {
  handle(call: RawCall): Promise<Reply>;
}

const NOTHING = z.unknown();

export function route<Access extends Permission | 'open', Params = unknown, Query = unknown, Body = unknown>(
  declaration: Declaration<Access, Params, Query, Body>,
  handle: (call: Call<Params, Query, Body, Access extends 'open' ? undefined : Principal>) => Reply | Promise<Reply>,
): Route {
  const { params = NOTHING, query = NOTHING, body = NOTHING } = declaration;
  return {
    ...declaration,
    async handle(call) {
      const parsed = {
        ...call,
        params: parseOrFail(params, call.params),
        query: parseOrFail(query, call.query),
        body: parseOrFail(body, call.body),
      };
      return handle(parsed as Parameters<typeof handle>[0]);
    },
  };
}

export function ok(body: unknown): Reply {
  return { status: 200, body };
}

/** A name that holds a user's text would otherwise be cut at its last slash. */
export function file(body: string | Uint8Array, type: string, filename: string): Reply {
  return { status: 200, body, type, filename: filename.replace(/[/\\\p{Cc}]/gu, '_') };
}
