/** A routine's numeric instructions, in the form that the fast path runs. */
import { bankOf, BANKS, indexOf, type Instruction, OPCODES, type Operand, type Routine } from '../program.ts';
import { type Operation, OPERATIONS } from './operations.ts';
import { itemAt } from './values.ts';

/** Never stored, so these may change. Jumps come last. The switch on them needs literal cases to become a jump table. */
export const FAST = {
  none: 0,
  move: 1,
  load: 2,
  store: 3,
  addInteger: 4,
  subtractInteger: 5,
  multiplyInteger: 6,
  divideInteger: 7,
  modulo: 8,
  add: 9,
  subtract: 10,
  multiply: 11,
  divide: 12,
  negate: 13,
  abs: 14,
  sqrt: 15,
  min: 16,
  max: 17,
  and: 18,
  or: 19,
  xor: 20,
  fit: 21,
  offset: 22,
  get: 23,
  set: 24,
  jump: 25,
  equal: 26,
  unequal: 27,
  less: 28,
  atMost: 29,
  greater: 30,
  atLeast: 31,
  loop: 32,
} as const;

function byOperationId(names: (keyof typeof FAST & Operation)[]): Map<number, number> {
  return new Map(names.map((name) => [OPERATIONS[name][0], FAST[name]]));
}

const ARITHMETIC = byOperationId([
  ...(['addInteger', 'subtractInteger', 'multiplyInteger', 'divideInteger', 'modulo', 'add', 'subtract'] as const),
  ...(['multiply', 'divide', 'negate', 'abs', 'sqrt', 'min', 'max', 'and', 'or', 'xor', 'fit', 'offset'] as const),
]);
const COMPARISONS = byOperationId(['equal', 'unequal', 'less', 'atMost', 'greater', 'atLeast']);

/** An instruction with plain indexes for operands, linked to the two that may follow it. */
export class FastInstruction {
  pc = 0;
  kind = 0;
  /** Where the result goes, or else the target of a jump. */
  a = 0;
  b = 0;
  c = 0;
  d = 0;
  min = 0;
  max = 0;
  next: FastInstruction = this;
  target: FastInstruction = this;

  constructor(pc: number, [kind = FAST.none, a = 0, b = 0, c = 0, d = 0, min = 0, max = 0]: number[]) {
    [this.pc, this.kind, this.a, this.b, this.c, this.d, this.min, this.max] = [pc, kind, a, b, c, d, min, max];
  }
}

/** `mirrors` gives the number register of each shared variable that has one. */
function specialise([opcode, ...fields]: Instruction, mirrors: ReadonlyMap<number, number>): number[] {
  const [first = 0, second = 0, ...rest] = fields;
  const registerOf = (operand: Operand): number => {
    if (bankOf(operand) === BANKS.number) return indexOf(operand);
    return bankOf(operand) === BANKS.shared ? (mirrors.get(indexOf(operand)) ?? -1) : -1;
  };
  const [a, b, more] = [registerOf(first), registerOf(second), rest.map(registerOf)];
  switch (opcode) {
    case OPCODES.move:
      if (b < 0 && bankOf(second) === BANKS.shared) return [FAST.load, a, indexOf(second)];
      return a < 0 && bankOf(first) === BANKS.shared ? [FAST.store, indexOf(first), b] : [FAST.move, a, b];
    case OPCODES.operate:
      // A fourth argument is only the text for a fault.
      return [ARITHMETIC.get(second) ?? FAST.none, a, ...more.slice(0, 3)];
    case OPCODES.get:
    case OPCODES.set:
      if (rest.length !== 1 || bankOf(second) !== BANKS.value) return [];
      return [opcode === OPCODES.get ? FAST.get : FAST.set, a, indexOf(second), ...more];
    case OPCODES.jump:
      return [FAST.jump, first];
    case OPCODES.jumpIf:
      return [COMPARISONS.get(second) ?? FAST.none, first, ...more];
    case OPCODES.loop:
      return [FAST.loop, first, b, ...more];
    default:
      return [];
  }
}

export interface FastCode {
  instructions: FastInstruction[];
  mirrors: Routine['mirrors'];
}

export function fastCodeOf({ code, mirrors }: Routine): FastCode {
  const registers = new Map(mirrors);
  const instructions = code.map((instruction, pc) => {
    const fields = specialise(instruction, registers);
    return new FastInstruction(pc, fields.includes(-1) ? [] : fields);
  });
  const pastJump = (to: FastInstruction): FastInstruction => (to.kind === FAST.jump ? itemAt(instructions, to.a) : to);
  for (const instruction of instructions) {
    instruction.next = pastJump(instructions[instruction.pc + 1] ?? instruction);
    if (instruction.kind >= FAST.jump) instruction.target = pastJump(itemAt(instructions, instruction.a));
  }
  return { instructions, mirrors };
}
