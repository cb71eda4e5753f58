/** Values whose type is declared elsewhere: defaults, bounds, initial values and a scenario's parameters. */
import type { FieldPath, ParameterSpec, Scalar, ScalarType } from '../documents/model.ts';
import type { ProblemCode } from '../documents/problem.ts';
import { showValue, toStored } from '../documents/scalar.ts';
import { retypingHint, unquoted } from '../documents/spelling.ts';
import type { Review } from './review.ts';

interface Slot {
  type: ScalarType;
  path: FieldPath;
  /** Starts the message, such as `The default of "target"`. */
  subject: string;
  code: ProblemCode;
  /** For where the value's spelling suggests nothing better. */
  hint?: string;
}

/** The value as its type reads it: `'5'` is a number for a REAL, and `007` is text for a STRING. */
export function readTyped(
  value: Scalar,
  { type, path, subject, code, hint }: Slot,
  review: Review,
): Scalar | undefined {
  if (review.damage.at(path)) return undefined;
  const typed = type === 'STRING' ? (review.text.written(path) ?? value) : unquoted(value);
  const verdict = toStored(type, typed);
  if (verdict.ok) return typed;
  const retyping = typeof typed === 'string' ? retypingHint(typed, undefined) : undefined;
  review.report({
    code,
    message: `${subject} must fit its type ${type}: ${verdict.message}`,
    hint: retyping ?? hint,
    path,
  });
  return undefined;
}

/** A number or a TIME, in a form that can be compared. */
export function magnitude(type: ScalarType, value: Scalar | undefined): number | undefined {
  const verdict = toStored(type, type === 'STRING' || value === undefined ? value : unquoted(value));
  return verdict.ok && typeof verdict.value === 'number' ? verdict.value : undefined;
}

/** How a value lies outside a parameter's bounds, if it does. */
export function outOfBounds({ type, minValue, maxValue }: ParameterSpec, value: Scalar): string | undefined {
  const size = magnitude(type, value);
  if (size === undefined) return undefined;
  if (size < (magnitude(type, minValue) ?? size))
    return `${showValue(value)} is below the minValue ${showValue(minValue)}`;
  if (size > (magnitude(type, maxValue) ?? size))
    return `${showValue(value)} is above the maxValue ${showValue(maxValue)}`;
  return undefined;
}
