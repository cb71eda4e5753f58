/** The three kinds of text: an action, a condition, and the declarations. Parsing always gives a tree. */
import { Cursor, nameOf } from './cursor.ts';
import { broken, parseExpression } from './parse-expression.ts';
import { parseStatements } from './parse-statement.ts';
import { parseDeclarationList, parseSection, parseType, SECTIONS } from './parse-variables.ts';
import type { Body, DeclarationsTree, Expression, FunctionDeclaration, PieceTree } from './tree.ts';

function parseSections(cursor: Cursor): Body['variables'] {
  const variables: Body['variables'] = [];
  while (SECTIONS.has(cursor.token.kind)) parseSection(cursor, variables);
  return variables;
}

function parseCondition(cursor: Cursor): Expression {
  if (cursor.at('IF')) cursor.fail('A condition is an expression alone', 'Leave out IF and THEN.');
  const condition = parseExpression(cursor);
  const closed = cursor.accept(';');
  if (!cursor.at('end')) {
    cursor.expected(
      closed ? 'only one expression in a condition' : 'an operator, such as AND, or the end of the condition',
    );
  }
  return cursor.failed ? broken(condition) : condition;
}

/** `oddSteps` are the lower-case names of the steps in scope that are not identifiers. */
export function parsePiece(kind: 'action' | 'condition', text: string, oddSteps?: ReadonlySet<string>): PieceTree {
  const cursor = new Cursor(text, oddSteps);
  const { mistakes, skippedNames } = cursor;
  const empty = cursor.at('end');
  const condition = kind === 'condition' && !empty ? parseCondition(cursor) : undefined;
  const variables = kind === 'action' ? parseSections(cursor) : [];
  const statements = kind === 'action' ? parseStatements(cursor, variables) : [];
  return { empty, condition, variables, statements, mistakes, skippedNames };
}

function parseFunction(cursor: Cursor): FunctionDeclaration {
  const opener = cursor.next();
  const name = nameOf(cursor.next());
  const mistakesBefore = cursor.mistakes.length;
  cursor.closers.push('END_FUNCTION');
  if (cursor.at('(')) {
    cursor.fail('A function’s inputs are not listed in parentheses', 'Declare them between VAR_INPUT and END_VAR.');
    cursor.recover(() => cursor.previous.kind === ')');
  }
  const lacksColon = cursor.at('name') && !cursor.token.startsLine && SECTIONS.has(cursor.peek().kind);
  if (lacksColon) cursor.missing('A colon comes before the type of a function’s result', ' :');
  const result = lacksColon || cursor.accept(':') ? parseType(cursor) : undefined;
  if (cursor.failed) cursor.recover(({ kind, startsLine }) => startsLine || SECTIONS.has(kind));
  cursor.accept(';');
  const variables = parseSections(cursor);
  const isBroken = cursor.mistakes.length > mistakesBefore;
  const statements = parseStatements(cursor, variables);
  cursor.closers.pop();
  cursor.close(opener, 'END_FUNCTION');
  return { name, result, variables, statements, broken: isBroken, span: cursor.spanFrom(opener.start) };
}

export function parseDeclarations(text: string): DeclarationsTree {
  const cursor = new Cursor(text);
  const { mistakes, skippedNames } = cursor;
  const tree: DeclarationsTree = { types: [], functions: [], mistakes, skippedNames };
  while (cursor.token.kind !== 'end') {
    if (cursor.accept(';')) continue;
    if (cursor.atWord('TYPE')) {
      for (const declaration of parseDeclarationList(cursor, 'END_TYPE')) tree.types.push(declaration);
    } else if (cursor.atHeading()) {
      tree.functions.push(parseFunction(cursor));
    } else {
      const hint = cursor.atWord('FUNCTION_BLOCK')
        ? 'There are no function blocks. A FUNCTION may wait, and a variable keeps its value from step to step.'
        : 'A variable that the whole phase shares is declared by assigning it in an action.';
      if (cursor.atWord('FUNCTION')) cursor.fail('FUNCTION needs a name after it, and a keyword cannot be one');
      cursor.expected('FUNCTION or TYPE', hint);
      cursor.next();
      skippedNames.push(nameOf(cursor.token).key);
      cursor.recover(() => cursor.atHeading());
    }
  }
  return tree;
}
