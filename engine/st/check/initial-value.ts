/** Initial values: `5`, `[1, 3(0)]`, `(low := 1, high := 2)`. */
import type { Span } from '../../documents/problem.ts';
import { LIMITS } from '../../limits.ts';
import type { Expression, Initializer } from '../syntax/tree.ts';
import { type Bound, isInvalid } from './bound.ts';
import { coerceNow } from './coerce.ts';
import { bindConstantValue, bindValue } from './expression.ts';
import type { Scope } from './scope.ts';
import { describe, type Initial, initialBytes, type ListValue, listValue, type StType, type TypeOf } from './types.ts';

/** Takes the parts of an initial value that are not constant, each with its offsets. */
export type Deferred = { path: number[]; value: Bound }[];

interface Target {
  type: StType;
  what: string;
  path: number[];
  /** Undefined where everything must be constant. */
  deferred: Deferred | undefined;
}

type Items = Extract<Initializer, { kind: 'items' }>['items'];

export function reportTooLarge(scope: Scope, span: Span, what: string): void {
  const message = `${what} would be larger than the limit of ${LIMITS.variablesBytes / 2 ** 20} MB for a run’s variables`;
  scope.report('limit-exceeded', span, message, {
    hint: 'Each number, BOOL or string counts 8 bytes, and text its length.',
  });
}

/** An array of several dimensions may list its rows in brackets of their own. */
function flatten(type: TypeOf<'array'>, items: Items, level: number): Items {
  const rest = type.dimensions.slice(level + 1);
  if (rest.length === 0 || type.element.kind === 'array') return items;
  const rowLength = rest.reduce((length, { low, high }) => length * (high - low + 1), 1);
  return items.flatMap((item) => {
    if (item.value?.kind !== 'items' || item.count !== 1) return [item];
    const row = flatten(type, item.value.items, level + 1);
    const missing = rowLength - row.reduce((sum, { count }) => sum + count, 0);
    // A row that is too long must not spill into the next one unnoticed.
    return [...row, { count: missing < 0 ? Infinity : missing, value: undefined }];
  });
}

function bindItems(scope: Scope, type: TypeOf<'array'>, items: Items, span: Span, target: Target): Initial {
  const runs: ListValue['runs'] = [];
  let filled = 0;
  for (const { count, value } of flatten(type, items, 0)) {
    if (filled + count > type.length) {
      scope.report('st-type', span, `These are more values than ${type.name} has room for`);
      return type.initial;
    }
    const element = { ...target, type: type.element, path: [...target.path, filled] };
    if (count !== 1) element.deferred = undefined;
    runs.push([count, value ? bindPart(scope, value, element) : type.element.initial]);
    filled += count;
  }
  runs.push([type.length - filled, type.element.initial]);
  return listValue(runs.filter(([count]) => count > 0));
}

function bindFields(
  scope: Scope,
  type: TypeOf<'struct'>,
  node: Extract<Initializer, { kind: 'fields' }>,
  target: Target,
): Initial {
  const runs = typeof type.initial === 'object' ? [...type.initial.runs] : [];
  const given = new Set<string>();
  for (const { name, value } of node.fields) {
    const field = type.fields.get(name.key);
    if (!field) {
      const advice = scope.suggest(name.text, name.span, () => Array.from(type.fields.values(), (each) => each.name));
      scope.report('st-type', name.span, `${type.name} has no field "${name.text}"`, advice);
      continue;
    }
    if (given.has(name.key)) scope.report('duplicate-name', name.span, `"${name.text}" is given twice`);
    given.add(name.key);
    const part = { ...target, type: field.type, what: field.name, path: [...target.path, field.index] };
    runs[field.index] = [1, bindPart(scope, value, part)];
  }
  return listValue(runs);
}

function bindLeaf(scope: Scope, node: Expression, { type, what, path, deferred }: Target): Initial {
  const value = coerceNow(scope, (deferred ? bindValue : bindConstantValue)(scope, node, type), type, what);
  if (value.kind === 'constant') return value.value;
  if (!isInvalid(value)) deferred?.push({ path, value });
  return type.initial;
}

function bindPart(scope: Scope, node: Initializer, target: Target): Initial {
  const { type, what } = target;
  if (node.kind !== 'items' && node.kind !== 'fields') return bindLeaf(scope, node, target);
  if (node.kind === 'items' && type.kind === 'array') return bindItems(scope, type, node.items, node.span, target);
  if (node.kind === 'fields' && type.kind === 'struct') return bindFields(scope, type, node, target);
  const given = node.kind === 'items' ? 'a list' : 'fields';
  if (type.kind !== 'error')
    scope.report('st-type', node.span, `${what} is ${describe(type)}, and cannot start as ${given}`);
  return type.initial;
}

/** Without `deferred`, the whole value must be constant. */
export function bindInitial(
  scope: Scope,
  type: StType,
  node: Initializer | undefined,
  what: string,
  deferred?: Deferred,
): Initial {
  const initial = node ? bindPart(scope, node, { type, what, path: [], deferred }) : type.initial;
  if (!node || initialBytes(initial) <= LIMITS.variablesBytes) return initial;
  reportTooLarge(scope, node.span, what);
  return type.initial;
}
