/** Tells a loop that counts, or watches the clock, from one that may go round for ever. */
import { parseDeclarations, parsePiece } from '../st/syntax/parse.ts';
import type { Body, Expression, StatementOf } from '../st/syntax/tree.ts';
import { type SyntaxNode, walk, walkBody } from '../st/syntax/walk.ts';

export function actionHasOpenLoop(actionST: string): boolean {
  return hasOpenLoop(parsePiece('action', actionST));
}

export function functionsHaveOpenLoop(functionsST: string): boolean {
  return parseDeclarations(functionsST).functions.some(hasOpenLoop);
}

function hasOpenLoop(body: Body): boolean {
  let found = false;
  walkBody(body, (node) => {
    if (node.kind === 'while' || node.kind === 'repeat') found ||= !endsByItself(node);
  });
  return found;
}

/** One of the terms that can end it alone calls nothing, and tests a step's `T` or a counter. */
function endsByItself({ kind, condition, body }: StatementOf<'while' | 'repeat'>): boolean {
  const counters = new Set<string>();
  for (const statement of body) {
    if (statement.kind !== 'assign' || statement.target.kind !== 'name') continue;
    const { key } = statement.target.name;
    const parts = partsOf(statement.value);
    if (!parts.some(isCall) && parts.some((part) => part.kind === 'name' && part.name.key === key)) counters.add(key);
  }
  const advances = (part: SyntaxNode): boolean =>
    (part.kind === 'field' && part.field.key === 't') || (part.kind === 'name' && counters.has(part.name.key));
  return termsOf(condition, kind === 'while' ? 'AND' : 'OR')
    .map(partsOf)
    .some((parts) => !parts.some(isCall) && parts.some(advances));
}

function termsOf(expression: Expression, operator: 'AND' | 'OR'): Expression[] {
  if (expression.kind === 'group') return termsOf(expression.inner, operator);
  if (expression.kind !== 'chain' || expression.links.some((link) => link.operator !== operator)) return [expression];
  return [expression.first, ...expression.links.map(({ operand }) => operand)].flatMap((term) =>
    termsOf(term, operator),
  );
}

function partsOf(expression: Expression): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  walk(expression, (part) => parts.push(part));
  return parts;
}

function isCall({ kind }: SyntaxNode): boolean {
  return kind === 'call';
}
