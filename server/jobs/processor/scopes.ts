import { SCOPE_LEVELS } from '../brokers/topic-tree.ts';
import { JOB_LIMITS } from './limits.ts';

/** Its dots become topic levels, so no level may be empty or hold a wildcard. */
export function scopeProblem(scope: string): string | null {
  if (scope.length > JOB_LIMITS.scopeCharacters) return `A scope has at most ${JOB_LIMITS.scopeCharacters} characters`;
  if (scope.split('.').length > SCOPE_LEVELS) return `A scope has at most ${SCOPE_LEVELS} levels`;
  if (/^[\w-]+(\.[\w-]+)*$/.test(scope)) return null;
  return `The scope ${JSON.stringify(scope)} is not made of letters, digits, _ and -, with dots between its levels`;
}
