import type { Scalar } from '../../documents/model.ts';
import { CYCLIC_BLOCKS } from '../library.ts';
import type { Expression, ExpressionOf, Name } from '../syntax/tree.ts';
import { bindElement, bindField, bindName, bindStep, bitsOf, notConstant, read } from './access.ts';
import { apply, type Bound, constant, invalid, isInvalid, TRAITS } from './bound.ts';
import { bindCall, type ExpressionBinder } from './call.ts';
import { coerce, coerceNow } from './coerce.ts';
import { bindBinary, bindNot, bindSigned } from './operators.ts';
import { FLOW, type Scope } from './scope.ts';
import { BOOL, describe, ELEMENTARY, ERROR, LINT, REAL, STRING, type StType, TIME } from './types.ts';

const LITERAL_TYPES = { integer: LINT, real: REAL, time: TIME, string: STRING, bool: BOOL };
const BINDER: ExpressionBinder = { value: bindValue, place: bindPlace };
const TYPES_ELSEWHERE = new Map([
  ...['lword'].map((name) => [name, 'Use DWORD, or ULINT.'] as const),
  ...['wstring', 'char', 'wchar', 'text'].map((name) => [name, 'Use STRING, which holds Unicode.'] as const),
  ...['ltime', 'date', 'tod', 'dt'].map((name) => [name, 'Use TIME, for a duration.'] as const),
  ...['float', 'double'].map((name) => [name, 'Use REAL.'] as const),
  ['integer', 'Use INT, or DINT.'],
  ['boolean', 'Use BOOL.'],
]);

export function findType(scope: Scope, { text, key, span }: Name): StType {
  const { types } = scope.globals;
  const type = ELEMENTARY.get(key) ?? types.get(key);
  if (type || !scope.isFirstUnknown(key)) return type ?? ERROR;
  const instead = CYCLIC_BLOCKS.get(key);
  if (instead) {
    const message = `There is no ${text.toUpperCase()}: an action runs once, and not on every scan`;
    return scope.report('unknown-function', span, message, { hint: instead }).type;
  }
  const hint = TYPES_ELSEWHERE.get(key);
  const advice = hint
    ? { hint }
    : scope.suggest(text, span, () => [...ELEMENTARY.values(), ...types.values()].map(({ name }) => name));
  return scope.report('st-type', span, `There is no type "${text}"`, advice).type;
}

function bindTyped(scope: Scope, { type: typeName, value, span }: ExpressionOf<'typed'>): Bound {
  const type = findType(scope, typeName);
  if (type.kind === 'error') return invalid(span);
  if (type.kind === 'enum' && value.kind === 'name') {
    const member = type.members.get(value.name.key);
    if (member) return constant(member.name, type, span);
    const advice = scope.suggest(value.name.text, value.span, () =>
      Array.from(type.members.values(), ({ name }) => name),
    );
    return scope.report('st-type', value.span, `${type.name} has no value "${value.name.text}"`, advice);
  }
  if (type.kind === 'bool' && value.kind === 'literal' && (value.value === 0 || value.value === 1)) {
    return constant(value.value === 1, type, span);
  }
  const literal = bindConstant(scope, value, type, 'its type');
  return literal === undefined ? invalid(span) : constant(literal, type, span);
}

/** The flow of code that runs only if `condition` lets it. */
export function flowUnder(condition: Bound): number {
  return FLOW.conditional | (condition.traits & TRAITS.asksStepActive ? FLOW.underStepActive : 0);
}

function bindChain(scope: Scope, { first, links }: ExpressionOf<'chain'>): Bound {
  const { flow } = scope;
  let left = bindValue(scope, first);
  for (const { operator, operand } of links) {
    if ((operator === 'AND' || operator === 'OR') && left.type.kind !== 'integer') scope.flow |= flowUnder(left);
    left = bindBinary(scope, operator, left, bindValue(scope, operand), {
      start: first.span.start,
      end: operand.span.end,
    });
  }
  scope.flow = flow;
  return left;
}

function bindBase(scope: Scope, base: Expression): Bound {
  return base.kind === 'name' ? bindName(scope, base.name, true) : bindPlace(scope, base);
}

/** Any expression; one that is a place is not recorded as read. */
export function bindPlace(scope: Scope, node: Expression, wanted?: StType): Bound {
  const { span } = node;
  switch (node.kind) {
    case 'literal':
      return constant(node.value, LITERAL_TYPES[node.type], span);
    case 'typed':
      return bindTyped(scope, node);
    case 'name':
      return bindName(scope, node.name);
    case 'group':
      return bindPlace(scope, node.inner, wanted);
    case 'unary': {
      const operand = bindValue(scope, node.operand);
      return node.operator === 'NOT'
        ? bindNot(scope, operand, span, wanted)
        : bindSigned(scope, node.operator, operand, span);
    }
    case 'chain':
      return bindChain(scope, node);
    case 'field':
      return bindStep(scope, node) ?? bindField(scope, bindBase(scope, node.base), node.field, span);
    case 'bit': {
      const integer = bitsOf(scope, bindValue(scope, node.base), node.bit, span);
      return apply('getBit', [integer, constant(node.bit, LINT, span)], BOOL, span);
    }
    case 'index': {
      const base = bindBase(scope, node.base);
      const indexes = node.indexes.map((index) => bindValue(scope, index));
      return bindElement(scope, base, indexes, span);
    }
    case 'call':
      return bindCall(scope, node, BINDER);
    case 'invalid':
      return invalid(span);
  }
}

export function bindValue(scope: Scope, node: Expression, wanted?: StType): Bound {
  const value = read(scope, bindPlace(scope, node, wanted));
  if (value.type.kind !== 'void') return value;
  const name = value.kind === 'call' ? value.callee.name.text : scope.quote(value.span).replace(/\s*\(.*/, '');
  return scope.report('st-type', value.span, `${name} gives no value`, { hint: 'Call it as a statement of its own.' });
}

export function bindCondition(scope: Scope, node: Expression): Bound {
  const value = bindValue(scope, node);
  const { kind } = value.type;
  if (kind === 'bool' || kind === 'dynamic' || kind === 'error') return coerce(scope, value, BOOL, 'a condition');
  const message = `A condition must be TRUE or FALSE, but ${scope.quote(value.span)} is ${describe(value.type)}`;
  return scope.report('st-type', value.span, message, { hint: 'Compare it with something, as in level >= 50.' });
}

/** An expression that may use only literals and constants. */
export function bindConstantValue(scope: Scope, node: Expression, wanted?: StType): Bound {
  const { needsConstant } = scope;
  scope.needsConstant = true;
  const value = bindValue(scope, node, wanted);
  scope.needsConstant = needsConstant;
  return value.kind === 'constant' || isInvalid(value) ? value : notConstant(scope, node.span);
}

/** Undefined after a problem. */
export function bindConstant(scope: Scope, node: Expression, type: StType, what: string): Scalar | undefined {
  const value = coerceNow(scope, bindConstantValue(scope, node, type), type, what);
  return value.kind === 'constant' && !isInvalid(value) ? value.value : undefined;
}
