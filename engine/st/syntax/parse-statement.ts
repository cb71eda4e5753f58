import { nearest } from '../../documents/nearest.ts';
import type { Cursor } from './cursor.ts';
import { broken, parseAccess, parseExpression, parseRange } from './parse-expression.ts';
import { parseSection, SECTIONS } from './parse-variables.ts';
import { excerpt, type Token, type TokenKind } from './token.ts';
import type { Body, Expression, Statement, StatementOf } from './tree.ts';

const OPENERS = new Set<TokenKind>(['IF', 'CASE', 'FOR', 'WHILE', 'REPEAT', 'EXIT', 'CONTINUE', 'RETURN']);
const HEADING_ENDS = new Set<TokenKind>(['THEN', 'DO', 'OF']);
const LABEL_STARTS = new Set<TokenKind>(['integer', 'real', 'string', 'time', 'prefix', 'TRUE', 'FALSE', '-', '+']);

function isBlockEnd(kind: TokenKind): boolean {
  return kind === 'end' || kind === 'ELSE' || kind === 'ELSIF' || kind === 'UNTIL' || kind.startsWith('END_');
}

function atStatement(cursor: Cursor): boolean {
  const { kind } = cursor.token;
  return OPENERS.has(kind) || (kind === 'name' && [':=', '(', '[', '.'].includes(cursor.peek().kind));
}

function atLabel(cursor: Cursor): boolean {
  if (!cursor.closers.includes('END_CASE')) return false;
  const { kind } = cursor.token;
  return LABEL_STARTS.has(kind) || (kind === 'name' && [':', ',', '..'].includes(cursor.peek().kind));
}

/** Skips the rest of a statement or heading that has a mistake. */
function recover(cursor: Cursor): void {
  cursor.recover(({ kind, startsLine }, insideBrackets) => {
    if (kind === ';' || HEADING_ENDS.has(kind) || OPENERS.has(kind) || isBlockEnd(kind)) return true;
    return startsLine && !insideBrackets && (atStatement(cursor) || cursor.atHeading());
  });
}

/** Reads `THEN`, `DO` or `OF`. False if the heading before it has a mistake. */
function endHeading(cursor: Cursor, keyword: TokenKind): boolean {
  if (cursor.accept(keyword)) return true;
  if (!cursor.failed) {
    if (HEADING_ENDS.has(cursor.token.kind) || cursor.atSlipFor(keyword)) {
      cursor.correct(`Expected ${keyword} here`, keyword);
      return true;
    }
    if (atStatement(cursor) || atLabel(cursor)) {
      cursor.missing(`${keyword} is missing after this`, ` ${keyword}`);
      return true;
    }
    cursor.expected(keyword);
  }
  recover(cursor);
  if (cursor.at(';') && cursor.peek().kind === keyword) cursor.next();
  if (HEADING_ENDS.has(cursor.token.kind)) cursor.next();
  return false;
}

function parseHeading(cursor: Cursor, keyword: TokenKind): Expression {
  const expression = parseExpression(cursor);
  return endHeading(cursor, keyword) ? expression : broken(expression);
}

/** Whether some open block can go on, or end, at this token. */
function belongsToOpenBlock(cursor: Cursor): boolean {
  const { closers, token } = cursor;
  const innermost = closers.at(-1);
  if (token.kind === 'end') return true;
  if (innermost === undefined) return false;
  if (token.kind === 'ELSIF') return closers.includes('END_IF');
  if (token.kind === 'ELSE') return closers.includes('END_IF') || closers.includes('END_CASE');
  if (token.kind === 'UNTIL') return closers.includes('END_REPEAT');
  if (token.kind.startsWith('END_')) return innermost !== 'END_FUNCTION' || token.kind === innermost;
  return atLabel(cursor) || cursor.atSlipFor(innermost) || (closers[0] === 'END_FUNCTION' && cursor.atHeading());
}

/** A `VAR` that comes too late is still added to `variables`, so that its names are known. */
export function parseStatements(cursor: Cursor, variables: Body['variables']): Statement[] {
  const statements: Statement[] = [];
  while (!belongsToOpenBlock(cursor)) {
    const { kind, start, end } = cursor.token;
    if (kind === ';') {
      cursor.next();
    } else if (SECTIONS.has(kind)) {
      cursor.report({
        code: 'st-syntax',
        message: `${kind} must come before the first statement`,
        span: { start, end },
      });
      parseSection(cursor, variables);
    } else if (isBlockEnd(kind) && cursor.peek().kind !== ':=') {
      parseOrphan(cursor, variables);
    } else {
      statements.push(parseStatement(cursor, variables));
    }
  }
  return statements;
}

