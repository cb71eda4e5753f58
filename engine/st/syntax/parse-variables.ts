/** Declarations of variables, fields and types, which all have the form `names : type := initial value;`. */
import { type Cursor, nameOf } from './cursor.ts';
import { parseExpression, parseRange } from './parse-expression.ts';
import type { TokenKind } from './token.ts';
import type { Body, Declaration, Initializer, Section, TypeSpec } from './tree.ts';

export const SECTIONS: ReadonlyMap<TokenKind, Section> = new Map<TokenKind, Section>([
  ['VAR', 'local'],
  ['VAR_TEMP', 'local'],
  ['VAR_INPUT', 'input'],
  ['VAR_OUTPUT', 'output'],
  ['VAR_IN_OUT', 'in-out'],
]);

function parseArray(cursor: Cursor): TypeSpec {
  const { start } = cursor.next();
  cursor.expect('[');
  const dimensions = cursor.list(() => {
    const range = parseRange(cursor);
    if (!range.high) cursor.expected('".."', 'An array has a first and a last index, as in ARRAY[1..10] OF REAL.');
    return range;
  });
  cursor.expect(']');
  cursor.expect('OF');
  return { kind: 'array', dimensions, element: parseType(cursor), span: cursor.spanFrom(start) };
}

function parseEnum(cursor: Cursor, start: number): TypeSpec {
  cursor.next();
  const members = cursor.list(() => {
    const name = cursor.name('the name of a value');
    return name ? [{ name, value: cursor.accept(':=') ? parseExpression(cursor) : undefined }] : [];
  });
  cursor.expect(')');
  if (cursor.failed) for (const { name } of members.flat()) cursor.skippedNames.push(name.key);
  return { kind: 'enum', members: members.flat(), span: cursor.spanFrom(start) };
}

function parseNamed(cursor: Cursor): TypeSpec {
  const { start } = cursor.token;
  const name = cursor.name('a type, such as REAL');
  if (!name) return { kind: 'invalid', span: { start, end: start } };
  const isString = name.key.endsWith('string');
  // An enum may name the integer type of its values first.
  if (!isString && cursor.at('(') && cursor.peek(2).kind === ':=') return parseEnum(cursor, start);
  const closer = cursor.accept('(') ? ')' : cursor.accept('[') ? ']' : undefined;
  const range = closer && parseRange(cursor);
  if (closer) cursor.expect(closer);
  return { kind: 'named', name, range, span: cursor.spanFrom(start) };
}

function parseStruct(cursor: Cursor): TypeSpec {
  const { start } = cursor.token;
  const fields = parseDeclarationList(cursor, 'END_STRUCT');
  return { kind: 'struct', fields, span: cursor.spanFrom(start) };
}

export function parseType(cursor: Cursor): TypeSpec {
  const { start } = cursor.token;
  cursor.enter();
  let type: TypeSpec | undefined;
  if (cursor.at('(')) type = parseEnum(cursor, start);
  else if (cursor.at('name') && cursor.atWord('ARRAY')) type = parseArray(cursor);
  else if (cursor.at('name')) type = cursor.atWord('STRUCT') ? parseStruct(cursor) : parseNamed(cursor);
  else cursor.expected('a type, such as REAL');
  cursor.leave();
  return type && !cursor.failed ? type : { kind: 'invalid', span: cursor.spanFrom(start) };
}

function parseItem(cursor: Cursor): { count: number; value: Initializer | undefined } {
  if (!cursor.at('integer') || cursor.peek().kind !== '(') return { count: 1, value: parseInitializer(cursor) };
  const count = Number(cursor.next().value);
  // `2(a := 1)` repeats a struct, and its parentheses serve twice.
  if (cursor.peek(2).kind === ':=') return { count, value: parseInitializer(cursor) };
  cursor.next();
  const value = cursor.at(')') ? undefined : parseInitializer(cursor);
  cursor.expect(')');
  return { count, value };
}

