import { z } from 'zod';
import { PERMISSIONS } from '../protocol/index.ts';
import { SESSION_COOKIE } from './access.ts';
import { problem } from './answers.ts';
import type { Route } from './route.ts';

export const API_PREFIX = '/api/v1';

/** As input, so that an object may have more fields than are described. */
function jsonSchema(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...described } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return described;
}

function parameters(place: 'path' | 'query', schema: z.ZodType | undefined): object[] {
  const { properties = {} } = schema ? jsonSchema(schema) : {};
  return Object.entries(properties).map(([name, field]) => ({
    name,
    in: place,
    required: place === 'path',
    schema: field,
  }));
}

function content(schema: z.ZodType, ...types: string[]): object {
  return Object.fromEntries(types.map((type) => [type, { schema: jsonSchema(schema) }]));
}

function requestContent({ body, textBody, eventBody }: Route): object | undefined {
  if (textBody) return content(z.unknown(), 'application/yaml', 'application/json');
  if (eventBody) return content(z.looseObject({}), 'application/json', 'application/cloudevents+json');
  return body && content(body, 'application/json');
}

function answerContent({ answer, fileType }: Route): object | undefined {
  if (fileType) return { [fileType]: {} };
  return answer ? content(answer, 'application/json') : undefined;
}

function operation(route: Route): object {
  const { method, summary, permission, params, query, eventBody, status } = route;
  const open = permission === 'open';
  const idempotencyKey = { name: 'Idempotency-Key', in: 'header', schema: { type: 'string' } };
  const request = requestContent(route);
  return {
    summary,
    description: open ? 'Open to anyone.' : `Roles: ${PERMISSIONS[permission].join(', ')}.`,
    security: open ? [] : [{ session: [] }, { token: [] }],
    parameters: [
      ...parameters('path', params),
      ...parameters('query', query),
      ...(method === 'post' && !open && !eventBody ? [idempotencyKey] : []),
    ],
    requestBody: request && { required: true, content: request },
    responses: {
      [status ?? 200]: { description: 'Done', content: answerContent(route) },
      default: { $ref: '#/components/responses/Problem' },
    },
  };
}

export function describeApi(routes: readonly Route[]): object {
  const paths: Record<string, object> = {};
  for (const route of routes) paths[route.path] = { ...paths[route.path], [route.method]: operation(route) };
  return {
    openapi: '3.1.0',
    info: { title: 'Phaseline', version: '1' },
    servers: [{ url: API_PREFIX }],
    paths,
    components: {
      responses: {
        Problem: { description: 'Refused or failed', content: content(problem, 'application/problem+json') },
      },
      securitySchemes: {
        session: { type: 'apiKey', in: 'cookie', name: SESSION_COOKIE },
        token: { type: 'http', scheme: 'bearer' },
      },
    },
  };
}
