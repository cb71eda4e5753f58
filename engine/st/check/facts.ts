/** What a piece does, itself and through the functions that it calls. */
import type { Scalar } from '../../documents/model.ts';
import type { Span } from '../../documents/problem.ts';
import { showValue } from '../../documents/scalar.ts';
import { itemAt } from '../run/values.ts';
import type { BuiltinUse, PieceFacts } from '../source.ts';
import { type Bound, fold, type UserFunction, type Variable } from './bound.ts';
import { normalText } from './condition-shape.ts';
import { type CallRecord, FLOW, type Scope } from './scope.ts';

/**
 * Calls can multiply with every level of functions. Each is followed with its own arguments until a piece has this
 * many; from then on a function is followed once for each flow that it is called in.
 */
const EXACT_CALLS = 2_000;
/** How far into an argument a caller's constant is carried. */
const FOLD_DEPTH = 8;

interface Known {
  constant: Scalar | undefined;
  text: string;
}

interface Visit {
  scope: Scope;
  call: CallRecord;
  /** Of the call in the piece that led here. */
  span: Span;
  flow: number;
  /** What the caller gave for each input that the function never assigns. */
  inputs: ReadonlyMap<Variable, Known>;
}

function valueOf(node: Bound, inputs: Visit['inputs'], depth = FOLD_DEPTH): Scalar | undefined {
  if (node.kind === 'constant') return node.value;
  if (node.kind === 'place') return node.path.length === 0 ? inputs.get(node.variable)?.constant : undefined;
  if (node.kind !== 'apply' || depth === 0 || inputs.size === 0) return undefined;
  const args = node.args.map((arg) => valueOf(arg, inputs, depth - 1));
  return fold(node.operation, args);
}

function know({ scope, inputs }: Visit, node: Bound): Known {
  const constant = valueOf(node, inputs);
  const written = normalText(scope.text, node.span);
  const input = scope.locals.get(written);
  // An input's default has no text at the call.
  const text = (input && inputs.get(input)?.text) ?? (written || showValue(constant).toLowerCase());
  return { constant, text };
}

function inputsOf(visit: Visit, callee: UserFunction, body: Scope): Visit['inputs'] {
  const inputs = new Map<Variable, Known>();
  for (const [at, node] of visit.call.args.entries()) {
    const parameter = callee.parameters[at];
    if (parameter && !body.assigns.has(parameter)) inputs.set(parameter, know(visit, node));
  }
  return inputs;
}

const NO_INPUTS: Visit['inputs'] = new Map();

/** `functions` are the scopes of the functions, by index. */
export function gatherFacts(piece: Scope, functions: readonly Scope[]): Pick<PieceFacts, 'uses' | 'reads' | 'assigns'> {
  const uses: BuiltinUse[] = [];
  const reads = new Map<string, Span>();
  const assigns = new Set<string>();
  const noteVariables = (scope: Scope, at?: Span): void => {
    for (const [{ name }, own] of scope.reads) {
      const span = at ?? own;
      const key = name.toLowerCase();
      if (span.start < (reads.get(key)?.start ?? Infinity)) reads.set(key, span);
    }
    for (const { name, role } of scope.assigns) if (role === 'shared') assigns.add(name.toLowerCase());
  };
  noteVariables(piece);
  const followed = new Set<number>();
  let visited = 0;
  const stack = piece.calls
    .map((call): Visit => ({ scope: piece, call, span: call.span, flow: call.flow, inputs: NO_INPUTS }))
    .reverse();
  for (let visit = stack.pop(); visit; visit = stack.pop()) {
    const { call, span, flow } = visit;
    if (typeof call.callee === 'string') {
      const current = visit;
      const known = call.args.map((node) => know(current, node));
      uses.push({
        builtin: call.callee,
        span,
        constants: known.map(({ constant }) => constant),
        texts: known.map(({ text }) => text),
        conditional: (flow & FLOW.conditional) !== 0,
        underStepActive: (flow & FLOW.underStepActive) !== 0,
        inLoop: (flow & FLOW.inLoop) !== 0,
      });
      continue;
    }
    const scope = itemAt(functions, call.callee.index);
    const size = 1 + scope.calls.length + scope.reads.size + scope.assigns.size;
    visited += size;
    const isExact = visited <= EXACT_CALLS;
    const key = call.callee.index * 8 + flow;
    if (!isExact && followed.has(key)) continue;
    if (!isExact) followed.add(key);
    if (!piece.expand(size, span)) break;
    noteVariables(scope, span);
    const inputs = isExact ? inputsOf(visit, call.callee, scope) : NO_INPUTS;
    for (const inner of scope.calls.toReversed())
      stack.push({ scope, call: inner, span, flow: flow | inner.flow, inputs });
  }
  return { uses, reads, assigns };
}
