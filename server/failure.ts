import type { Problem } from '../engine/documents/problem.ts';
import type { Refusal, RefusalCode } from '../engine/verdict.ts';

export type FailureCode =
  | RefusalCode
  | 'malformed-request'
  | 'invalid-request'
  | 'limit-exceeded'
  | 'not-signed-in'
  | 'wrong-password'
  | 'forbidden'
  | 'foreign-origin'
  | 'signature-refused'
  | 'too-many-attempts'
  | 'not-found'
  | 'method-not-allowed'
  | 'already-exists'
  | 'not-admitted'
  | 'version-conflict'
  | 'draft-conflict'
  | 'alarm-closed'
  | 'review-refuses'
  | 'approval-refuses'
  | 'not-approved'
  | 'account-refuses'
  | 'account-locked'
  | 'unit-taken'
  | 'unit-changed'
  | 'unit-unreachable'
  | 'key-reused'
  | 'unavailable'
  | 'internal';

interface Causes {
  details?: string[];
  problems?: Problem[];
}

/** Why the server will not do what was asked, in words for whoever asked. */
export class Failure extends Error {
  readonly code: FailureCode;
  readonly causes: Causes;

  constructor(code: FailureCode, message: string, causes: Causes = {}) {
    super(message);
    this.code = code;
    this.causes = causes;
  }

  static of(refusal: Refusal): Failure {
    return new Failure(refusal.code, refusal.message, { details: refusal.details });
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
