/** What the ST checker is given, and what it finds out. It knows nothing of YAML or of how a chart runs. */
import type { ScalarType } from '../documents/model.ts';
import type { ProblemCode, Span, TextFix } from '../documents/problem.ts';
import type { HostBuiltin } from './machine.ts';

/** One chart with its sub-charts: the steps whose `.T` and `.X` its ST may read. */
export interface StepScope {
  /** Step name to the id that the machine hands to its `Environment`. */
  steps: ReadonlyMap<string, number>;
  /** What `STEP_ACTIVE` resolves against. Null where it is refused, as in the action chart. */
  actionSteps: ReadonlyMap<string, number> | null;
}

export interface StPiece {
  kind: 'action' | 'condition';
  text: string;
  scope: StepScope;
}

export interface DeclaredVariable {
  name: string;
  type: ScalarType;
  /** A parameter is read-only. An output reads as its type's zero until it is assigned. */
  role: 'parameter' | 'output';
}

/** What a literal tag path means. Without a type it is checked when it runs. */
export type TagLookup =
  | { ok: true; type?: ScalarType; writable?: boolean }
  | { ok: false; message: string; hint?: string; /** The path that was probably meant. */ nearest?: string };

/** All the ST that shares one set of variables: a phase, a safe-state chart or a simulation model. */
export interface StSource {
  /** `TYPE` and `FUNCTION` declarations. */
  declarations: string;
  /** These take the first variable slots, in this order. */
  variables: readonly DeclaredVariable[];
  pieces: readonly StPiece[];
  tag(path: string): TagLookup;
}

export interface StPlace {
  /** An index into `pieces`, or the declarations. */
  piece: number | 'declarations';
  span: Span;
}

export interface StProblem extends StPlace {
  code: ProblemCode;
  message: string;
  hint?: string;
  fix?: TextFix;
}

/** A call of a host builtin that a piece makes, itself or through functions. */
export interface BuiltinUse {
  builtin: HostBuiltin;
  /** In the piece: the call itself, or the call of the function that leads to it. */
  span: Span;
  /** Each argument's value where it is constant, as `Environment.call` would get it. */
  constants: readonly (boolean | number | string | undefined)[];
  /** Each argument's text, without white space and comments, and with names in lower case. */
  texts: readonly string[];
  /** Some run of the piece can end without making this call. */
  conditional: boolean;
  /** Whether the call is made depends on a `STEP_ACTIVE`. */
  underStepActive: boolean;
  inLoop: boolean;
}

/** A condition, as far as is needed to tell whether it can stay false for ever. */
export type ConditionShape =
  | { kind: 'constant'; value: boolean }
  | { kind: 'and' | 'or'; terms: ConditionShape[] }
  /** A step's `T` has reached a bound that reads no tag. `ms` is that bound, where it is constant. */
  | { kind: 'dwell'; step: number; ms?: number; span: Span }
  /** `key` is the term's text as in `BuiltinUse.texts`, with comparisons turned so that `a < b` is `a >= b` negated. */
  | { kind: 'term'; key: string; negated: boolean; readsPlant: boolean };

export interface PieceFacts {
  /** Only white space and comments. */
  empty: boolean;
  uses: readonly BuiltinUse[];
  /** Shared variables by lower-case name, each with its first place in the piece. Parameters are left out. */
  reads: ReadonlyMap<string, Span>;
  assigns: ReadonlySet<string>;
  /** For a condition. An empty one is the constant TRUE. */
  shape?: ConditionShape;
}
