import { CYCLIC_BLOCKS, LIBRARY, type LibraryFunction } from '../library.ts';
import { itemAt } from '../run/values.ts';
import type { Argument, Expression, ExpressionOf } from '../syntax/tree.ts';
import { assigned, notConstant, read } from './access.ts';
import { matchArguments, type Signature } from './arguments.ts';
import { type Assignment, type Bound, constant, hidden, invalid, isInvalid, pinned, placeOf } from './bound.ts';
import { TRAITS, traitsOf, type UserFunction, type Variable } from './bound.ts';
import { asInteger, asText, coerce } from './coerce.ts';
import { acts, bindHostCall, refuseStepActive } from './host-call.ts';
import type { Scope } from './scope.ts';
import { bindStandardCall } from './standard-call.ts';
import { type StType, typeNamed, VOID } from './types.ts';

type Call = ExpressionOf<'call'>;

/** How a call checks its arguments, which are expressions like the one that it is in. */
export interface ExpressionBinder {
  value(scope: Scope, node: Expression, wanted?: StType): Bound;
  /** Without recording it as read. */
  place(scope: Scope, node: Expression): Bound;
}

/** What is left to do for a call that is wrong: its arguments may have mistakes of their own. */
function giveUp(scope: Scope, call: Call, bind: ExpressionBinder): Bound {
  for (const { value, isOutput } of call.args) if (!isOutput) bind.value(scope, value);
  return invalid(call.span);
}

function reportUnknown(scope: Scope, { callee: { text, key, span } }: Call): void {
  const { globals } = scope;
  // Calling an instance of a function block, whose declaration is already reported.
  if (scope.locals.get(key)?.type.kind === 'error' || !scope.isFirstUnknown(key)) return;
  const instead = CYCLIC_BLOCKS.get(key);
  if (instead) {
    const message = `There is no ${text.toUpperCase()}: an action runs once, and not on every scan`;
    scope.report('unknown-function', span, message, { hint: instead });
    return;
  }
  const advice = scope.suggest(text, span, () => [
    ...Array.from(globals.functions.values(), ({ name }) => name.text),
    ...Array.from(LIBRARY.values(), ({ name }) => name),
  ]);
  const hint = scope.variable(key) ? 'It is a variable. An array’s index goes in square brackets.' : undefined;
  scope.report('unknown-function', span, `There is no function "${text}"`, hint ? { hint } : advice);
}

function refuseInCondition(scope: Scope, call: Call, why: string): void {
  const hint = 'Do that in a step’s action, keep the result in a variable, and test the variable here.';
  scope.report('effect-in-condition', call.span, `A condition may not wait or cause an effect, but ${why}`, { hint });
}

function bindLibraryArgument(scope: Scope, entry: LibraryFunction, at: number, node: Bound): Bound {
  const { name, type } = itemAt(entry.parameters, Math.min(at, entry.parameters.length - 1));
  const what = entry.parameters.length === 1 ? entry.name : `"${name}" of ${entry.name}`;
  if (type === 'ANY_ELEMENTARY') return asText(scope, node, what);
  // INT_TO_REAL takes any integer, since a variable that is declared by assignment has no narrower type.
  if (type === 'ANY_INT' || typeNamed(type).kind === 'integer') return asInteger(scope, node, what);
  return type.startsWith('ANY') ? node : coerce(scope, node, typeNamed(type), what);
}

function bindLibraryCall(scope: Scope, call: Call, entry: LibraryFunction, bind: ExpressionBinder): Bound {
  const { name, parameters, repeats, builtin } = entry;
  if (builtin && scope.isCondition && acts(builtin, call.args.length)) {
    refuseInCondition(scope, call, `this one calls ${builtin}`);
    return giveUp(scope, call, bind);
  }
  const output = call.args.find(({ isOutput }) => isOutput);
  if (output) scope.report('st-type', output.value.span, `${name} has no outputs to take with =>`);
  const matched = output
    ? undefined
    : matchArguments(scope, call, { name, parameters, repeats, usage: () => entry.signature });
  if (!matched) return giveUp(scope, call, bind);
  const args: Bound[] = [];
  for (const argument of matched) {
    if (argument) args.push(bindLibraryArgument(scope, entry, args.length, bind.value(scope, argument.value)));
  }
  return builtin
    ? bindHostCall(scope, builtin, entry, args, call.span)
    : bindStandardCall(scope, entry, args, call.span);
}

