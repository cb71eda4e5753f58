import type { Body, Expression, Initializer, Statement } from './tree.ts';

export type SyntaxNode = Initializer | Statement;

function children(node: SyntaxNode): (SyntaxNode | undefined)[] {
  switch (node.kind) {
    case 'group':
      return [node.inner];
    case 'unary':
      return [node.operand];
    case 'chain':
      return [node.first, ...node.links.map((link) => link.operand)];
    case 'field':
    case 'bit':
      return [node.base];
    case 'index':
      return [node.base, ...node.indexes];
    case 'call':
      return node.args.map((argument) => argument.value);
    case 'items':
      return node.items.map((item) => item.value);
    case 'fields':
      return node.fields.map((field) => field.value);
    case 'assign':
      return [node.target, node.value];
    case 'evaluate':
      return [node.expression];
    case 'if':
      return [...node.branches.flatMap((branch) => [branch.condition, ...branch.body]), ...node.otherwise];
    case 'case':
      return [node.selector, ...node.branches.flatMap((branch) => branch.body), ...node.otherwise];
    case 'for':
      return [node.counter, node.from, node.to, node.by, ...node.body];
    case 'while':
    case 'repeat':
      return [node.condition, ...node.body];
    default:
      return [];
  }
}

/** Visits a node and then all below it. */
export function walk(node: SyntaxNode | undefined, visit: (node: SyntaxNode) => void): void {
  if (!node) return;
  visit(node);
  if (node.kind === 'name' || node.kind === 'literal') return;
  for (const child of children(node)) walk(child, visit);
}

export function walkBody(body: Body & { condition?: Expression }, visit: (node: SyntaxNode) => void): void {
  for (const { initializer } of body.variables) walk(initializer, visit);
  for (const statement of body.statements) walk(statement, visit);
  walk(body.condition, visit);
}
