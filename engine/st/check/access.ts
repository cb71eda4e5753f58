/** Names, and the fields, bits and elements of what they name. */
import type { Span } from '../../documents/problem.ts';
import { LIBRARY } from '../library.ts';
import { asIdentifier, isIdentifier } from '../syntax/token.ts';
import type { ExpressionOf, Name } from '../syntax/tree.ts';
import { apply, type Bound, constant, invalid, isInvalid, type Place, placeOf, TRAITS } from './bound.ts';
import { asInteger, convert } from './coerce.ts';
import type { Scope } from './scope.ts';
import { BOOL, describe, isDynamic, LINT, type StType, TIME } from './types.ts';

export function notConstant(scope: Scope, span: Span): Bound {
  return scope.report('st-type', span, `A constant is needed here, and ${scope.quote(span)} is not one`);
}

function reportUndefined(scope: Scope, { text, key, span }: Name, isIndexed: boolean): Bound {
  if (!scope.isFirstUnknown(key)) return invalid(span);
  const { globals, chart } = scope;
  let hint = `Assign it in an action (${text} := …;), or declare it as a parameter.`;
  if (isIndexed) hint = 'Declare an array or a struct between VAR and END_VAR before using its parts.';
  const step = chart && globals.stepsByKey(chart).has(key);
  const suggestion = step
    ? { hint: `${text} is a step: ${text}.T is its time, and ${text}.X whether it is active.` }
    : scope.suggest(text, span, () => {
        const variables = [...scope.locals.values(), ...globals.variables.values()];
        return [...variables.map(({ name }) => name), ...globals.members.keys(), 'TRUE', 'FALSE'];
      });
  if (LIBRARY.has(key) || globals.functions.has(key)) hint += ` To call the function, write ${text}(…).`;
  return scope.report('undefined-variable', span, `The variable "${text}" is never assigned`, suggestion ?? { hint });
}

/** A variable or an enum's member. It is not yet recorded as read, since it may be assigned instead. */
export function bindName(scope: Scope, name: Name, isIndexed = false): Bound {
  const { key, span } = name;
  const variable = scope.variable(key);
  if (!variable) {
    const type = scope.globals.members.get(key);
    const member = type?.kind === 'enum' ? type.members.get(key) : undefined;
    return type && member ? constant(member.name, type, span) : reportUndefined(scope, name, isIndexed);
  }
  const isConstant = variable.role === 'constant' && (variable.preset !== undefined || variable.type.kind === 'error');
  if (scope.needsConstant && !isConstant) return notConstant(scope, span);
  return {
    ...placeOf(variable, span),
    traits: scope.globals.followStepActive.has(variable) ? TRAITS.asksStepActive : 0,
  };
}

/** Records that a place is read. */
export function read(scope: Scope, node: Bound): Bound {
  if (node.kind !== 'place') return node;
  const { variable, path, span } = node;
  if (variable.role === 'constant' && variable.preset !== undefined && path.length === 0) {
    return constant(variable.preset, variable.type, span);
  }
  if (variable.role === 'shared' && !scope.globals.isTrial && !scope.reads.has(variable))
    scope.reads.set(variable, span);
  return node;
}

/** Records that a place is assigned. Undefined if it is no place, or may not be. */
export function assigned(scope: Scope, node: Bound): Place | undefined {
  if (node.kind !== 'place') {
    const hint = node.kind === 'step' ? 'A step’s T and X are kept by the chart.' : undefined;
    if (!isInvalid(node)) scope.report('st-type', node.span, `${scope.quote(node.span)} cannot be assigned`, { hint });
    return undefined;
  }
  const { variable, span } = node;
  if (variable.role === 'parameter') {
    const hint = 'Assign its value to a variable of another name, and change that.';
    scope.report('assigns-parameter', span, `"${variable.name}" is a parameter, and parameters are read-only`, {
      hint,
    });
    return undefined;
  }
  if (variable.role === 'constant') {
    scope.report('st-type', span, `"${variable.name}" is a constant, and cannot be assigned`);
    return undefined;
  }
  if (scope.globals.isTrial) return node;
  scope.assigns.add(variable);
  if (variable.role === 'shared') {
    scope.traits |= TRAITS.assigns;
    scope.effect ??= `assigns the shared variable "${variable.name}"`;
  }
  return node;
}

function bindStepField(scope: Scope, name: Name, field: 'T' | 'X', span: Span, spellings: readonly string[]): Bound {
  const stepName = spellings.length === 1 ? spellings[0] : spellings.find((spelling) => spelling === name.text);
  const step = stepName === undefined ? undefined : scope.chart?.steps.get(stepName);
  if (step === undefined) {
    return scope.report('unknown-step', name.span, `"${name.text}" could be any of the steps ${spellings.join(', ')}`);
  }
  if (!isIdentifier(name.text)) {
    const renamed = asIdentifier(name.text);
    const why = name.text.includes('-') ? 'a dash is the minus sign' : 'it is not a name';
    const message = `"${name.text}.${field}" cannot be read, because in Structured Text ${why}`;
    return scope.report('step-name-not-identifier', span, message, { hint: `Rename the step to ${renamed}.` });
  }
  if (scope.needsConstant) return notConstant(scope, span);
  return { kind: 'step', type: field === 'T' ? TIME : BOOL, span, traits: 0, step, field };
}

