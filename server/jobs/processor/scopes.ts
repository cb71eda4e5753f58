import { LIMITS } from '../../../engine/limits.ts';

/** Its dots become topic levels, so no level may be empty or hold a wildcard. */
export function scopeProblem(scope: string): string | null {
  if (scope.length > LIMITS.scopeCharacters) return `A scope has at most ${LIMITS.scopeCharacters} characters`;
  if (scope.split('.').length > LIMITS.scopeLevels) return `A scope has at most ${LIMITS.scopeLevels} levels`;
  if (/^[\w-]+(\.[\w-]+)*$/.test(scope)) return null;
  return `The scope ${JSON.stringify(scope)} is not made of letters, digits, _ and -, with dots between its levels`;
}
