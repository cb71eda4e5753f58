import type { Span } from '../../documents/problem.ts';
import { LIMITS } from '../../limits.ts';
import type { Declaration, Expression, Name, Range, TypeSpec } from '../syntax/tree.ts';
import { components } from './components.ts';
import { bindConstant, findType } from './expression.ts';
import { bindInitial, reportTooLarge } from './initial-value.ts';
import type { Scope } from './scope.ts';
import {
  ELEMENTARY,
  ERROR,
  type Field,
  initialBytes,
  isAggregate,
  LINT,
  listValue,
  type StType,
  type TypeOf,
} from './types.ts';

export function reportDuplicate(scope: Scope, { text, span }: Name, as = 'declared'): void {
  scope.report('duplicate-name', span, `"${text}" is already ${as}`, {
    hint: 'Choose another name. Letter case makes no difference.',
  });
}

function wholeConstant(scope: Scope, node: Expression, type: StType = LINT): number | undefined {
  const value = bindConstant(scope, node, type, 'a bound');
  return value === undefined ? undefined : Number(value);
}

function bindBounds(scope: Scope, range: Range, type?: StType): { low: number; high: number } | undefined {
  const low = wholeConstant(scope, range.low, type);
  const high = range.high ? wholeConstant(scope, range.high, type) : low;
  if (low === undefined || high === undefined) return undefined;
  if (low <= high) return { low, high };
  scope.report('st-type', range.low.span, `The range ${low}..${high} is empty: the lower bound comes first`);
  return undefined;
}

function bindNarrowed(scope: Scope, base: StType, range: Range, span: Span): StType {
  const name = scope.quote(span);
  if (base.kind === 'string' && !range.high) {
    const maxLength = wholeConstant(scope, range.low, ELEMENTARY.get('udint'));
    return maxLength === undefined ? ERROR : { ...base, name, maxLength };
  }
  if (base.kind === 'integer' && range.high) {
    const bounds = bindBounds(scope, range, base);
    return bounds
      ? { ...base, name, min: bounds.low, max: bounds.high, initial: bounds.low, isBitString: false }
      : ERROR;
  }
  const hint = 'An integer may have a range, as in INT(0..100), and a string a length, as in STRING[20].';
  return base.kind === 'error' ? ERROR : scope.report('st-type', span, `${name} is not a type`, { hint }).type;
}

function depthOf(type: StType): number {
  return isAggregate(type) ? type.depth : 0;
}

function withinLimits(scope: Scope, type: TypeOf<'array' | 'struct'>, span: Span): StType {
  if (type.depth > LIMITS.stDepth) {
    return scope.report('limit-exceeded', span, `Types are nested deeper than the limit of ${LIMITS.stDepth}`).type;
  }
  if (initialBytes(type.initial) <= LIMITS.variablesBytes) return type;
  reportTooLarge(scope, span, type.name);
  return ERROR;
}

function bindArray(scope: Scope, spec: Extract<TypeSpec, { kind: 'array' }>): StType {
  const dimensions = spec.dimensions.flatMap((range) => bindBounds(scope, range) ?? []);
  const element = bindType(scope, spec.element);
  if (dimensions.length < spec.dimensions.length || element.kind === 'error') return ERROR;
  const length = dimensions.reduce((product, { low, high }) => product * (high - low + 1), 1);
  const initial = listValue([[length, element.initial]]);
  const depth = depthOf(element) + dimensions.length;
  const name = scope.quote(spec.span);
  return withinLimits(scope, { kind: 'array', name, initial, dimensions, element, length, depth }, spec.span);
}

function enumOf(name: string, members: TypeOf<'enum'>['members']): TypeOf<'enum'> {
  const values = [...members.values()];
  const table = listValue(values.flatMap((member) => [member.name, member.value]).map((item) => [1, item]));
  return { kind: 'enum', name, initial: values[0]?.name ?? '', members, table };
}

function bindEnum(scope: Scope, spec: Extract<TypeSpec, { kind: 'enum' }>, name: string): StType {
  const members: TypeOf<'enum'>['members'] = new Map();
  let next = 0;
  for (const member of spec.members) {
    const value = (member.value && wholeConstant(scope, member.value)) ?? next;
    next = value + 1;
    if (members.has(member.name.key)) reportDuplicate(scope, member.name, 'a value of this type');
    else members.set(member.name.key, { name: member.name.text, value });
  }
  const type = enumOf(name, members);
  const bareNames = scope.globals.members;
  for (const [key, member] of members) {
    bareNames.set(key, bareNames.has(key) ? { ...enumOf(member.name, new Map([[key, member]])), isBare: true } : type);
  }
  return type;
}

/** A type with the initial value that its declaration gives it. */
function bindDeclared(scope: Scope, { names, type: spec, initializer }: Declaration, name?: string): StType {
  const type = bindType(scope, spec, name);
  if (type.kind === 'error') return type;
  return { ...type, name: name ?? type.name, initial: bindInitial(scope, type, initializer, names[0]?.text ?? '') };
}

function bindStruct(scope: Scope, spec: Extract<TypeSpec, { kind: 'struct' }>, name: string): StType {
  const fields = new Map<string, Field>();
  let depth = 1;
  for (const declaration of spec.fields) {
    const type = bindDeclared(scope, declaration);
    depth = Math.max(depth, depthOf(type) + 1);
    for (const field of declaration.names) {
      if (fields.has(field.key)) reportDuplicate(scope, field, 'a field of this struct');
      else fields.set(field.key, { name: field.text, type, index: fields.size });
    }
  }
  if (spec.fields.length === 0) return scope.report('st-type', spec.span, 'A struct needs at least one field').type;
  const initial = listValue(Array.from(fields.values(), ({ type }) => [1, type.initial]));
  return withinLimits(scope, { kind: 'struct', name, initial, fields, depth }, spec.span);
}

export function bindType(scope: Scope, spec: TypeSpec, name = scope.quote(spec.span)): StType {
  switch (spec.kind) {
    case 'named': {
      const base = findType(scope, spec.name);
      return spec.range ? bindNarrowed(scope, base, spec.range, spec.span) : base;
    }
    case 'array':
      return bindArray(scope, spec);
    case 'enum':
      return bindEnum(scope, spec, name);
    case 'struct':
      return bindStruct(scope, spec, name);
    case 'invalid':
      return ERROR;
  }
}

function namesIn(spec: TypeSpec): string[] {
  if (spec.kind === 'named') return [spec.name.key];
  if (spec.kind === 'array') return namesIn(spec.element);
  return spec.kind === 'struct' ? spec.fields.flatMap(({ type }) => namesIn(type)) : [];
}

/** Types may be declared in any order. */
export function declareTypes(scope: Scope, declarations: readonly Declaration[]): void {
  const { types } = scope.globals;
  const declared = new Map<string, { name: Name; declaration: Declaration }>();
  for (const declaration of declarations) {
    for (const name of declaration.names) {
      if (declared.has(name.key) || ELEMENTARY.has(name.key)) reportDuplicate(scope, name, 'a type');
      else declared.set(name.key, { name, declaration });
    }
  }
  const used = ({ declaration }: { declaration: Declaration }) =>
    namesIn(declaration.type).flatMap((key) => declared.get(key) ?? []);
  for (const component of components(declared.values(), used)) {
    const [first] = component;
    const isCycle = first !== undefined && (component.length > 1 || used(first).includes(first));
    if (isCycle) scope.report('st-type', first.name.span, `The type ${first.name.text} contains itself`);
    for (const { name, declaration } of component) {
      types.set(name.key, isCycle ? ERROR : bindDeclared(scope, declaration, name.text));
    }
  }
}