/** An `ELSE` or `END_IF` whose `IF` is missing or was closed too early. */
function parseOrphan(cursor: Cursor, variables: Body['variables']): void {
  const { kind, start, end } = cursor.token;
  cursor.report({ code: 'st-syntax', message: `This ${kind} belongs to no open block`, span: { start, end } });
  cursor.next();
  if (kind.startsWith('END_')) return;
  if (kind !== 'ELSE') parseExpression(cursor);
  if (cursor.failed) recover(cursor);
  cursor.accept('THEN');
  const closer = kind === 'UNTIL' ? 'END_REPEAT' : 'END_IF';
  while (kind !== 'UNTIL') {
    for (const statement of parseBlock(cursor, closer, variables)) {
      if (statement.kind === 'assign' && statement.target.kind === 'name') {
        cursor.skippedNames.push(statement.target.name.key);
      }
    }
    if (!cursor.accept('ELSE')) break;
  }
  cursor.accept(closer);
}

function parseBlock(cursor: Cursor, closer: TokenKind, variables: Body['variables']): Statement[] {
  cursor.closers.push(closer);
  cursor.enter();
  const statements = parseStatements(cursor, variables);
  cursor.leave();
  cursor.closers.pop();
  return statements;
}

function parseIf(cursor: Cursor, opener: Token, first: Expression, variables: Body['variables']): Statement {
  const branches = [{ condition: first, body: parseBlock(cursor, 'END_IF', variables) }];
  while (cursor.accept('ELSIF')) {
    branches.push({ condition: parseHeading(cursor, 'THEN'), body: parseBlock(cursor, 'END_IF', variables) });
  }
  const elseIf = cursor.at('ELSE') && cursor.peek().kind === 'IF' && !cursor.peek().startsLine;
  const otherwise = cursor.accept('ELSE') ? parseBlock(cursor, 'END_IF', variables) : [];
  const inOuterChoice = cursor.closers.includes('END_IF') || cursor.closers.includes('END_CASE');
  if (!inOuterChoice && (cursor.at('ELSE') || cursor.at('ELSIF'))) parseOrphan(cursor, variables);
  else cursor.close(opener, 'END_IF', elseIf ? 'ELSE IF opens a second IF. ELSIF goes on with the first.' : undefined);
  return { kind: 'if', branches, otherwise, span: cursor.spanFrom(opener.start) };
}

function parseCase(cursor: Cursor, opener: Token, selector: Expression, variables: Body['variables']): Statement {
  const branches: StatementOf<'case'>['branches'] = [];
  while (!isBlockEnd(cursor.token.kind) && !cursor.atSlipFor('END_CASE') && !cursor.atHeading()) {
    const { start } = cursor.token;
    if (atStatement(cursor)) cursor.expected('a value and a colon, such as 1:');
    let labels = cursor.list(() => parseRange(cursor));
    cursor.expect(':');
    if (cursor.failed) {
      labels = [];
      cursor.recover(({ kind }) => kind === ':' || kind === ';' || isBlockEnd(kind) || atStatement(cursor));
      cursor.accept(':');
    }
    branches.push({ labels, body: parseBlock(cursor, 'END_CASE', variables) });
    if (cursor.token.start === start) break;
  }
  const otherwise = cursor.accept('ELSE') ? parseBlock(cursor, 'END_CASE', variables) : [];
  cursor.close(opener, 'END_CASE');
  return { kind: 'case', selector, branches, otherwise, span: cursor.spanFrom(opener.start) };
}

function acceptAssign(cursor: Cursor): boolean {
  if (!cursor.at('=')) return cursor.accept(':=');
  cursor.correct('An assignment is written :=, not =', ':=');
  return true;
}

function parseFor(cursor: Cursor, opener: Token, variables: Body['variables']): Statement {
  const name = cursor.name('the name of a counter');
  const counter: Expression = name
    ? { kind: 'name', name, span: name.span }
    : { kind: 'invalid', span: cursor.spanFrom(opener.start) };
  if (!acceptAssign(cursor)) cursor.expect(':=');
  const from = parseExpression(cursor);
  if (!cursor.accept('TO')) cursor.expected('TO', cursor.atWord('DOWNTO') ? 'Count down with TO … BY -1.' : undefined);
  const to = parseExpression(cursor);
  const by = cursor.accept('BY') ? parseExpression(cursor) : undefined;
  endHeading(cursor, 'DO');
  const body = parseBlock(cursor, 'END_FOR', variables);
  cursor.close(opener, 'END_FOR');
  return { kind: 'for', counter, from, to, by, body, span: cursor.spanFrom(opener.start) };
}

function parseRepeat(cursor: Cursor, opener: Token, variables: Body['variables']): Statement {
  const body = parseBlock(cursor, 'END_REPEAT', variables);
  if (!cursor.accept('UNTIL')) cursor.expected('UNTIL and a condition');
  let condition = parseExpression(cursor);
  if (!cursor.accept(';') && !isBlockEnd(cursor.token.kind) && !atStatement(cursor)) cursor.expected('END_REPEAT');
  if (cursor.failed) {
    condition = broken(condition);
    recover(cursor);
    cursor.accept(';');
  }
  cursor.close(opener, 'END_REPEAT');
  return { kind: 'repeat', condition, body, span: cursor.spanFrom(opener.start) };
}