/** Reads `name.field` as being about a step, where it is or was meant to be. */
export function bindStep(scope: Scope, { base, field, span }: ExpressionOf<'field'>): Bound | undefined {
  if (base.kind !== 'name') return undefined;
  const { name } = base;
  const { chart, globals } = scope;
  const variable = scope.variable(name.key);
  if (variable?.type.kind === 'struct' && variable.type.fields.has(field.key)) return undefined;
  const spellings = chart && globals.stepsByKey(chart).get(name.key);
  const isStepField = field.key === 't' || field.key === 'x';
  if (spellings && isStepField) return bindStepField(scope, name, field.key === 't' ? 'T' : 'X', span, spellings);
  if (variable?.type.kind === 'struct' || variable?.type.kind === 'error') return undefined;
  if (spellings && !variable) {
    const hint = `${name.text}.T is its time, and ${name.text}.X whether it is active.`;
    return scope.report('st-type', field.span, `A step has no field "${field.text}"`, { hint });
  }
  if (isStepField) {
    if (!scope.isFirstUnknown(name.key)) return invalid(span);
    const advice = chart
      ? (scope.suggest(name.text, name.span, () => chart.steps.keys()) ?? {
          hint: globals.actionSteps?.has(name.text)
            ? `For the action chart, ask STEP_ACTIVE('${name.text}').`
            : undefined,
        })
      : { hint: 'A function belongs to no chart. Pass the step’s T or X to it as an input.' };
    return scope.report('unknown-step', name.span, `There is no step "${name.text}" in this chart`, advice);
  }
  const path = `${name.text}.${field.text}`;
  if (variable || !globals.tag(path).ok || !scope.isFirstUnknown(name.key)) return undefined;
  const hint = `A tag is read with READ('${path}') and written with WRITE('${path}', value).`;
  return scope.report('undefined-variable', span, `"${path}" is not a variable`, { hint });
}

function partOf(scope: Scope, base: Bound, offset: Bound, type: StType, span: Span): Bound {
  if (isInvalid(offset)) return invalid(span);
  if (base.kind !== 'place') {
    return scope.report('st-type', span, 'Assign this result to a variable before using a part of it');
  }
  return { ...base, type, span, traits: base.traits | offset.traits, path: [...base.path, offset] };
}

export function bindField(scope: Scope, base: Bound, field: Name, span: Span): Bound {
  const { type } = base;
  if (isInvalid(base)) return invalid(span);
  if (type.kind !== 'struct') {
    return scope.report('st-type', span, `${scope.quote(base.span)} is ${describe(type)}, which has no fields`);
  }
  const found = type.fields.get(field.key);
  if (found) return partOf(scope, base, constant(found.index, LINT, field.span), found.type, span);
  const advice = scope.suggest(field.text, field.span, () => Array.from(type.fields.values(), ({ name }) => name));
  return scope.report('st-type', field.span, `${type.name} has no field "${field.text}"`, advice);
}

export function bindElement(scope: Scope, base: Bound, indexes: Bound[], span: Span): Bound {
  const { type } = base;
  if (isInvalid(base)) return invalid(span);
  const written = scope.quote(base.span);
  if (type.kind !== 'array') {
    const hint = type.kind === 'string' ? 'MID(text, 1, position) gives one character.' : undefined;
    return scope.report('st-type', span, `${written} is ${describe(type)}, not an array`, { hint });
  }
  const { dimensions, element } = type;
  if (indexes.length !== dimensions.length) {
    const needed = dimensions.length === 1 ? 'one index' : `${dimensions.length} indexes`;
    return scope.report('st-type', span, `${written} takes ${needed}, not ${indexes.length}`);
  }
  let offset: Bound | undefined;
  for (const [at, { low, high }] of dimensions.entries()) {
    const index = asInteger(scope, indexes[at] ?? invalid(span), 'an index');
    const within = convert('offset', index, LINT, low, high, written);
    const rows = offset && convert('multiplyInteger', offset, LINT, high - low + 1);
    offset = rows ? apply('addInteger', [rows, within], LINT, span) : within;
  }
  return partOf(scope, base, offset ?? invalid(span), element, span);
}

/** The integer that `base.bit` is a bit of. */
export function bitsOf(scope: Scope, base: Bound, bit: number, span: Span): Bound {
  const integer = isDynamic(base.type) ? asInteger(scope, base, 'a bit number') : base;
  const { type } = integer;
  if (isInvalid(integer)) return invalid(span);
  if (type.kind !== 'integer') {
    return scope.report('st-type', span, `${scope.quote(base.span)} is ${describe(type)}, which has no bits`);
  }
  if (bit < type.bits) return integer;
  return scope.report('st-type', span, `${scope.quote(base.span)} has bits 0 to ${type.bits - 1}, and no bit ${bit}`);
}
