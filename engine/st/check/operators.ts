/** Which types each operator takes, and what it makes of them. */
import type { Span } from '../../documents/problem.ts';
import type { Operation } from '../run/operations.ts';
import type { BinaryOperator, Comparison } from '../syntax/tree.ts';
import { apply, type Bound, constant, invalid, isInvalid } from './bound.ts';
import { asInteger, asNumber, coerce, convert, ordinalOf, secondsAsTime } from './coerce.ts';
import type { Scope } from './scope.ts';
import { agree, BOOL, describe, DYNAMIC, isAggregate, isDynamic, isNumeric } from './types.ts';
import { LINT, NUMBER, REAL, type StType, TIME } from './types.ts';

export const COMPARISONS = {
  '=': 'equal',
  '<>': 'unequal',
  '<': 'less',
  '<=': 'atMost',
  '>': 'greater',
  '>=': 'atLeast',
} as const satisfies Record<Comparison, Operation>;

const ARITHMETIC = {
  '+': ['add', 'addInteger'],
  '-': ['subtract', 'subtractInteger'],
  '*': ['multiply', 'multiplyInteger'],
  '/': ['divide', 'divideInteger'],
} as const satisfies Record<string, [real: Operation, integer: Operation]>;
type Arithmetic = keyof typeof ARITHMETIC;

/** Gives values the one type that they agree on. Undefined if there is none. */
export function unify(scope: Scope, nodes: Bound[]): Bound[] | undefined {
  let common = nodes[0]?.type;
  for (const { type } of nodes) common &&= agree(common, type);
  const target = common;
  return target && nodes.map((node) => coerce(scope, node, target, 'this'));
}

/** Values in a form that can be compared: a number that meets a `TIME` is in seconds, and enums are ordered. */
export function comparable(scope: Scope, operator: Comparison, nodes: Bound[]): Bound[] | undefined {
  if (nodes.some(({ type }) => isAggregate(type))) return undefined;
  const timed = nodes.some(({ type }) => type.kind === 'time');
  const unified = unify(scope, timed ? nodes.map((node) => secondsAsTime(scope, node)) : nodes);
  if (operator === '=' || operator === '<>') return unified;
  return unified?.some(({ type }) => type.kind === 'enum' && type.isBare) ? undefined : unified?.map(ordinalOf);
}

function timeArithmetic(scope: Scope, operator: Arithmetic, left: Bound, right: Bound, span: Span): Bound | undefined {
  const [operation] = ARITHMETIC[operator];
  const [leftIsTime, rightIsTime] = [left.type.kind === 'time', right.type.kind === 'time'];
  let args = [left, right];
  if (operator === '+' || operator === '-') {
    if (args.some(({ type }) => type.kind !== 'time' && !isDynamic(type))) return undefined;
    args = args.map((node) => secondsAsTime(scope, node));
  } else if (operator === '/' && rightIsTime) {
    if (!leftIsTime && !isDynamic(left.type)) return undefined;
    return apply(operation, [secondsAsTime(scope, left), right], REAL, span);
  } else if (!isNumeric(leftIsTime ? right.type : left.type)) {
    return undefined;
  }
  return convert('roundToNanosecond', apply(operation, args, TIME, span), TIME);
}

function arithmetic(scope: Scope, operator: Arithmetic, left: Bound, right: Bound, span: Span): Bound | undefined {
  const [a, b] = [left.type, right.type];
  if (a.kind === 'time' || b.kind === 'time') return timeArithmetic(scope, operator, left, right, span);
  if (!isNumeric(a) || !isNumeric(b)) return undefined;
  const [real, integer] = ARITHMETIC[operator];
  if (a.kind === 'integer' && b.kind === 'integer') return apply(integer, [left, right], LINT, span);
  return apply(real, [left, right], a.kind === 'real' || b.kind === 'real' ? REAL : NUMBER, span);
}

function isWhole(type: StType): boolean {
  return type.kind === 'integer' || isDynamic(type);
}

/** Whether every value that `node` can have fits `type`. */
function fits(node: Bound, type: StType): boolean {
  if (type.kind !== 'integer' || node.type.kind !== 'integer') return false;
  const isLiteral = node.kind === 'constant' && node.type === LINT;
  const [min, max] = isLiteral ? [Number(node.value), Number(node.value)] : [node.type.min, node.type.max];
  return min >= type.min && max <= type.max;
}

/** The type of a bit operation's result: that of its operand, unless that is a subrange, which the result may leave. */
export function atFullWidth(type: StType): StType {
  if (type.kind !== 'integer' || type.bits === 64) return type.kind === 'integer' && type.signed ? LINT : type;
  const min = type.signed ? -(2 ** (type.bits - 1)) : 0;
  const max = min + 2 ** type.bits - 1;
  return type.min === min && type.max === max ? type : { ...type, min, max };
}