/** Explains a statement that starts with a value and then neither assigns nor calls. */
function failStatement(cursor: Cursor, first: Token, target: Expression): void {
  const written = excerpt(cursor.text, target.span);
  const { kind } = cursor.token;
  const keyword = target.kind === 'name' ? nearest(written, OPENERS) : undefined;
  let hint = keyword && `Did you mean ${keyword}?`;
  if (['+', '-', '*', '/'].includes(kind)) hint = `Write it out, as in ${written} := ${written} ${kind} 1;`;
  else if (kind === ':') hint = 'Assign with :=, or declare it between VAR and END_VAR before the first statement.';
  else if (/^break$/i.test(written)) hint = 'EXIT leaves a loop.';
  else if (/^(?:function|type)$/i.test(written)) hint = 'Functions and types are declared in the phase’s functionsST.';
  if (target.kind === 'name') cursor.skippedNames.push(target.name.key);
  if (kind === 'invalid') cursor.expected('":="');
  cursor.fail(`"${written}" is not a statement: expected := or ( after it`, hint, first);
  if (hint?.startsWith('Functions')) skipDeclaration(cursor);
}

function skipDeclaration(cursor: Cursor): void {
  cursor.skippedNames.push(String(cursor.token.value).toLowerCase());
  cursor.recover(() => cursor.previous.kind === 'END_FUNCTION' || cursor.previous.kind === 'END_TYPE');
  cursor.failed = true;
}

function endStatement(cursor: Cursor): void {
  if (cursor.failed || cursor.at(';') || isBlockEnd(cursor.token.kind) || belongsToOpenBlock(cursor)) return;
  if (atStatement(cursor)) cursor.missing('This statement needs a semicolon after it', ';');
  else cursor.expected('";"', cursor.at(',') ? 'A decimal number is written with a point, as in 1.5.' : undefined);
}

/** An assignment or a call. */
function parseSimple(cursor: Cursor, variables: Body['variables']): Statement {
  const first = cursor.token;
  if (first.kind !== 'name') {
    cursor.name('a statement');
    if (!HEADING_ENDS.has(first.kind) || cursor.peek().kind === ':=') cursor.next();
  }
  const target = parseAccess(cursor);
  let value: Expression | undefined;
  if (target.kind !== 'call' && acceptAssign(cursor)) value = parseExpression(cursor);
  else if (target.kind !== 'call' && !cursor.failed) failStatement(cursor, first, target);
  endStatement(cursor);
  const span = cursor.spanFrom(first.start);
  if (!cursor.failed) {
    return value ? { kind: 'assign', target, value, span } : { kind: 'evaluate', expression: target, span };
  }
  recover(cursor);
  // What failed was the heading of a block, whose first word is missing or misspelt.
  const invalid = broken(target);
  if (cursor.accept('THEN')) return parseIf(cursor, { ...first, value: 'IF' }, invalid, variables);
  if (cursor.accept('OF')) return parseCase(cursor, { ...first, value: 'CASE' }, invalid, variables);
  if (cursor.accept('DO')) {
    const body = parseBlock(cursor, 'END_WHILE', variables);
    if (!cursor.accept('END_FOR')) cursor.accept('END_WHILE');
    return { kind: 'while', condition: invalid, body, span: cursor.spanFrom(first.start) };
  }
  return value
    ? { kind: 'assign', target, value: broken(value), span }
    : { kind: 'evaluate', expression: invalid, span };
}

function parseJump(cursor: Cursor, kind: 'exit' | 'continue' | 'return'): Statement {
  const { start, end } = cursor.next();
  const returnsValue = kind === 'return' && !cursor.token.startsLine && !cursor.at(';');
  if (returnsValue && !isBlockEnd(cursor.token.kind)) {
    cursor.fail('RETURN takes no value', 'Assign the result to the function’s name, and then RETURN;');
  }
  endStatement(cursor);
  if (cursor.failed) recover(cursor);
  return { kind, span: { start, end } };
}

function parseStatement(cursor: Cursor, variables: Body['variables']): Statement {
  const opener = cursor.token;
  switch (cursor.peek().kind === ':=' ? 'name' : opener.kind) {
    case 'IF':
      return parseIf(cursor, cursor.next(), parseHeading(cursor, 'THEN'), variables);
    case 'CASE':
      return parseCase(cursor, cursor.next(), parseHeading(cursor, 'OF'), variables);
    case 'FOR':
      return parseFor(cursor, cursor.next(), variables);
    case 'WHILE': {
      cursor.next();
      const condition = parseHeading(cursor, 'DO');
      const body = parseBlock(cursor, 'END_WHILE', variables);
      cursor.close(opener, 'END_WHILE');
      return { kind: 'while', condition, body, span: cursor.spanFrom(opener.start) };
    }
    case 'REPEAT':
      return parseRepeat(cursor, cursor.next(), variables);
    case 'EXIT':
      return parseJump(cursor, 'exit');
    case 'CONTINUE':
      return parseJump(cursor, 'continue');
    case 'RETURN':
      return parseJump(cursor, 'return');
    default:
      return parseSimple(cursor, variables);
  }
}
