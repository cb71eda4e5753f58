import { type Assignment, type Bound, type BoundOf, type Place, TRAITS, traitsOf } from '../check/bound.ts';
import { termsOf } from '../check/condition-shape.ts';
import { acts } from '../check/host-call.ts';
import { BANKS, HOST_BUILTINS, OPCODES, type Operand, UNUSED } from '../program.ts';
import { type Operation, OPERATIONS } from '../run/operations.ts';
import { itemAt } from '../run/values.ts';
import { bankFor, type Emitter, type Label, newLabel } from './emitter.ts';

const OPPOSITES: Partial<Record<Operation, Operation>> = {
  equal: 'unequal',
  unequal: 'equal',
  less: 'atLeast',
  atLeast: 'less',
  greater: 'atMost',
  atMost: 'greater',
};

/** While a call waits, other actions run. */
const CHANGES_VARIABLES = TRAITS.assigns | TRAITS.acts;

function move(code: Emitter, to: Operand, from: Operand): Operand {
  if (to !== from) code.emit([OPCODES.move, to, from]);
  return to;
}

/** The value in a register that nothing else changes. */
export function compileHeld(code: Emitter, node: Bound): Operand {
  return node.kind === 'constant' ? code.constant(node.value) : compileValue(code, node, code.temporary(node.type));
}

/** Values in order. A variable's own register serves, unless it may change during a call further on. */
function compileAll(code: Emitter, nodes: readonly Bound[], laterTraits = 0): Operand[] {
  const isExposed = (traitsOf(nodes) | laterTraits) & CHANGES_VARIABLES;
  const operands: Operand[] = [];
  for (const node of nodes) operands.push(isExposed ? compileHeld(code, node) : compileValue(code, node));
  return operands;
}

/** Only the last instruction writes the place, so a fault on the way leaves it as it was. */
export function compileAssignment(code: Emitter, { place, value }: Assignment): void {
  const mark = code.mark();
  const root = code.variable(place.variable);
  const offsets = compileAll(code, place.path, value.traits);
  const isSmall =
    bankFor(place.type) === BANKS.number || place.type.kind === 'bool' || place.variable.role === 'hidden';
  if (offsets.length > 0 || (!isSmall && value.kind !== 'list')) {
    code.emit([OPCODES.set, compileValue(code, value), root, ...offsets]);
  } else if (!code.isAtHand(place.variable)) {
    move(code, root, compileValue(code, value));
  } else {
    compileValue(code, value, root);
  }
  code.release(mark);
}

function compileRead(code: Emitter, { variable, path, type }: Place, into: Operand | undefined): Operand {
  const root = code.variable(variable);
  if (path.length === 0) {
    const to = into ?? (code.isAtHand(variable) ? undefined : code.temporary(type));
    if (to !== undefined) code.emit([OPCODES.move, to, root]);
    return to ?? root;
  }
  const mark = code.mark();
  const offsets = compileAll(code, path);
  code.release(mark);
  const to = into ?? code.temporary(type);
  code.emit([OPCODES.get, to, root, ...offsets]);
  return to;
}

function compileHost(code: Emitter, node: BoundOf<'host'>, into?: Operand): Operand {
  const mark = code.mark();
  // A call that suspends is made again, and must find the same arguments.
  const args = compileAll(code, node.args, node.traits);
  code.release(mark);
  const to = into ?? code.temporary(node.type);
  code.emit([OPCODES.host, to, HOST_BUILTINS.indexOf(node.builtin), Number(node.inLoop), ...args]);
  if (acts(node.builtin, args.length)) code.pointOfNoReturn();
  return to;
}

function compileCall(code: Emitter, { callee, args, receivers, after, inLoop, type }: BoundOf<'call'>): Operand {
  const result = code.temporary(type);
  const mark = code.mark();
  const inputs = compileAll(code, args);
  const results = [...(callee.result ? [result] : []), ...receivers.map((receiver) => code.variable(receiver))];
  code.emit([OPCODES.call, code.firstFunction + callee.index, Number(inLoop), ...inputs, ...results]);
  code.release(mark);
  if (callee.traits & CHANGES_VARIABLES) code.pointOfNoReturn();
  for (const assignment of after) {
    compileAssignment(code, assignment);
    code.pointOfNoReturn();
  }
  return result;
}

