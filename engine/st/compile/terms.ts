/** Compiles the parts of a condition on their own, so that a screen can read each without a scan paying for it. */
import { LIMITS } from '../../limits.ts';
import { type Bound, constantOf } from '../check/bound.ts';
import { isAggregate, STRING } from '../check/types.ts';
import { OPCODES, type Probe, type Routine, type Term } from '../program.ts';
import type { Emitter } from './emitter.ts';
import { compileValue } from './expression.ts';

/** Visits nodes in the order in which they are written, going into those for which `partsOf` gives parts. */
function leaves(root: Bound, partsOf: (node: Bound) => readonly Bound[] | undefined): Bound[] {
  const found: Bound[] = [];
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    const parts = partsOf(node);
    if (!parts) found.push(node);
    else for (const part of parts.toReversed()) stack.push(part);
  }
  return found;
}

function joinedTerms(node: Bound): readonly Bound[] | undefined {
  if (node.kind === 'logic') return node.args;
  const checksLogic = node.kind === 'apply' && node.operation === 'needBool' && node.args[0]?.kind === 'logic';
  return checksLogic ? node.args.slice(0, 1) : undefined;
}

function operands(node: Bound): readonly Bound[] | undefined {
  if (node.kind === 'keep') return [node.value];
  return node.kind === 'apply' || node.kind === 'logic' ? node.args : undefined;
}

function canChange(node: Bound): boolean {
  if (node.kind === 'place') return node.variable.role !== 'hidden' && !isAggregate(node.type);
  return node.kind === 'step' || node.kind === 'host' || (node.kind === 'call' && !isAggregate(node.type));
}

function compileProbe(code: Emitter, node: Bound): Routine {
  const result = code.temporary(STRING);
  code.beginStatement(node.span);
  code.emit([OPCODES.move, result, compileValue(code, node)]);
  code.emit([OPCODES.return]);
  return { ...code.routine, results: [result] };
}

/** Adds to `routines`. Past the limit there are no terms, and the condition is shown whole. */
export function compileTerms(condition: Bound, text: string, routines: Routine[], newEmitter: () => Emitter): Term[] {
  const terms = leaves(condition, joinedTerms);
  if (terms.length > LIMITS.termsExplained) return [];
  const written = ({ span }: Bound): string => text.slice(span.start, span.end);
  const probes = new Map<string, Probe>();
  const probe = (node: Bound): Probe => {
    const key = written(node);
    const tag = node.kind === 'host' && node.builtin === 'READ' ? constantOf(node.args[0]) : undefined;
    const made = probes.get(key) ?? {
      text: key,
      routine: routines.push(compileProbe(newEmitter(), node)) - 1,
      ...(node.type.kind === 'time' && { isTime: true }),
      ...(typeof tag === 'string' && { tag }),
    };
    probes.set(key, made);
    return made;
  };
  return terms.map((term) => {
    const distinct = new Map(
      leaves(term, operands).flatMap((node) => (canChange(node) ? [[written(node), node]] : [])),
    );
    const values = [...distinct.values()].slice(0, LIMITS.valuesExplained).map(probe);
    return { ...probe(term), values };
  });
}
