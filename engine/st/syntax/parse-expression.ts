import { type Cursor, nameOf } from './cursor.ts';
import type { TokenKind } from './token.ts';
import type { Argument, BinaryOperator, Expression, ExpressionOf, Range } from './tree.ts';

const LOOSEST_FIRST: BinaryOperator[][] = [
  ['OR'],
  ['XOR'],
  ['AND'],
  ['=', '<>'],
  ['<', '<=', '>', '>='],
  ['+', '-'],
  ['*', '/', 'MOD'],
  ['**'],
];
const POWER = LOOSEST_FIRST.length - 1;

/** `:=` and `=>` are here to be corrected: no expression is ever followed by one. */
const MEANT = new Map<TokenKind, BinaryOperator>([
  [':=', '='],
  ['=>', '>='],
]);
const OPERATORS = new Map<TokenKind, { operator: BinaryOperator; level: number }>();
for (const [level, operators] of LOOSEST_FIRST.entries()) {
  for (const operator of operators) OPERATORS.set(operator, { operator, level });
}

/** An expression that is wholly valid, or else an invalid node. */
export function parseExpression(cursor: Cursor): Expression {
  const expression = parseBinary(cursor, 0);
  return cursor.failed ? broken(expression) : expression;
}

export function broken(partial: Expression): Expression {
  return partial.kind === 'invalid' ? partial : { kind: 'invalid', partial, span: partial.span };
}

export function parseRange(cursor: Cursor): Range {
  return { low: parseExpression(cursor), high: cursor.accept('..') ? parseExpression(cursor) : undefined };
}

function operatorAt(cursor: Cursor): { operator: BinaryOperator; level: number } | undefined {
  return cursor.failed ? undefined : OPERATORS.get(MEANT.get(cursor.token.kind) ?? cursor.token.kind);
}

function parseBinary(cursor: Cursor, loosest: number): Expression {
  const { start } = cursor.token;
  const { operatorHeight } = cursor;
  cursor.operatorHeight = 0;
  let first = parseUnary(cursor, loosest > POWER);
  let found = operatorAt(cursor);
  while (found && found.level >= loosest) {
    const { level } = found;
    const links: ExpressionOf<'chain'>['links'] = [];
    while (found?.level === level) {
      const { operator } = found;
      if (cursor.at(operator)) cursor.next();
      else cursor.correct(`A comparison is written ${operator}, not ${cursor.token.kind}`, operator);
      links.push({ operator, operand: parseBinary(cursor, level + 1) });
      found = operatorAt(cursor);
    }
    first = { kind: 'chain', first, links, span: cursor.spanFrom(start) };
    cursor.stackOperator();
    found = operatorAt(cursor);
  }
  cursor.operatorHeight = Math.max(operatorHeight, cursor.operatorHeight);
  return first;
}

function isUnary(kind: TokenKind): kind is '+' | '-' | 'NOT' {
  return kind === '-' || kind === '+' || kind === 'NOT';
}

/** `-2 ** 2` is `-(2 ** 2)`, but the sign of an exponent belongs to it alone. */
function parseUnary(cursor: Cursor, isExponent: boolean): Expression {
  const { kind: operator, start } = cursor.token;
  if (cursor.failed || !isUnary(operator)) return parseAccess(cursor);
  cursor.next();
  const stacked = isUnary(cursor.token.kind);
  if (stacked) cursor.enter();
  const operand = isExponent ? parseUnary(cursor, true) : parseBinary(cursor, POWER);
  if (stacked) cursor.leave();
  return { kind: 'unary', operator, operand, span: cursor.spanFrom(start) };
}