function logical(
  scope: Scope,
  operation: 'and' | 'or' | 'xor',
  left: Bound,
  right: Bound,
  span: Span,
): Bound | undefined {
  const kinds = [left.type.kind, right.type.kind];
  if (kinds.every((kind) => kind === 'bool' || kind === 'dynamic')) {
    const type = kinds.includes('bool') ? BOOL : DYNAMIC;
    const args: [Bound, Bound] = [coerce(scope, left, type, 'this'), coerce(scope, right, type, 'this')];
    if (operation === 'xor' || args.every(({ kind }) => kind === 'constant')) return apply(operation, args, type, span);
    return { kind: 'logic', type, span, traits: left.traits | right.traits, operation, args };
  }
  if (!isWhole(left.type) || !isWhole(right.type)) return undefined;
  const args = [asInteger(scope, left, 'this'), asInteger(scope, right, 'this')];
  const holders = args.map(({ type }) => atFullWidth(type)).filter((type) => args.every((node) => fits(node, type)));
  return apply(operation, args, holders.find((type) => type !== LINT) ?? LINT, span);
}

function attempt(scope: Scope, operator: BinaryOperator, left: Bound, right: Bound, span: Span): Bound | undefined {
  switch (operator) {
    case '+':
    case '-':
    case '*':
    case '/':
      return arithmetic(scope, operator, asNumber(scope, left), asNumber(scope, right), span);
    case 'MOD':
      if (!isWhole(left.type) || !isWhole(right.type)) return undefined;
      return apply('modulo', [asInteger(scope, left, 'MOD'), asInteger(scope, right, 'MOD')], LINT, span);
    case '**': {
      const args = [asNumber(scope, left), asNumber(scope, right)];
      if (!args.every(({ type }) => isNumeric(type))) return undefined;
      // 2 ** 3 is whole and 2 ** -1 is not, which only running it can tell.
      return apply('power', args, args.some(({ type }) => type.kind === 'real') ? REAL : NUMBER, span);
    }
    case 'AND':
      return logical(scope, 'and', left, right, span);
    case 'OR':
      return logical(scope, 'or', left, right, span);
    case 'XOR':
      return logical(scope, 'xor', left, right, span);
    default: {
      const args = comparable(scope, operator, [left, right]);
      return args && apply(COMPARISONS[operator], args, BOOL, span);
    }
  }
}

function hintFor(operator: BinaryOperator, left: Bound, right: Bound): string | undefined {
  const kinds = [left.type.kind, right.type.kind];
  if (operator === '+' && kinds.includes('string')) return 'Join text with CONCAT(a, b), which also takes numbers.';
  if (operator === 'MOD' && kinds.includes('real')) return 'MOD takes whole numbers. Convert with TRUNC(…) first.';
  if (kinds.includes('time') && /[+-]/.test(operator))
    return 'Write a duration such as T#5s, or multiply seconds by T#1s.';
  if (/AND|OR/.test(operator)) return 'Give each side its own comparison, as in a > 1 AND b > 1.';
  if (left.type.kind === 'bool' && /[<>]/.test(operator)) return 'Compare in pairs, as in low < x AND x < high.';
  return undefined;
}

export function bindBinary(scope: Scope, operator: BinaryOperator, left: Bound, right: Bound, span: Span): Bound {
  if (isInvalid(left) || isInvalid(right)) return invalid(span);
  const result = attempt(scope, operator, left, right, span);
  if (result) return result;
  const [a, b] = [describe(left.type), describe(right.type)];
  const message =
    operator in COMPARISONS ? `Cannot compare ${a} with ${b}` : `${operator} does not work on ${a} and ${b}`;
  return scope.report('st-type', span, message, { hint: hintFor(operator, left, right) });
}

/** `wanted` gives a bare number its width, so that `NOT 16#0F` can be stored in a `BYTE`. */
export function bindNot(scope: Scope, operand: Bound, span: Span, wanted?: StType): Bound {
  const { type } = operand;
  if (type.kind === 'bool' || type.kind === 'dynamic') return apply('not', [operand], type, span);
  if (isInvalid(operand)) return invalid(span);
  const adopts = wanted && type === LINT && operand.kind === 'constant' && fits(operand, wanted);
  const integer = isWhole(type) ? asInteger(scope, operand, 'NOT') : operand;
  const width = atFullWidth(adopts ? wanted : integer.type);
  if (width.kind !== 'integer') {
    const hint = 'NOT binds tighter than a comparison: write NOT (a > b).';
    return scope.report('st-type', span, `NOT does not work on ${describe(type)}`, { hint });
  }
  return apply(
    'complement',
    [integer, constant(width.bits, LINT, span), constant(width.signed, BOOL, span)],
    width,
    span,
  );
}

/** `-x`, `+x` and `ABS(x)`. */
export function bindSigned(scope: Scope, operator: '+' | '-' | 'ABS', operand: Bound, span: Span): Bound {
  const number = asNumber(scope, operand);
  const { type } = number;
  if (isInvalid(number)) return invalid(span);
  if (!isNumeric(type) && type.kind !== 'time') {
    return scope.report('st-type', span, `${operator} does not work on ${describe(type)}`);
  }
  if (operator === '+') return number;
  return apply(operator === '-' ? 'negate' : 'abs', [number], type.kind === 'integer' ? LINT : type, span);
}
