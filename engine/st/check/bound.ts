/** ST once it is checked: names are resolved, and every conversion and run-time check is spelt out. */
import type { Scalar } from '../../documents/model.ts';
import type { Span } from '../../documents/problem.ts';
import type { HostBuiltin } from '../machine.ts';
import { Fault } from '../run/fault.ts';
import { operate, type Operation, OPERATIONS } from '../run/operations.ts';
import type { Name, Section } from '../syntax/tree.ts';
import { ERROR, type Initial, type ListValue, type StType } from './types.ts';

export interface Variable {
  name: string;
  type: StType;
  /** A `hidden` one is the checker's own. The rest of a routine's are named for their section. */
  role: 'parameter' | 'shared' | 'hidden' | Section;
  /** Of the phase's parameters, outputs and implicit variables. */
  slot?: number;
  /** The value of a `CONSTANT` scalar, or the default of an input. */
  preset?: Initial;
  /** Where it is declared, or first assigned. */
  declaredAt?: Name;
}

/** What evaluating something may do, as bits. */
export const TRAITS = {
  readsPlant: 1,
  asksStepActive: 2,
  /** It waits, or changes something outside the variables. */
  acts: 4,
  assigns: 8,
} as const;

export interface UserFunction {
  name: Name;
  /** Its place among the functions. */
  index: number;
  result: Variable | undefined;
  /** Inputs and in-outs in their declared order, and then outputs. */
  parameters: Variable[];
  broken: boolean;
  /** Known once its body is checked. */
  traits: number;
  /** Why a condition may not call it, such as "calls WAIT". */
  effect: string | undefined;
}

/** A long chain is deep along `args[0]`, so whatever follows that way must loop, not recurse. */
export type Bound = { type: StType; span: Span; traits: number } & (
  | { kind: 'constant'; value: Scalar }
  | { kind: 'list'; value: ListValue }
  /** A variable, or a part of it: `path` holds offsets from 0. */
  | { kind: 'place'; variable: Variable; path: Bound[] }
  | { kind: 'apply'; operation: Operation; args: Bound[] }
  /** Stops at the first operand that decides. */
  | { kind: 'logic'; operation: 'and' | 'or'; args: [Bound, Bound] }
  /** Gives `value`, and keeps it in a hidden variable for later. */
  | { kind: 'keep'; variable: Variable; value: Bound }
  | { kind: 'step'; step: number; field: 'T' | 'X' }
  | { kind: 'host'; builtin: HostBuiltin; args: Bound[]; inLoop: boolean }
  /** `receivers` take the in-outs and outputs, and `after` hands them on. */
  | { kind: 'call'; callee: UserFunction; args: Bound[]; receivers: Variable[]; after: Assignment[]; inLoop: boolean }
  | { kind: 'invalid' }
);
export type BoundOf<Kind extends Bound['kind']> = Bound & { kind: Kind };
export type Place = BoundOf<'place'>;

export interface Assignment {
  place: Place;
  value: Bound;
}

export type BoundStatement = { span: Span } & (
  | ({ kind: 'assign' } & Assignment)
  | { kind: 'evaluate'; value: Bound }
  | { kind: 'if'; branches: { condition: Bound; body: BoundStatement[] }[]; otherwise: BoundStatement[] }
  | { kind: 'for'; counter: Place; from: Bound; to: Bound; by: Bound; body: BoundStatement[] }
  | { kind: 'while' | 'repeat'; condition: Bound; body: BoundStatement[] }
  | { kind: 'exit' | 'continue' | 'return' }
);

export function invalid(span: Span): Bound {
  return { kind: 'invalid', type: ERROR, span, traits: 0 };
}

export function isInvalid(node: Bound): boolean {
  return node.type.kind === 'error';
}

export function constant(value: Initial, type: StType, span: Span): Bound {
  return typeof value === 'object'
    ? { kind: 'list', type, span, traits: 0, value }
    : { kind: 'constant', type, span, traits: 0, value };
}

export function traitsOf(nodes: readonly Bound[]): number {
  let traits = 0;
  for (const node of nodes) traits |= node.traits;
  return traits;
}

export function placeOf(variable: Variable, span: Span): Place {
  return { kind: 'place', type: variable.type, span, traits: 0, variable, path: [] };
}

export function hidden(type: StType): Variable {
  return { name: '', type, role: 'hidden' };
}

/** A place for its first use, and the same place for later ones, which do not evaluate its indexes again. */
export function pinned(place: Place): [first: Place, later: Place] {
  const first: Bound[] = [];
  const later: Bound[] = [];
  for (const value of place.path) {
    const { type, span, traits } = value;
    const variable = hidden(type);
    first.push({ kind: 'keep', type, span, traits, variable, value });
    later.push(placeOf(variable, span));
  }
  return [
    { ...place, path: first },
    { ...place, path: later },
  ];
}

/** Folding longer strings would let a short text make a large program. */
const LONGEST_FOLDED_STRING = 1_000;

/** The result for constant arguments. An operation that faults is left to fault when it runs. */
export function fold(operation: Operation, args: readonly (Scalar | undefined)[]): Scalar | undefined {
  const known = args.filter((arg) => arg !== undefined);
  if (known.length < args.length) return undefined;
  if (known.some((arg) => typeof arg === 'string' && arg.length > LONGEST_FOLDED_STRING)) return undefined;
  try {
    const result = operate(OPERATIONS[operation][0], known);
    return typeof result === 'object' ? undefined : result;
  } catch (error) {
    if (error instanceof Fault) return undefined;
    throw error;
  }
}

export function constantOf(node: Bound | undefined): Scalar | undefined {
  return node?.kind === 'constant' ? node.value : undefined;
}

export function apply(operation: Operation, args: Bound[], type: StType, span: Span): Bound {
  if (args.some(isInvalid)) return invalid(span);
  const value = args[0]?.kind === 'constant' ? fold(operation, args.map(constantOf)) : undefined;
  if (value !== undefined) return constant(value, type, span);
  return { kind: 'apply', type, span, traits: traitsOf(args), operation, args };
}