/** A value with its fields, bits and indexes. */
export function parseAccess(cursor: Cursor): Expression {
  const { start } = cursor.token;
  let base = parsePrimary(cursor);
  let levels = 0;
  for (; base.kind !== 'literal' && (cursor.at('.') || cursor.at('[')); levels++) {
    const opener = cursor.next();
    cursor.enter();
    if (opener.kind === '[') {
      const indexes = cursor.list(() => parseBinary(cursor, 0));
      cursor.expect(']');
      base = { kind: 'index', base, indexes, span: cursor.spanFrom(start) };
    } else if (cursor.at('integer')) {
      base = { kind: 'bit', base, bit: Number(cursor.next().value), span: cursor.spanFrom(start) };
    } else {
      const field = cursor.name('a field, a bit number, T or X after the dot');
      if (field) base = { kind: 'field', base, field, span: cursor.spanFrom(start) };
    }
  }
  cursor.leave(levels);
  return base;
}

function parseArgument(cursor: Cursor): Argument {
  const after = cursor.peek().kind;
  if (!cursor.at('name') || (after !== ':=' && after !== '=>')) {
    return { name: undefined, isOutput: false, value: parseBinary(cursor, 0) };
  }
  const name = nameOf(cursor.next());
  cursor.next();
  return { name, isOutput: after === '=>', value: parseBinary(cursor, 0) };
}

function parseCall(cursor: Cursor): Expression {
  const callee = nameOf(cursor.next());
  cursor.next();
  cursor.enter();
  const args = cursor.at(')') ? [] : cursor.list(() => parseArgument(cursor));
  cursor.leave();
  if (!cursor.accept(')')) {
    const { token, previous } = cursor;
    const apostrophe = previous.kind === 'string' && previous.end === token.start && token.kind === 'name';
    cursor.expected('"," or ")"', apostrophe ? "A quote inside a string is written $'." : undefined);
  }
  return { kind: 'call', callee, args, span: cursor.spanFrom(callee.span.start) };
}

function parseTyped(cursor: Cursor): Expression {
  const prefix = cursor.next();
  const type = nameOf({ ...prefix, end: prefix.end - 1 });
  const { start } = cursor.token;
  const negative = cursor.accept('-');
  if (!negative) cursor.accept('+');
  if (cursor.at('prefix') || cursor.at('(')) cursor.expected(`a value after ${type.text}#`);
  const operand = parsePrimary(cursor);
  const value: Expression = negative
    ? { kind: 'unary', operator: '-', operand, span: cursor.spanFrom(start) }
    : operand;
  return { kind: 'typed', type, value, span: cursor.spanFrom(prefix.start) };
}

function parsePrimary(cursor: Cursor): Expression {
  const { kind, start, end, value } = cursor.token;
  const span = { start, end };
  switch (cursor.failed ? 'invalid' : kind) {
    case 'name':
      return cursor.peek().kind === '(' ? parseCall(cursor) : { kind: 'name', name: nameOf(cursor.next()), span };
    case 'TRUE':
    case 'FALSE':
      cursor.next();
      return { kind: 'literal', type: 'bool', value: kind === 'TRUE', span };
    case 'prefix':
      return parseTyped(cursor);
    case '(': {
      cursor.next();
      cursor.enter();
      const inner = parseBinary(cursor, 0);
      cursor.leave();
      cursor.expect(')');
      return { kind: 'group', inner, span: cursor.spanFrom(start) };
    }
    case 'AND':
    case 'OR':
    case 'XOR':
    case 'MOD':
      if (cursor.peek().kind === '(') return parseCall(cursor);
      break;
    case '.':
      cursor.expected('a value', 'A number starts with a digit, as in 0.5.');
      break;
    case '[':
      cursor.expected('a value', 'A list in brackets can only be the initial value of an array in VAR … END_VAR.');
      break;
    default:
      if (cursor.failed || (kind !== 'integer' && kind !== 'real' && kind !== 'time' && kind !== 'string')) break;
      cursor.next();
      return { kind: 'literal', type: kind, value, span };
  }
  cursor.expected('a value');
  return { kind: 'invalid', span: { start, end: start } };
}
