/** Calls of the builtins that reach outside the machine. */
import { MODES } from '../../documents/model.ts';
import type { Span } from '../../documents/problem.ts';
import { MTP_COMMANDS } from '../../mtp/index.ts';
import { BUILTIN_TRAITS, type LibraryFunction } from '../library.ts';
import type { HostBuiltin } from '../machine.ts';
import { itemAt } from '../run/values.ts';
import { quoted } from '../syntax/literals.ts';
import { type Bound, constant, constantOf, hidden, invalid, isInvalid, placeOf, TRAITS, traitsOf } from './bound.ts';
import { coerce, coerceNow, convert, secondsAsTime } from './coerce.ts';
import type { Scope } from './scope.ts';
import { lowerBound } from './standard-call.ts';
import { describe, DYNAMIC, isAggregate, LINT, REAL, STRING, type StType, TIME, typeNamed, VOID } from './types.ts';

export const PHASE_COMMANDS = ['Hold', 'Pause', 'Stop', 'Abort'];
const MTP_COMMAND_NAMES = MTP_COMMANDS.map(({ name }) => name);

function bindTag(scope: Scope, node: Bound, isWritten: boolean): StType | undefined {
  const path = constantOf(node);
  if (typeof path !== 'string') return undefined;
  const tag = scope.globals.tag(path);
  if (!tag.ok) {
    const text = tag.nearest === undefined ? undefined : quoted(tag.nearest);
    const fix = text === undefined ? undefined : { title: `Change to ${text}`, span: node.span, text };
    scope.report('unknown-role', node.span, tag.message, { hint: tag.hint ?? (text && `Did you mean ${text}?`), fix });
    return undefined;
  }
  if (isWritten && tag.writable === false) {
    scope.report('st-type', node.span, `The tag "${path}" is not writable`);
    return undefined;
  }
  return tag.type && typeNamed(tag.type);
}

/** A value as equipment takes it. */
function outward(scope: Scope, node: Bound): Bound {
  const { type, span } = node;
  if (type.kind === 'time') return convert('divide', node, REAL, 1_000);
  if (!isAggregate(type) && type.kind !== 'enum') return node;
  const hint = type.kind === 'enum' ? 'Convert it with TO_INT(…) or TO_STRING(…).' : 'Send its parts one by one.';
  return scope.report('st-type', span, `Equipment takes single values, and ${scope.quote(span)} is ${describe(type)}`, {
    hint,
  });
}

function oneOf(scope: Scope, node: Bound, names: readonly string[], what: string): Bound {
  const result = convert('canonical', node, STRING, names.join('|'));
  if (node.kind !== 'constant' || result.kind === 'constant') return result;
  const advice = scope.suggest(String(node.value), node.span, () => names, quoted);
  const message = `${scope.quote(node.span)} is not ${what}: those are ${names.join(', ')}`;
  return scope.report('st-type', node.span, message, advice);
}

function bindDwell(scope: Scope, node: Bound): Bound {
  const time = secondsAsTime(scope, node);
  if (time.type.kind !== 'time' && !isInvalid(time)) {
    const message = `WAIT takes a TIME or a number of seconds, but ${scope.quote(node.span)} is ${describe(node.type)}`;
    return scope.report('st-type', node.span, message);
  }
  if (Number(constantOf(time)) < 0) return scope.report('st-type', node.span, 'WAIT cannot wait for a negative time');
  return convert('dwell', time, TIME);
}

export function refuseStepActive(scope: Scope, span: Span, through?: string): Bound {
  const message = `STEP_ACTIVE cannot be used in this chart${through ? `, and ${through} calls it` : ''}`;
  const hint = 'It tells a transitional chart where the action chart was. For a step of this chart, read name.X.';
  return scope.report('step-active-in-action-chart', span, message, { hint });
}

