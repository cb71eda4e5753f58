import type { ProblemDocument } from '../../server/protocol/index.ts';

/** A refused or failed request. `message` is a sentence for the user. */
export class ApiError extends Error {
  readonly problem: ProblemDocument;

  constructor(problem: ProblemDocument) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** For a request that got no answer from the server. Its `status` is 0. */
export function unanswered(detail: string): ApiError {
  return new ApiError({ type: 'about:blank', title: 'No connection', status: 0, code: 'no-connection', detail });
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.problem.status === status;
}

export function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}
