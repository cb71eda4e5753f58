import type { Verdict } from '../verdict.ts';

/** Its value. A refusal fails the test. */
export function accepted<Value>(verdict: Verdict<Value>): Value {
  if (!verdict.ok) throw new Error(verdict.message);
  return verdict.value;
}
