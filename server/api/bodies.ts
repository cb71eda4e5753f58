/** The route says how its body is read, so a client that sends no `Content-Type`, or curl's default, is understood. */
import { isUtf8 } from 'node:buffer';
import { promisify } from 'node:util';
import express, { type Request, type Response } from 'express';
import { LIMITS } from '../../engine/limits.ts';
import { Failure } from '../failure.ts';
import { hasTooManyValues, TOO_MANY_VALUES } from '../json-values.ts';
import type { Route } from './route.ts';

/** Decoding would quietly turn a `°` or `µ` saved in another encoding into a replacement mark. */
function checkEncoding(_request: unknown, _response: unknown, bytes: Buffer, charset: string): void {
  if (charset !== 'utf-8' || isUtf8(bytes)) return;
  throw new Failure('malformed-request', 'The body is not UTF-8 text; save it as UTF-8');
}

const OPTIONS = { limit: LIMITS.documentBytes, type: () => true };
const takeText = promisify(express.text({ ...OPTIONS, verify: checkEncoding }));
const takeBytes = promisify(express.raw(OPTIONS));

async function readText(request: Request, response: Response): Promise<string> {
  await takeText(request, response);
  return typeof request.body === 'string' ? request.body : '';
}

/** Undefined for what is no JSON object or array. The parser's own message quotes the body, which may hold a password. */
export async function readJson(request: Request, response: Response): Promise<object | undefined> {
  const text = (await readText(request, response)) || '{}';
  if (hasTooManyValues(text)) throw new Failure('limit-exceeded', `The request ${TOO_MANY_VALUES}`);
  try {
    const json: unknown = JSON.parse(text);
    return (typeof json === 'object' && json) || undefined;
  } catch {
    return undefined;
  }
}

export async function readBody(route: Route, request: Request, response: Response): Promise<unknown> {
  if (!route.body) return {};
  if (route.textBody) return readText(request, response);
  if (route.eventBody) return takeBytes(request, response).then((): unknown => request.body);
  const json = await readJson(request, response);
  if (!json) throw new Failure('malformed-request', 'The request cannot be read: its body is not valid JSON');
  return json;
}
