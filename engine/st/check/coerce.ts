/** The conversions that happen without being written, and the run-time checks that go with them. */
import type { Scalar } from '../../documents/model.ts';
import type { Operation } from '../run/operations.ts';
import { apply, type Bound, constant, invalid, isInvalid } from './bound.ts';
import type { Scope } from './scope.ts';
import { canBecome, describe, DYNAMIC, isAggregate, isDynamic, isNumeric, isSame } from './types.ts';
import { LINT, NUMBER, STRING, type StType, TIME } from './types.ts';

/** Applies an operation to a value and some constants. */
export function convert(operation: Operation, node: Bound, type: StType, ...constants: Scalar[]): Bound {
  const rest = constants.map((value) => constant(value, DYNAMIC, node.span));
  return apply(operation, [node, ...rest], type, node.span);
}

function retyped(node: Bound, type: StType): Bound {
  return node.type === type ? node : { ...node, type };
}

function checked(scope: Scope, operation: Operation, node: Bound, type: StType): Bound {
  return convert(operation, node, type, scope.quote(node.span));
}

/** A dynamic value, checked to be a number. Any other is left as it is. */
export function asNumber(scope: Scope, node: Bound): Bound {
  return node.type.kind === 'dynamic' ? checked(scope, 'needNumber', node, NUMBER) : node;
}

/** A number of seconds as a `TIME`. Any other value is left as it is. */
export function secondsAsTime(scope: Scope, node: Bound): Bound {
  const number = asNumber(scope, node);
  return isNumeric(number.type) ? convert('secondsToMs', number, TIME) : node;
}

function attempt(scope: Scope, node: Bound, target: StType, what: string): Bound | undefined {
  const source = node.type;
  switch (target.kind) {
    case 'integer': {
      const whole = isDynamic(source) ? checked(scope, 'needWhole', node, LINT) : node;
      if (whole.type.kind !== 'integer') return undefined;
      if (whole.type.min >= target.min && whole.type.max <= target.max) return retyped(whole, target);
      return convert('fit', whole, target, target.min, target.max, `${what} (${target.name})`);
    }
    case 'real':
    case 'number':
      return source.kind === 'dynamic' || isNumeric(source) ? retyped(asNumber(scope, node), target) : undefined;
    case 'time':
      if (isDynamic(source)) return secondsAsTime(scope, node);
      break;
    case 'bool':
      if (source.kind === 'dynamic') return checked(scope, 'needBool', node, target);
      break;
    case 'string': {
      const text = source.kind === 'dynamic' ? checked(scope, 'needString', node, STRING) : node;
      if (text.type.kind !== 'string') return undefined;
      if (target.maxLength === undefined) return text;
      return convert('fitLength', text, target, target.maxLength, `${what} (${target.name})`);
    }
    case 'enum': {
      const member = canBecome(source, target) ? target.members.get(source.name.toLowerCase()) : undefined;
      if (member) return constant(member.name, target, node.span);
      break;
    }
    default:
  }
  return isSame(source, target) ? node : undefined;
}

function hintFor(source: StType, target: StType): string | undefined {
  if (target.kind === 'integer' && source.kind === 'real')
    return `Round it with TO_${target.name}(…), or cut it with TRUNC(…).`;
  if (target.kind === 'time' && isNumeric(source)) return 'Write a duration such as T#5s, or multiply seconds by T#1s.';
  if (source.kind === 'time' && isNumeric(target)) return 'Divide it by T#1s for seconds.';
  if (target.kind === 'bool' && isNumeric(source)) return 'Write TRUE or FALSE, or compare it, as in level > 0.';
  if (target.kind === 'string' && !isAggregate(source)) return 'Make text of it with TO_STRING(…) or CONCAT(…).';
  return source.kind === 'string' && isNumeric(target) ? 'Convert it with STRING_TO_REAL(…).' : undefined;
}

/** Gives `node` as a `target`. `what` names the thing that takes it. */
export function coerce(scope: Scope, node: Bound, target: StType, what: string): Bound {
  if (isInvalid(node) || target.kind === 'error') return invalid(node.span);
  const result = attempt(scope, node, target, what);
  if (result) return result;
  const message = `${what} takes ${describe(target)}, but ${scope.quote(node.span)} is ${describe(node.type)}`;
  const sentence = message.replace(/^(?:the|a|an) /, (article) => article.charAt(0).toUpperCase() + article.slice(1));
  return scope.report('st-type', node.span, sentence, { hint: hintFor(node.type, target) });
}

/** As `coerce`, but a constant that does not fit is a problem now, and not a fault later. */
export function coerceNow(scope: Scope, node: Bound, target: StType, what: string): Bound {
  const result = coerce(scope, node, target, what);
  if (node.kind !== 'constant' || result.kind !== 'apply') return result;
  const holds = target.kind === 'integer' ? `, which holds ${target.min} to ${target.max}` : '';
  return scope.report('st-type', node.span, `${scope.quote(node.span)} does not fit ${what} (${target.name})${holds}`);
}

/** An integer of any width, which keeps its type. */
export function asInteger(scope: Scope, node: Bound, what: string): Bound {
  return node.type.kind === 'integer' ? node : coerce(scope, node, LINT, what);
}

/** Any single value as the text that a message shows. */
export function asText(scope: Scope, node: Bound, what: string): Bound {
  const { kind } = node.type;
  if (isAggregate(node.type)) return coerce(scope, node, STRING, what);
  if (kind === 'string' || kind === 'enum') return retyped(node, STRING);
  return convert(kind === 'time' ? 'formatTime' : 'format', node, STRING);
}

/** An enum's value as its number. */
export function ordinalOf(node: Bound): Bound {
  if (node.type.kind !== 'enum') return node;
  const member = node.kind === 'constant' ? node.type.members.get(String(node.value).toLowerCase()) : undefined;
  if (member) return constant(member.value, LINT, node.span);
  return apply('ordinal', [node, constant(node.type.table, DYNAMIC, node.span)], LINT, node.span);
}
