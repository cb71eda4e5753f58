import type { Span } from '../../documents/problem.ts';
import type { Operation } from '../run/operations.ts';
import type { ConditionShape } from '../source.ts';
import { quoted } from '../syntax/literals.ts';
import { tokenize } from '../syntax/lexer.ts';
import { type Bound, type BoundOf, constantOf, TRAITS } from './bound.ts';

/** Some ST without its white space and comments, with names in lower case and one kind of quote. */
export function normalText(text: string, span: Span): string {
  const written = text.slice(span.start, span.end);
  if (/^[\w.]*$/.test(written)) return written.toLowerCase();
  if (/^'[^$']*'$/.test(written)) return written;
  let normal = '';
  for (const { kind, value, start, end } of tokenize(written)) {
    normal += kind === 'string' ? quoted(String(value)) : written.slice(start, end).toLowerCase();
  }
  return normal;
}

/** The operands of a run of one logical operator, in order. */
export function termsOf(node: BoundOf<'logic'>): Bound[] {
  const terms: Bound[] = [];
  let left: Bound = node;
  for (; left.kind === 'logic' && left.operation === node.operation && left.type === node.type; left = left.args[0]) {
    terms.push(left.args[1]);
  }
  terms.push(left);
  return terms.reverse();
}

/** Each comparison as `a >= b` or `a = b`. */
const TURNED: Partial<Record<Operation, { sign: '>=' | '='; swaps: boolean; negates: boolean }>> = {
  atLeast: { sign: '>=', swaps: false, negates: false },
  less: { sign: '>=', swaps: false, negates: true },
  atMost: { sign: '>=', swaps: true, negates: false },
  greater: { sign: '>=', swaps: true, negates: true },
  equal: { sign: '=', swaps: false, negates: false },
  unequal: { sign: '=', swaps: false, negates: true },
};

function readsPlant(node: Bound): boolean {
  return (node.traits & TRAITS.readsPlant) !== 0;
}

function comparisonShape(text: string, node: BoundOf<'apply'>, isNegated: boolean): ConditionShape | undefined {
  const turned = TURNED[node.operation];
  const [left, right] = turned?.swaps ? node.args.toReversed() : node.args;
  if (!turned || !left || !right) return undefined;
  const negated = isNegated !== turned.negates;
  const truth = constantOf(right);
  if (turned.sign === '=' && typeof truth === 'boolean') return conditionShape(text, left, negated === truth);
  const [larger, smaller] = negated ? [right, left] : [left, right];
  if (
    turned.sign === '>=' &&
    larger.kind === 'step' &&
    larger.field === 'T' &&
    smaller.kind !== 'step' &&
    !readsPlant(smaller)
  ) {
    const dwell = { kind: 'dwell', step: larger.step, span: node.span } as const;
    return smaller.kind === 'constant' ? { ...dwell, ms: Number(smaller.value) } : dwell;
  }
  const key = normalText(text, left.span) + turned.sign + normalText(text, right.span);
  return { kind: 'term', key, negated, readsPlant: readsPlant(node) };
}

export function conditionShape(text: string, node: Bound, negated = false): ConditionShape {
  if (node.kind === 'constant') return { kind: 'constant', value: node.value !== negated };
  if (node.kind === 'logic') {
    const kind = (node.operation === 'and') === negated ? 'or' : 'and';
    const shapes = termsOf(node).map((term) => conditionShape(text, term, negated));
    return {
      kind,
      terms: shapes.flatMap((shape) => (shape.kind === kind && 'terms' in shape ? shape.terms : [shape])),
    };
  }
  if (node.kind === 'apply') {
    const [first] = node.args;
    if (first && node.operation === 'needBool') return conditionShape(text, first, negated);
    if (first && node.operation === 'not') return conditionShape(text, first, !negated);
    // A chain such as `a = TRUE = TRUE = …` is one term, however long.
    const isChain = first?.kind === 'apply' && first.operation in TURNED;
    const shape = isChain ? undefined : comparisonShape(text, node, negated);
    if (shape) return shape;
  }
  return { kind: 'term', key: normalText(text, node.span), negated, readsPlant: readsPlant(node) };
}
