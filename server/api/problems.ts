/** Every error leaves as an RFC 9457 problem document. */
import { STATUS_CODES } from 'node:http';
import type { z } from 'zod';
import { LIMITS } from '../../engine/limits.ts';
import { Failure, type FailureCode } from '../failure.ts';
import type { Outcome } from '../host/callers.ts';
import type { ProblemDocument } from '../protocol/index.ts';
import { StoreError } from '../store/store.ts';

const STATUSES: Record<FailureCode, number> = {
  'malformed-request': 400,
  'not-signed-in': 401,
  'wrong-password': 401,
  forbidden: 403,
  'foreign-origin': 403,
  'signature-refused': 403,
  'not-found': 404,
  'method-not-allowed': 405,
  'state-refuses': 409,
  'hold-condition': 409,
  'signature-required': 422,
  'resolution-required': 409,
  'not-open': 409,
  'already-exists': 409,
  'version-conflict': 409,
  'draft-conflict': 409,
  'alarm-closed': 409,
  'review-refuses': 409,
  'approval-refuses': 409,
  'account-refuses': 409,
  'not-approved': 422,
  'account-locked': 403,
  'unit-taken': 409,
  'unit-changed': 409,
  'unit-unreachable': 409,
  'limit-exceeded': 413,
  'invalid-request': 422,
  'invalid-value': 422,
  'invalid-edit': 422,
  mismatch: 422,
  'not-admitted': 422,
  'key-reused': 422,
  'too-many-attempts': 429,
  internal: 500,
  unavailable: 503,
};

export interface Reply {
  status: number;
  body?: unknown;
  /** With these two the body is a file to download, as text or bytes. */
  type?: string;
  filename?: string;
}

export function problemReply({ code, message, causes }: Failure): Reply {
  const status = STATUSES[code];
  const title = STATUS_CODES[status] ?? 'Error';
  const detail = /[.?]$/.test(message) ? message : `${message}.`;
  return { status, body: { type: 'about:blank', title, status, detail, code, ...causes } satisfies ProblemDocument };
}

export function replyTo({ verdict, view }: Outcome<unknown>): Reply {
  return verdict.ok ? { status: 200, body: view } : problemReply(Failure.of(verdict));
}

/** Undefined for a bug. Express and its parsers mark what is the client's doing with a status. */
export function asFailure(error: unknown): Failure | undefined {
  if (error instanceof Failure) return error;
  if (error instanceof StoreError) return new Failure('unavailable', `The store failed: ${error.message}`);
  if (!(error instanceof Error && 'status' in error && typeof error.status === 'number')) return undefined;
  if (error.status === 413) {
    return new Failure(
      'limit-exceeded',
      `The request is over the limit of ${LIMITS.documentBytes / 2 ** 20} MB for a body`,
    );
  }
  if (error.status === 404) return new Failure('not-found', 'There is nothing at this address');
  if (error.status >= 500) return undefined;
  return new Failure('malformed-request', `The request cannot be read: ${error.message}`);
}

const MOST_DETAILS = 20;

export function parseOrFail<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value, { error: (issue) => (issue.input === undefined ? 'is required' : undefined) });
  if (parsed.success) return parsed.data;
  const details = parsed.error.issues
    .slice(0, MOST_DETAILS)
    .map(
      ({ path, message }) =>
        `${path.length > 0 ? `${path.join('.')}: ` : ''}${message.slice(0, LIMITS.nameCharacters)}`,
    );
  throw new Failure('invalid-request', details.join('; '), { details });
}
