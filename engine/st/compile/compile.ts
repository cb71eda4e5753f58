import { TRAITS, type UserFunction, type Variable } from '../check/bound.ts';
import type { CheckedRoutine, StAnalysis } from '../check/check.ts';
import { OPCODES, type Program, PROGRAM_FORMAT, type ProgramVariable, type Routine } from '../program.ts';
import { Emitter, lineStarts } from './emitter.ts';
import { compileValue } from './expression.ts';
import { compileStatements } from './statement.ts';
import { Tables } from './tables.ts';
import { compileTerms } from './terms.ts';

function compileRoutine(code: Emitter, { scope, body, condition }: CheckedRoutine, declared?: UserFunction): Routine {
  const { routine } = code;
  const registers = (variables: Iterable<Variable>): number[] => Array.from(variables, (each) => code.variable(each));
  routine.locals = registers(scope.locals.values());
  if (declared) {
    const { result, parameters, traits } = declared;
    routine.inputs = registers(parameters.filter(({ role }) => role !== 'output'));
    routine.results = registers([...(result ? [result] : []), ...parameters.filter(({ role }) => role !== 'input')]);
    routine.repeatable = (traits & (TRAITS.acts | TRAITS.assigns)) === 0;
  }
  compileStatements(code, body);
  if (condition) code.beginStatement(condition.span);
  code.emit(condition ? [OPCODES.return, compileValue(code, condition)] : [OPCODES.return]);
  return routine;
}

function describeVariable(tables: Tables, { name, type, role, declaredAt }: Variable): ProgramVariable {
  const shape = tables.shape(type);
  const isOutput = role === 'shared' && !declaredAt;
  return isOutput && typeof type.initial !== 'object' ? { name, shape, zero: type.initial } : { name, shape };
}

/** Takes an analysis that has no problems. */
export function compileSt({ problems, pieces, functions, variables }: StAnalysis): Program {
  if (problems[0]) throw new Error(`ST that has problems cannot be compiled: ${problems[0].message}`);
  const tables = new Tables();
  const declarationLines = lineStarts(functions[0]?.scope.text ?? '');
  const routines = [
    ...pieces.map((piece) => compileRoutine(new Emitter(tables, lineStarts(piece.scope.text), pieces.length), piece)),
    ...functions.map((each) =>
      compileRoutine(new Emitter(tables, declarationLines, pieces.length), each, each.declared),
    ),
  ];
  const terms = pieces.map(({ condition, scope, tree }) =>
    condition && !tree.empty
      ? compileTerms(condition, scope.text, routines, () => new Emitter(tables, [0], pieces.length))
      : [],
  );
  return {
    format: PROGRAM_FORMAT,
    routines,
    terms,
    variables: variables.map((variable) => describeVariable(tables, variable)),
    constants: tables.constants.entries,
    lists: tables.lists.entries,
    shapes: tables.shapes.entries,
  };
}
