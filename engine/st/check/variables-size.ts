/** Holds the variables to their limit, as far as that can be done before they hold any text. */
import { LIMITS } from '../../limits.ts';
import type { UserFunction, Variable } from './bound.ts';
import { reportTooLarge } from './initial-value.ts';
import type { Scope } from './scope.ts';
import { initialBytes, isAggregate } from './types.ts';

function bytesOf({ type }: Variable): number {
  return initialBytes(type.initial);
}

/** `functions` come callees first. One problem at most is reported, where the total first passes the limit. */
export function checkVariablesSize(
  functions: readonly { scope: Scope; declared: UserFunction }[],
  pieces: readonly Scope[],
): void {
  const sharedBytes = pieces[0]?.globals.slots.reduce((bytes, variable) => bytes + bytesOf(variable), 0) ?? 0;
  const deepest = new Map<unknown, number>();
  const routines = [...functions, ...pieces.map((scope) => ({ scope, declared: undefined }))];
  for (const { scope, declared } of routines) {
    let bytes = scope.calls.reduce((most, { callee }) => Math.max(most, deepest.get(callee) ?? 0), 0);
    for (const variable of scope.locals.values()) bytes += bytesOf(variable);
    deepest.set(declared, bytes);
    const isToBlame = sharedBytes <= LIMITS.variablesBytes || [...scope.assigns].some(({ role }) => role === 'shared');
    if (sharedBytes + bytes <= LIMITS.variablesBytes || !isToBlame) continue;
    const last = [...scope.locals.values()].findLast(({ type }) => isAggregate(type));
    reportTooLarge(scope, last?.declaredAt?.span ?? { start: 0, end: 0 }, 'Together, these variables');
    return;
  }
}