export function signatureOf({ name, parameters }: UserFunction): Signature {
  const shown = ({ name: parameter, type }: Variable): string => `${parameter}: ${type.name}`;
  return {
    name: name.text,
    parameters: parameters.map((each) => ({
      name: each.name,
      optional: each.role === 'output' || each.preset !== undefined,
    })),
    repeats: false,
    usage: () => `${name.text}(${parameters.map(shown).join(', ')})`,
  };
}

interface Passing {
  args: Bound[];
  receivers: Variable[];
  after: Assignment[];
}

/** An in-out is copied in at the call, and both it and an output are copied back when the function returns. */
function pass(
  scope: Scope,
  passing: Passing,
  parameter: Variable,
  what: string,
  argument: Argument,
  bind: ExpressionBinder,
): void {
  const { name, isOutput, value } = argument;
  const { role, type } = parameter;
  if (name && isOutput !== (role === 'output')) {
    const how = isOutput ? 'an input, and is given with :=' : 'an output, and is taken with =>';
    scope.report('st-type', name.span, `${what} is ${how}`);
    return;
  }
  if (role === 'input') {
    passing.args.push(coerce(scope, bind.value(scope, value, type), type, what));
    return;
  }
  const place = assigned(scope, bind.place(scope, value));
  const receiver = passing.receivers.at(-1);
  if (!place || !receiver) return;
  const [first, later] = role === 'in-out' ? pinned(place) : [undefined, place];
  const given = first && coerce(scope, read(scope, first), type, what);
  if (given) passing.args.push(given);
  if (given && isInvalid(given)) return;
  const back = placeOf(receiver, value.span);
  const fits = place.type.kind !== 'integer' || type.kind !== 'real';
  if (!fits) scope.report('st-type', value.span, `${what} is a REAL, so ${scope.quote(value.span)} must be one too`);
  else passing.after.push({ place: later, value: coerce(scope, back, place.type, scope.quote(value.span)) });
}

function bindUserCall(scope: Scope, call: Call, callee: UserFunction, bind: ExpressionBinder): Bound {
  const { span } = call;
  const name = callee.name.text;
  const isUsable = !callee.broken && scope.expand(callee.parameters.length, span);
  const matched = isUsable ? matchArguments(scope, call, signatureOf(callee)) : undefined;
  if (!matched) return giveUp(scope, call, bind);
  const handsBack = callee.parameters.some(({ role }, at) => role !== 'input' && matched[at]);
  const effect = callee.effect ?? (handsBack ? 'assigns to its arguments' : undefined);
  if (scope.isCondition && effect !== undefined) {
    refuseInCondition(scope, call, `${name} ${effect}`);
    return giveUp(scope, call, bind);
  }
  if (callee.traits & TRAITS.asksStepActive && scope.chart?.actionSteps === null) {
    refuseStepActive(scope, span, name);
    return giveUp(scope, call, bind);
  }
  const passing: Passing = { args: [], receivers: [], after: [] };
  for (const [at, parameter] of callee.parameters.entries()) {
    const { role, type, preset } = parameter;
    const argument = matched[at];
    if (role !== 'input') passing.receivers.push(hidden(type));
    if (argument) pass(scope, passing, parameter, `"${parameter.name}" of ${name}`, argument, bind);
    else if (role === 'input' && preset !== undefined) passing.args.push(constant(preset, type, { start: 0, end: 0 }));
  }
  scope.effect ??= callee.effect;
  scope.recordCall(callee, passing.args, span, callee.traits);
  const traits = callee.traits | traitsOf(passing.args) | (handsBack ? TRAITS.assigns : 0);
  return { kind: 'call', type: callee.result?.type ?? VOID, span, traits, callee, ...passing, inLoop: scope.inLoop };
}

export function bindCall(scope: Scope, call: Call, bind: ExpressionBinder): Bound {
  const own = scope.globals.functions.get(call.callee.key);
  const entry = own ? undefined : LIBRARY.get(call.callee.key);
  if (scope.needsConstant && (!entry || entry.builtin)) return notConstant(scope, call.span);
  if (own) return bindUserCall(scope, call, own, bind);
  if (entry) return bindLibraryCall(scope, call, entry, bind);
  reportUnknown(scope, call);
  return giveUp(scope, call, bind);
}