function compileLeaf(code: Emitter, node: Bound, into: Operand | undefined): Operand {
  const deliver = (operand: Operand): Operand => move(code, into ?? operand, operand);
  const produce = (opcode: number, field: number): Operand => {
    const to = into ?? code.temporary(node.type);
    code.emit([opcode, to, field]);
    return to;
  };
  switch (node.kind) {
    case 'constant':
      return deliver(code.constant(node.value));
    case 'list':
      return produce(OPCODES.build, code.tables.list(node.value));
    case 'place':
      return compileRead(code, node, into);
    case 'keep':
      return deliver(compileValue(code, node.value, code.variable(node.variable)));
    case 'step':
      return produce(node.field === 'T' ? OPCODES.stepTime : OPCODES.stepActive, node.step);
    case 'host':
      return compileHost(code, node, into);
    case 'call':
      return deliver(compileCall(code, node));
    default:
      throw new Error('ST that has problems cannot be compiled');
  }
}

function compileLogic(
  code: Emitter,
  { operation, args, type }: BoundOf<'logic'>,
  left: Operand,
  mark: number,
): Operand {
  code.release(mark);
  const result = move(code, code.temporary(type), left);
  const decided = newLabel();
  code.jump(operation === 'and' ? OPCODES.jumpIfFalse : OPCODES.jumpIfTrue, decided, [result]);
  if (type.kind === 'bool') compileValue(code, args[1], result);
  else code.emit([OPCODES.operate, result, OPERATIONS[operation][0], result, compileValue(code, args[1])]);
  code.place(decided);
  code.release(mark + 1);
  return result;
}

/** Gives the operand that holds the value, which is `into` if that is given. */
export function compileValue(code: Emitter, node: Bound, into?: Operand): Operand {
  const chain: BoundOf<'apply' | 'logic'>[] = [];
  let first = node;
  for (; first.kind === 'apply' || first.kind === 'logic'; first = itemAt(first.args, 0)) chain.push(first);
  if (chain.length === 0) return compileLeaf(code, node, into);
  const mark = code.mark();
  const isExposed = first.kind === 'place' && node.traits & CHANGES_VARIABLES;
  let operand = compileLeaf(code, first, isExposed ? code.temporary(first.type) : undefined);
  for (const link of chain.reverse()) {
    if (link.kind === 'logic') {
      operand = compileLogic(code, link, operand, mark);
      continue;
    }
    const args = [operand, ...compileAll(code, link.args.slice(1))];
    code.release(mark);
    operand = (link === node ? into : undefined) ?? code.temporary(link.type);
    code.emit([OPCODES.operate, operand, OPERATIONS[link.operation][0], ...args]);
  }
  return move(code, into ?? operand, operand);
}

/** Jumps to `target` if the BOOL is `wanted`, and otherwise goes on. */
export function compileJump(code: Emitter, node: Bound, wanted: boolean, target: Label): void {
  const mark = code.mark();
  const opposite = node.kind === 'apply' ? OPPOSITES[node.operation] : undefined;
  if (node.kind === 'constant') {
    if (node.value === wanted) code.jump(OPCODES.jump, target);
  } else if (node.kind === 'logic') {
    const decisive = node.operation === 'or';
    const terms = termsOf(node);
    const decided = decisive === wanted ? target : newLabel();
    for (const term of terms.slice(0, -1)) compileJump(code, term, decisive, decided);
    compileJump(code, node.args[1], wanted, target);
    if (decided !== target) code.place(decided);
  } else if (node.kind === 'apply' && node.operation === 'not') {
    compileJump(code, itemAt(node.args, 0), !wanted, target);
  } else if (node.kind === 'apply' && opposite) {
    code.jump(OPCODES.jumpIf, target, [
      OPERATIONS[wanted ? node.operation : opposite][0],
      ...compileAll(code, node.args),
    ]);
  } else {
    code.jump(wanted ? OPCODES.jumpIfTrue : OPCODES.jumpIfFalse, target, [compileValue(code, node)]);
  }
  code.release(mark);
}

export function compileDiscarded(code: Emitter, node: Bound): void {
  const mark = code.mark();
  if (node.kind === 'host') compileHost(code, node, UNUSED);
  else compileValue(code, node);
  code.release(mark);
}
