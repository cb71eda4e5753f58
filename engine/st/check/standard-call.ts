/** Calls of the standard functions of IEC 61131-3, whose result often depends on their arguments' types. */
import type { Span } from '../../documents/problem.ts';
import type { LibraryFunction } from '../library.ts';
import { OPERATIONS } from '../run/operations.ts';
import { itemAt } from '../run/values.ts';
import type { BinaryOperator, Comparison } from '../syntax/tree.ts';
import { apply, type Bound, constant, constantOf, invalid, isInvalid } from './bound.ts';
import { asText, coerce, convert, ordinalOf } from './coerce.ts';
import { atFullWidth, bindBinary, bindSigned, comparable, COMPARISONS, unify } from './operators.ts';
import type { Scope } from './scope.ts';
import { BOOL, describe, isAggregate, LINT, NUMBER, REAL, STRING, type StType, TIME, typeNamed } from './types.ts';

const AS_OPERATORS = new Map<string, BinaryOperator>([
  ['ADD', '+'],
  ['SUB', '-'],
  ['MUL', '*'],
  ['DIV', '/'],
  ['MOD', 'MOD'],
  ['EXPT', '**'],
  ['AND', 'AND'],
  ['OR', 'OR'],
  ['XOR', 'XOR'],
]);
const AS_COMPARISONS = new Map<string, Comparison>([
  ['GT', '>'],
  ['GE', '>='],
  ['EQ', '='],
  ['LE', '<='],
  ['LT', '<'],
  ['NE', '<>'],
]);

function convertTo(scope: Scope, source: Bound, target: StType, name: string): Bound {
  if (isAggregate(source.type)) return coerce(scope, source, target, name);
  if (target.kind === 'string') return asText(scope, source, name);
  const node = ordinalOf(source);
  if (target.kind === 'bool') return convert('toBool', node, BOOL);
  if (target.kind === 'time') return convert('toTime', node, TIME);
  const { kind } = node.type;
  const isNumber = kind !== 'bool' && kind !== 'string' && kind !== 'dynamic';
  const number = isNumber ? node : convert('toNumber', node, NUMBER);
  if (target.kind === 'real') return { ...number, type: REAL };
  // The text '2.5' is not rounded: it is not an integer.
  return coerce(scope, kind === 'integer' || kind === 'string' ? number : convert('round', number, LINT), target, name);
}

function disagree(scope: Scope, name: string, args: Bound[], span: Span): Bound {
  const types = [...new Set(args.map(({ type }) => describe(type)))];
  return scope.report('st-type', span, `${name} does not work on ${types.join(' and ')}`);
}

/** Reports constant bounds that are the wrong way round, and checks others when they are known. */
export function lowerBound(scope: Scope, min: Bound, max: Bound, name: string): Bound {
  const result = apply('lowerBound', [min, max], min.type, min.span);
  if (result.kind !== 'apply' || constantOf(min) === undefined || constantOf(max) === undefined) return result;
  const message = `The minimum of ${name}, ${scope.quote(min.span)}, is above its maximum, ${scope.quote(max.span)}`;
  return scope.report('st-type', min.span, message);
}

function bindExtreme(scope: Scope, name: string, args: Bound[], span: Span): Bound {
  const unified = unify(scope, args);
  const type = unified?.[0]?.type;
  if (!unified || !type || isAggregate(type) || type.kind === 'enum') return disagree(scope, name, args, span);
  if (name !== 'LIMIT') return unified.reduce((a, b) => apply(name === 'MAX' ? 'max' : 'min', [a, b], type, span));
  const [low, value, high] = [itemAt(unified, 0), itemAt(unified, 1), itemAt(unified, 2)];
  // Constant bounds are checked now. Others follow the standard's formula, in which MX wins.
  const min = low.kind === 'constant' && high.kind === 'constant' ? lowerBound(scope, low, high, name) : low;
  return apply('min', [apply('max', [min, value], type, span), high], type, span);
}

function bindSelection(scope: Scope, name: string, selector: Bound, inputs: Bound[], span: Span): Bound {
  const choices = unify(scope, inputs);
  if (!choices) return disagree(scope, name, inputs, span);
  const index = name === 'SEL' ? convert('toNumber', selector, LINT) : selector;
  return apply('select', [index, ...choices], itemAt(choices, 0).type, span);
}

function bindComparison(scope: Scope, name: string, operator: Comparison, args: Bound[], span: Span): Bound {
  const values = comparable(scope, operator, args);
  const operation = COMPARISONS[operator];
  if (!values) return disagree(scope, name, args, span);
  if (values.length === 2) return apply(operation, values, BOOL, span);
  return apply('inOrder', [constant(OPERATIONS[operation][0], LINT, span), ...values], BOOL, span);
}

/** `args` are complete, and of their parameters' types. */
export function bindStandardCall(scope: Scope, entry: LibraryFunction, args: Bound[], span: Span): Bound {
  if (args.some(isInvalid)) return invalid(span);
  const { name, operation, result = '' } = entry;
  const first = itemAt(args, 0);
  const width = result === 'ANY_INT' ? atFullWidth(first.type) : undefined;
  if (operation && width?.kind === 'integer') {
    return apply(
      operation,
      [...args, constant(width.bits, LINT, span), constant(width.signed, BOOL, span)],
      width,
      span,
    );
  }
  const type = typeNamed(result);
  if (operation === 'truncate') return coerce(scope, apply(operation, args, LINT, span), type, name);
  if (operation) return apply(operation, args, type, span);
  if (name.includes('TO_')) return { ...convertTo(scope, first, type, name), span };
  const operator = AS_OPERATORS.get(name.replace('_TIME', ''));
  if (operator) return args.reduce((left, right) => bindBinary(scope, operator, left, right, span));
  const comparison = AS_COMPARISONS.get(name);
  if (comparison) return bindComparison(scope, name, comparison, args, span);
  switch (name) {
    case 'ABS':
      return bindSigned(scope, name, first, span);
    case 'MOVE':
      return apply('select', [constant(0, LINT, span), first], first.type, span);
    case 'CONCAT':
      return args.reduce((left, right) => apply('concat', [left, right], STRING, span));
    case 'SEL':
    case 'MUX':
      return bindSelection(scope, name, first, args.slice(1), span);
    default:
      return bindExtreme(scope, name, args, span);
  }
}
