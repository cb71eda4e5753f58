/** The `VAR` sections of an action or function. */
import { LIBRARY } from '../library.ts';
import type { Body, FunctionDeclaration } from '../syntax/tree.ts';
import { type BoundStatement, constant, constantOf, placeOf, type UserFunction, type Variable } from './bound.ts';
import { coerce } from './coerce.ts';
import { bindType, reportDuplicate } from './declare-types.ts';
import { bindConstantValue } from './expression.ts';
import { bindInitial, type Deferred } from './initial-value.ts';
import type { Scope } from './scope.ts';
import { ERROR, type Initial, LINT, type StType } from './types.ts';

function presetOf(
  scope: Scope,
  { section, initializer, names }: Body['variables'][number],
  type: StType,
): Initial | undefined {
  if (!initializer) return undefined;
  if (section === 'input') return bindInitial(scope, type, initializer, names[0]?.text ?? '');
  if (section !== 'constant' || initializer.kind === 'items' || initializer.kind === 'fields') return undefined;
  return scope.globals.trial(() => constantOf(coerce(scope, bindConstantValue(scope, initializer, type), type, '')));
}

/** Gives each variable its type. Initial values wait until the shared variables have theirs. */
export function declareLocals(scope: Scope, { variables }: Body): void {
  for (const declaration of variables) {
    const { section: role, names, initializer } = declaration;
    const declared = bindType(scope, declaration.type);
    const type = role === 'constant' && initializer?.kind === 'invalid' ? ERROR : declared;
    const preset = presetOf(scope, declaration, type);
    for (const name of names) {
      // In an action it would hide the phase's own, and an output would silently stay unassigned.
      if (scope.chart && scope.globals.variables.has(name.key))
        reportDuplicate(scope, name, 'a parameter or an output');
      if (scope.locals.has(name.key)) reportDuplicate(scope, name);
      else scope.locals.set(name.key, { name: name.text, type, role, preset, declaredAt: name });
    }
  }
}

export function declareFunction(scope: Scope, declaration: FunctionDeclaration, index: number): UserFunction {
  const { name, broken } = declaration;
  const { functions } = scope.globals;
  const type = declaration.result ? bindType(scope, declaration.result) : broken ? ERROR : undefined;
  const result: Variable | undefined = type && { name: name.text, type, role: 'local', declaredAt: name };
  if (result) scope.locals.set(name.key, result);
  declareLocals(scope, declaration);
  const locals = [...scope.locals.values()];
  const parameters = [
    ...locals.filter(({ role }) => role === 'input' || role === 'in-out'),
    ...locals.filter(({ role }) => role === 'output'),
  ];
  const declared = { name, index, result, parameters, broken, traits: 0, effect: undefined };
  // A standard function may be replaced, so that a later release can add one. A builtin is a promise to the reader.
  if (LIBRARY.get(name.key)?.builtin) reportDuplicate(scope, name, 'a builtin');
  else if (functions.has(name.key)) reportDuplicate(scope, name, 'a function');
  else functions.set(name.key, declared);
  return declared;
}

/** The statements that set the variables anew, each time the routine starts. */
export function initializeLocals(scope: Scope, { variables }: Body, result?: Variable): BoundStatement[] {
  const statements: BoundStatement[] = [];
  const later: BoundStatement[] = [];
  const start = (variable: Variable, initial: Initial, deferred: Deferred): void => {
    const span = variable.declaredAt?.span ?? { start: 0, end: 0 };
    const whole = placeOf(variable, span);
    statements.push({ kind: 'assign', span, place: whole, value: constant(initial, variable.type, span) });
    for (const { path, value } of deferred) {
      const place = { ...whole, type: value.type, path: path.map((offset) => constant(offset, LINT, span)) };
      later.push({ kind: 'assign', span: value.span, place, value });
    }
  };
  if (result) start(result, result.type.initial, []);
  for (const { section, names, initializer } of variables) {
    const declared = names.flatMap((name) => {
      const variable = scope.locals.get(name.key);
      return variable?.declaredAt === name ? [variable] : [];
    });
    const [first] = declared;
    if (!first || section === 'input' || section === 'in-out') continue;
    const deferred: Deferred = [];
    const initial = bindInitial(scope, first.type, initializer, first.name, deferred);
    for (const variable of declared) start(variable, initial, deferred);
  }
  return statements.concat(later);
}