function parseInitializer(cursor: Cursor): Initializer {
  const { start } = cursor.token;
  const isStruct = cursor.at('(') && cursor.peek().kind === 'name' && cursor.peek(2).kind === ':=';
  if (!isStruct && !cursor.at('[')) return parseExpression(cursor);
  cursor.next();
  cursor.enter();
  if (!isStruct) {
    const items = cursor.list(() => parseItem(cursor));
    cursor.leave();
    cursor.expect(']');
    return { kind: 'items', items, span: cursor.spanFrom(start) };
  }
  const fields = cursor.list(() => {
    const name = cursor.name('the name of a field');
    cursor.expect(':=');
    return name ? [{ name, value: parseInitializer(cursor) }] : [];
  });
  cursor.leave();
  cursor.expect(')');
  return { kind: 'fields', fields: fields.flat(), span: cursor.spanFrom(start) };
}

function atDeclaration(cursor: Cursor): boolean {
  const after = cursor.peek().kind;
  return cursor.token.kind === 'name' && (after === ':' || after === ',');
}

function atListEnd(cursor: Cursor): boolean {
  const { kind } = cursor.token;
  return kind === 'end' || kind.startsWith('END_') || SECTIONS.has(kind) || cursor.atHeading();
}

function parseDeclaration(cursor: Cursor): Declaration {
  const { start } = cursor.token;
  const names = cursor.list(() => cursor.name('a name') ?? []).flat();
  if (!cursor.accept(':')) cursor.expected('":" and a type', 'A declaration looks like count : INT := 0;');
  const type = parseType(cursor);
  const slipped = cursor.at('=');
  if (slipped) cursor.correct('An initial value is given with :=, not =', ':=');
  let initializer = slipped || cursor.accept(':=') ? parseInitializer(cursor) : undefined;
  const span = cursor.spanFrom(start);
  if (!cursor.failed && !cursor.accept(';') && !atListEnd(cursor) && cursor.previous.kind !== 'END_STRUCT') {
    if (atDeclaration(cursor)) cursor.missing('This declaration needs a semicolon after it', ';');
    else cursor.expected('";"');
  }
  if (cursor.failed) {
    initializer = { kind: 'invalid', span };
    if (cursor.token.start === start && cursor.token.kind !== 'end')
      cursor.skippedNames.push(nameOf(cursor.next()).key);
    cursor.recover(({ kind }) => kind === ';' || atListEnd(cursor));
  }
  return { names, type, initializer, span };
}

/** Whether a closer comes before the next block does, so that what stands here was meant as a declaration. */
function closesAhead(cursor: Cursor, closer: TokenKind): boolean {
  for (let ahead = 0; ahead < 200; ahead++) {
    const { kind } = cursor.peek(ahead);
    if (kind === 'end' || kind.startsWith('END_') || SECTIONS.has(kind)) return kind === closer;
  }
  return false;
}

/** From the keyword that opens a list to its closer. `skip` passes over a qualifier such as `CONSTANT`. */
export function parseDeclarationList(cursor: Cursor, closer: TokenKind, skip = false): Declaration[] {
  const opener = cursor.next();
  if (skip) cursor.next();
  const declarations: Declaration[] = [];
  cursor.closers.push(closer);
  while (!cursor.failed && !atListEnd(cursor)) {
    if (cursor.accept(';')) continue;
    if (!atDeclaration(cursor) && !closesAhead(cursor, closer)) break;
    declarations.push(parseDeclaration(cursor));
  }
  cursor.closers.pop();
  cursor.close(opener, closer);
  return declarations;
}

/** One `VAR … END_VAR` or its kin. */
export function parseSection(cursor: Cursor, variables: Body['variables']): void {
  const { kind, start, end } = cursor.token;
  const isConstant = nameOf(cursor.peek()).key === 'constant' && cursor.peek(2).kind !== ':';
  let section = SECTIONS.get(kind) ?? 'local';
  if (section !== 'local' && !cursor.closers.includes('END_FUNCTION')) {
    const hint = 'An action declares its own variables in VAR, and reads the phase’s parameters by name.';
    cursor.report({ code: 'st-syntax', message: `Only a function has ${kind}`, hint, span: { start, end } });
    section = 'local';
  }
  if (isConstant && section === 'local') section = 'constant';
  for (const declaration of parseDeclarationList(cursor, 'END_VAR', isConstant)) {
    variables.push({ ...declaration, section });
  }
  cursor.accept(';');
}
