import type { BoundStatement } from '../check/bound.ts';
import { OPCODES } from '../program.ts';
import { OPERATIONS } from '../run/operations.ts';
import { type Emitter, type Label, newLabel } from './emitter.ts';
import { compileAssignment, compileDiscarded, compileHeld, compileJump } from './expression.ts';

/** Where `EXIT` and `CONTINUE` go. */
interface Loop {
  exit: Label;
  continue: Label;
}

function compileIf(code: Emitter, { branches, otherwise }: BoundStatement & { kind: 'if' }, loop?: Loop): void {
  const end = newLabel();
  for (const branch of branches) {
    const next = newLabel();
    code.beginStatement(branch.condition.span);
    compileJump(code, branch.condition, false, next);
    compileStatements(code, branch.body, loop);
    if (branch !== branches.at(-1) || otherwise.length > 0) code.jump(OPCODES.jump, end);
    code.place(next);
  }
  compileStatements(code, otherwise, loop);
  code.place(end);
}

function compileFor(code: Emitter, statement: BoundStatement & { kind: 'for' }): void {
  const { type, variable } = statement.counter;
  const [body, loop] = [newLabel(), { exit: newLabel(), continue: newLabel() }];
  const mark = code.mark();
  const counter = code.variable(variable);
  const from = compileHeld(code, statement.from);
  const bounds = [compileHeld(code, statement.to), compileHeld(code, statement.by)];
  code.emit([OPCODES.move, counter, from]);
  code.jump(OPCODES.jumpIf, loop.exit, [OPERATIONS.isPast[0], from, ...bounds]);
  code.place(body);
  code.loops++;
  code.isAtHand(variable);
  compileStatements(code, statement.body, loop);
  code.place(loop.continue);
  code.beginStatement(statement.span);
  const range = type.kind === 'integer' ? [type.min, type.max] : [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER];
  code.jump(OPCODES.loop, body, [counter, ...bounds, ...range.map((bound) => code.constant(bound))]);
  code.loops--;
  code.place(loop.exit);
  code.release(mark);
}

/** Both kinds test at the bottom, which saves a jump on each pass. */
function compileLoop(code: Emitter, { kind, condition, body }: BoundStatement & { kind: 'while' | 'repeat' }): void {
  const [top, loop] = [newLabel(), { exit: newLabel(), continue: newLabel() }];
  if (kind === 'while') code.jump(OPCODES.jump, loop.continue);
  code.place(top);
  code.loops++;
  compileStatements(code, body, loop);
  code.place(loop.continue);
  code.beginStatement(condition.span);
  compileJump(code, condition, kind === 'while', top);
  code.loops--;
  code.place(loop.exit);
}

export function compileStatements(code: Emitter, statements: readonly BoundStatement[], loop?: Loop): void {
  for (const statement of statements) {
    code.beginStatement(statement.span);
    switch (statement.kind) {
      case 'assign':
        compileAssignment(code, statement);
        break;
      case 'evaluate':
        compileDiscarded(code, statement.value);
        break;
      case 'if':
        compileIf(code, statement, loop);
        break;
      case 'for':
        compileFor(code, statement);
        break;
      case 'while':
      case 'repeat':
        compileLoop(code, statement);
        break;
      case 'exit':
      case 'continue':
        if (loop) code.jump(OPCODES.jump, loop[statement.kind]);
        break;
      case 'return':
        code.emit([OPCODES.return]);
        break;
    }
  }
}
