/** Checks all the ST of one source: types, then signatures, then the shared variables, then every body. */
import { LIMITS } from '../../limits.ts';
import type { PieceFacts, StProblem, StSource } from '../source.ts';
import { parseDeclarations, parsePiece } from '../syntax/parse.ts';
import type { Body, DeclarationsTree, FunctionDeclaration, Parsed, PieceTree } from '../syntax/tree.ts';
import { walkBody } from '../syntax/walk.ts';
import { type Bound, type BoundStatement, constant, type UserFunction, type Variable } from './bound.ts';
import { components } from './components.ts';
import { conditionShape } from './condition-shape.ts';
import { declareTypes } from './declare-types.ts';
import { declareFunction, declareLocals, initializeLocals } from './declare-variables.ts';
import { bindCondition } from './expression.ts';
import { gatherFacts } from './facts.ts';
import { declareImplicitVariables } from './implicit-variables.ts';
import type { StMemory } from './memory.ts';
import { Globals, Scope } from './scope.ts';
import { bindStatements } from './statement.ts';
import { BOOL, typeNamed } from './types.ts';
import { checkVariablesSize } from './variables-size.ts';

export interface CheckedRoutine<Tree extends Body = Body> {
  tree: Tree;
  /** Its text, its variables and what it calls. */
  scope: Scope;
  body: BoundStatement[];
  condition?: Bound;
}

export interface CheckedFunction extends CheckedRoutine<FunctionDeclaration> {
  declared: UserFunction;
}

/** Every name and its type is known, but no body is checked yet. */
export interface StDeclared {
  declarations: DeclarationsTree;
  /** Of the declarations, outside any function. */
  top: Scope;
  pieces: CheckedRoutine<PieceTree>[];
  functions: CheckedFunction[];
  /** The shared variables, by slot. */
  variables: readonly Variable[];
  /** The functions again, each after those that it calls. */
  ordered: CheckedFunction[];
}

export interface StFindings {
  /** In the order of the pieces, the declarations first, and then by place. */
  problems: StProblem[];
  /** By piece. */
  facts: PieceFacts[];
}

export type StAnalysis = StDeclared & StFindings;

function adopt({ globals, piece }: Scope, { mistakes, skippedNames }: Parsed): void {
  for (const mistake of mistakes) globals.problems.push({ ...mistake, piece });
  for (const name of skippedNames) globals.skippedNames.add(name);
}

function parsePieces(globals: Globals, memory: StMemory | undefined): CheckedRoutine<PieceTree>[] {
  const trees =
    memory?.parse(globals) ??
    globals.source.pieces.map(({ kind, text, scope }) => parsePiece(kind, text, globals.oddSteps(scope)));
  return trees.map((tree, index) => {
    const scope = new Scope(globals, index);
    adopt(scope, tree);
    return { tree, scope, body: [] };
  });
}

/** Refuses recursion, and gives the functions so that each comes after those that it calls. */
function calleesFirst(globals: Globals, functions: CheckedFunction[]): CheckedFunction[] {
  const calls = new Map(
    functions.map((caller) => {
      const made: { callee: CheckedFunction; span: StProblem['span'] }[] = [];
      walkBody(caller.tree, (node) => {
        const callee =
          node.kind === 'call' ? functions[globals.functions.get(node.callee.key)?.index ?? -1] : undefined;
        if (callee) made.push({ callee, span: node.span });
      });
      return [caller, made];
    }),
  );
  const groups = components(functions, (caller) => calls.get(caller)?.map(({ callee }) => callee) ?? []);
  for (const group of groups) {
    const [first] = group;
    const members = new Set(group);
    const back = first && calls.get(first)?.find(({ callee }) => members.has(callee));
    if (!back) continue;
    const through = back.callee === first ? '' : ` through ${back.callee.tree.name.text}`;
    const message = `${first.tree.name.text} calls itself${through}, and recursion is not allowed`;
    first.scope.report('st-type', back.span, message, { hint: 'Use a FOR or WHILE loop instead.' });
    for (const { declared } of group) declared.broken = true;
  }
  return groups.flat();
}

function checkBody(routine: CheckedRoutine, result?: Variable): void {
  const { scope, tree } = routine;
  scope.effect = undefined;
  routine.body = initializeLocals(scope, tree, result).concat(bindStatements(scope, tree.statements));
}

function checkPiece(piece: CheckedRoutine<PieceTree>, functions: readonly Scope[]): PieceFacts {
  const { scope, tree } = piece;
  const { empty, condition } = tree;
  if (!scope.isCondition) {
    checkBody(piece);
    return { empty, ...gatherFacts(scope, functions) };
  }
  piece.condition = condition ? bindCondition(scope, condition) : constant(true, BOOL, { start: 0, end: 0 });
  return { empty, ...gatherFacts(scope, functions), shape: conditionShape(scope.text, piece.condition) };
}

function rank({ piece }: StProblem): number {
  return piece === 'declarations' ? -1 : piece;
}

export function declareSt(source: StSource, memory?: StMemory): StDeclared {
  const globals = new Globals(source);
  for (const { name, type, role } of source.variables) {
    globals.share({ name, type: typeNamed(type), role: role === 'parameter' ? role : 'shared' });
  }
  const declarations = parseDeclarations(source.declarations);
  const top = new Scope(globals, 'declarations');
  adopt(top, declarations);
  const pieces = parsePieces(globals, memory);

  declareTypes(top, declarations.types);
  const functions = declarations.functions.map((tree, index): CheckedFunction => {
    const scope = new Scope(globals, 'declarations');
    return { tree, scope, body: [], declared: declareFunction(scope, tree, index) };
  });
  for (const { scope, tree } of pieces) declareLocals(scope, tree);
  const ordered = calleesFirst(globals, functions);
  declareImplicitVariables(globals, [...functions, ...pieces]);
  return { declarations, top, pieces, functions, ordered, variables: globals.slots };
}

function checkBodies({ top: { globals }, pieces, functions, ordered }: StDeclared, memory?: StMemory): StFindings {
  for (const checked of ordered) {
    const { scope, declared } = checked;
    checkBody(checked, declared.result);
    declared.traits = scope.traits;
    declared.effect = scope.effect;
  }
  const functionScopes = functions.map(({ scope }) => scope);
  memory?.settle(globals, pieces);
  const facts = pieces.map((piece, index) => {
    const check = (): PieceFacts => checkPiece(piece, functionScopes);
    return memory ? memory.recall(index, piece.scope, check) : check();
  });
  memory?.noteTags(globals);
  const before = globals.problems.length;
  const pieceScopes = pieces.map(({ scope }) => scope);
  checkVariablesSize(ordered, pieceScopes);
  // A recalled piece is taken to fit, since what it calls is not looked at again.
  if (globals.problems.length > before || globals.expanded > LIMITS.stExpansion) memory?.forget();
  return { problems: globals.problems.sort((a, b) => rank(a) - rank(b) || a.span.start - b.span.start), facts };
}

export function checkSt(source: StSource): StAnalysis {
  const declared = declareSt(source);
  return { ...declared, ...checkBodies(declared) };
}

/** Finds what `checkSt` finds. It skips what `memory` knows already, and so gives nothing to compile. */
export function recheckSt(source: StSource, memory: StMemory): StFindings {
  return checkBodies(declareSt(source, memory), memory);
}