function bindActionStep(scope: Scope, node: Bound, span: Span): Bound {
  if (scope.chart?.actionSteps === null) return refuseStepActive(scope, span);
  const name = constantOf(node);
  if (isInvalid(node)) return node;
  if (typeof name !== 'string')
    return scope.report('st-type', node.span, 'STEP_ACTIVE takes a step’s name as a literal');
  const steps = scope.chart?.actionSteps ?? scope.globals.actionSteps;
  // Without a transitional chart, nothing may call the function that this is in.
  const step = steps ? steps.get(name) : -1;
  if (step !== undefined) return constant(step, LINT, node.span);
  const advice = scope.suggest(name, node.span, () => steps?.keys() ?? [], quoted) ?? {
    hint: scope.chart?.steps.has(name) ? `That is a step of this chart, whose activity is ${name}.X.` : undefined,
  };
  return scope.report('step-active-unknown-step', node.span, `The action chart has no step "${name}"`, advice);
}

function checkArguments(scope: Scope, builtin: HostBuiltin, args: Bound[], span: Span): Bound[] {
  const change = (index: number, check: (node: Bound) => Bound): Bound[] =>
    args.map((node, at) => (at === index ? check(node) : node));
  switch (builtin) {
    case 'WRITE': {
      const tag = itemAt(args, 0);
      const type = bindTag(scope, tag, true);
      const what = `the tag "${constantOf(tag)}"`;
      return change(1, (value) => outward(scope, type ? coerceNow(scope, value, type, what) : value));
    }
    case 'WAIT':
      return change(0, (node) => bindDwell(scope, node));
    case 'PROMPT_VALUE':
    case 'AWAIT_RESULT': {
      const [text, min, max] = [itemAt(args, 0), itemAt(args, 1), itemAt(args, 2)];
      if (max.kind === 'constant' || isInvalid(max)) return change(1, () => lowerBound(scope, min, max, builtin));
      const variable = hidden(REAL);
      const kept: Bound = { kind: 'keep', type: REAL, span: max.span, traits: max.traits, variable, value: max };
      return [text, lowerBound(scope, min, kept, builtin), placeOf(variable, max.span), ...args.slice(3)];
    }
    case 'CALL_SERVICE':
    case 'MTP_SET':
      return args.map((node) => outward(scope, node));
    case 'MTP_COMMAND':
      return change(2, (node) => oneOf(scope, node, MTP_COMMAND_NAMES, 'an MTP command'));
    case 'COMMAND':
      return change(0, (node) => oneOf(scope, node, PHASE_COMMANDS, 'a command that a phase can give itself'));
    case 'MODE':
      return change(0, (node) => oneOf(scope, node, MODES, 'a mode'));
    case 'STEP_ACTIVE':
      return change(0, (node) => bindActionStep(scope, node, span));
    default:
      return args;
  }
}

/** Whether a call waits or has an effect. */
export function acts(builtin: HostBuiltin, argumentCount: number): boolean {
  const { waits, effect } = BUILTIN_TRAITS[builtin];
  return waits || (effect && (builtin !== 'MODE' || argumentCount > 0));
}

export function bindHostCall(
  scope: Scope,
  builtin: HostBuiltin,
  entry: LibraryFunction,
  given: Bound[],
  span: Span,
): Bound {
  const args = checkArguments(scope, builtin, given, span);
  let traits: number = builtin === 'STEP_ACTIVE' ? TRAITS.asksStepActive : TRAITS.readsPlant;
  if (acts(builtin, args.length)) {
    traits = TRAITS.acts;
    scope.effect ??= `calls ${builtin}`;
  }
  if (builtin === 'STEP_ACTIVE' && args.some(isInvalid)) return invalid(span);
  scope.recordCall(builtin, args, span, traits);
  const type = entry.result === undefined ? VOID : entry.result === 'ANY' ? DYNAMIC : typeNamed(entry.result);
  const call: Bound = {
    kind: 'host',
    type,
    span,
    traits: traits | traitsOf(args),
    builtin,
    args,
    inLoop: scope.inLoop,
  };
  const tagType = builtin === 'READ' ? bindTag(scope, itemAt(args, 0), false) : undefined;
  return tagType ? coerce(scope, call, tagType, scope.quote(span)) : call;
}
