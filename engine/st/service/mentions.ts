/** What each name in the ST of one source stands for. */
import type { Span } from '../../documents/problem.ts';
import type { UserFunction, Variable } from '../check/bound.ts';
import type { StDeclared } from '../check/check.ts';
import type { Scope } from '../check/scope.ts';
import type { StType } from '../check/types.ts';
import { LIBRARY, type LibraryFunction } from '../library.ts';
import type { StepScope, StPlace } from '../source.ts';
import type { Token } from '../syntax/token.ts';
import { holds, keyOf, Reading } from './reading.ts';
import { StringUses } from './string-uses.ts';

export type Meaning =
  | { kind: 'variable'; variable: Variable }
  | { kind: 'function'; declared: UserFunction }
  | { kind: 'library'; entry: LibraryFunction }
  /** By the id that its `StepScope` gives. */
  | { kind: 'step'; step: number }
  | { kind: 'role'; role: string; path: string }
  | { kind: 'type' | 'member'; type: StType };

export interface Mention extends StPlace {
  meaning: Meaning;
  /** The action, condition or function that it is in. */
  scope: Scope;
  /** It is between quotes, where any name can be written. */
  inString: boolean;
}

function ofVariable(scope: Scope, variable: Variable | undefined): Meaning | undefined {
  const declared = variable && scope.globals.functions.get(variable.name.toLowerCase());
  if (declared && declared.result === variable) return { kind: 'function', declared };
  return variable && { kind: 'variable', variable };
}

function ofType(scope: Scope, key: string): Meaning | undefined {
  const type = scope.globals.types.get(key);
  return type && { kind: 'type', type };
}

function ofCallee(scope: Scope, key: string): Meaning | undefined {
  const [declared, entry] = [scope.globals.functions.get(key), LIBRARY.get(key)];
  return declared ? { kind: 'function', declared } : entry && { kind: 'library', entry };
}

/** The step that `name.field` is about, by the checker's rule: a struct with that field comes first. */
export function stepBefore(scope: Scope, name: string, field: string): number | undefined {
  const type = scope.variable(name.toLowerCase())?.type;
  if (!scope.chart || (type?.kind === 'struct' && type.fields.has(field))) return undefined;
  if (type && field !== 't' && field !== 'x') return undefined;
  const spellings = scope.globals.stepsByKey(scope.chart).get(name.toLowerCase()) ?? [];
  return scope.chart.steps.get(spellings.length === 1 ? (spellings[0] ?? name) : name);
}

function ofName(reading: Reading, index: number, token: Token, scope: Scope): Meaning | undefined {
  const { tokens, brackets } = reading;
  const [before, after, key] = [tokens[index - 1]?.kind, tokens[index + 1]?.kind, keyOf(token)];
  const bracket = brackets[index];
  if (before === '.' || before === 'prefix' || (before === 'VAR' && key === 'constant' && after !== ':'))
    return undefined;
  const own = reading.functionAt(token.start);
  if (own?.tree.span.start === token.start) return undefined;
  if (own?.tree.name.span.start === token.start) return { kind: 'function', declared: own.declared };
  if (reading.analysis.declarations.types.some(({ span }) => scope.chart === undefined && holds(span, token.start)))
    return ofType(scope, key);
  if (reading.typesAt(token.start).some(({ span }) => holds(span, token.start)))
    return bracket ? ofVariable(scope, scope.locals.get(key)) : ofType(scope, key);
  if (after === '(') return ofCallee(scope, key);
  if (bracket && (before === '(' || before === ',') && (after === ':=' || after === '=>')) {
    const parameters = scope.globals.functions.get(keyOf(bracket.callee))?.parameters;
    const parameter = parameters?.find(({ name }) => name.toLowerCase() === key);
    return ofVariable(scope, parameter);
  }
  const step = after === '.' ? stepBefore(scope, String(token.value), keyOf(tokens[index + 2])) : undefined;
  if (step !== undefined) return { kind: 'step', step };
  const type = scope.globals.members.get(key);
  return ofVariable(scope, scope.variable(key)) ?? (type && { kind: 'member', type });
}

/** All the texts of one analysis, each read when it is first asked about. */
export class Mentions {
  readonly analysis: StDeclared;
  /** What `STEP_ACTIVE` asks about, also where it is refused. */
  readonly actionSteps: StepScope['steps'];
  readonly stringUses = new StringUses(() => this.#readAll());
  readonly #readings = new Map<StPlace['piece'], Reading>();
  #all: Mention[] | undefined;

  constructor(analysis: StDeclared, actionSteps: StepScope['steps'] = new Map()) {
    this.analysis = analysis;
    this.actionSteps = actionSteps;
  }

  read(piece: StPlace['piece']): Reading {
    const reading = this.#readings.get(piece) ?? new Reading(this.analysis, piece);
    this.#readings.set(piece, reading);
    return reading;
  }

  /** By piece, and then by place. */
  all(): readonly Mention[] {
    return (this.#all ??= this.#readAll().flatMap((reading) => this.#within(reading)));
  }

  /** The one that a cursor is in or just behind. */
  at(piece: StPlace['piece'], offset: number): Mention | undefined {
    return this.#within(this.read(piece)).findLast(({ span }) => span.start <= offset && offset <= span.end);
  }

  #readAll(): Reading[] {
    return [this.read('declarations'), ...this.analysis.pieces.map((_, piece) => this.read(piece))];
  }

  #within(reading: Reading): Mention[] {
    const mentions: Mention[] = [];
    for (const [index, token] of reading.tokens.entries()) {
      const { kind, start, end } = token;
      if (kind !== 'name' && kind !== 'string') continue;
      const scope = reading.scopeAt(start);
      const add = (meaning: Meaning | undefined, span: Span): void => {
        if (meaning) mentions.push({ piece: reading.piece, span, meaning, scope, inString: kind === 'string' });
      };
      const path = String(token.value);
      const use = kind === 'string' ? this.stringUses.of(reading, index) : undefined;
      if (kind === 'name') add(ofName(reading, index, token, scope), { start, end });
      else if (use === 'step') {
        const step = this.actionSteps.get(path);
        if (step !== undefined) add({ kind: 'step', step }, { start: start + 1, end: end - 1 });
      } else if (use === 'tag') {
        const [written = ''] = reading.text.slice(start + 1, end - 1).split('.');
        const [role = ''] = path.split('.');
        add({ kind: 'role', role, path }, { start: start + 1, end: start + 1 + written.length });
      }
    }
    return mentions;
  }
}
