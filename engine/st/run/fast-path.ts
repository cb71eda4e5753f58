/**
 * Runs the instructions that numeric loops are made of, without allocating. It decides nothing of its own: at any
 * other instruction, and at any that would fault, it stops and leaves that one to the interpreter.
 */
import type { Variables } from '../machine.ts';
import { bankOf, BANKS, type Frame, indexOf, type Instruction, OPCODES, type Routine } from '../program.ts';
import { type Operation, OPERATIONS } from './operations.ts';

/** Never stored, so these may change. The switch below needs literal cases to become a jump table. */
const FAST = {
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
  loopShared: 33,
} as const;
type Fast = typeof FAST;

function byOperationId(names: (keyof Fast & Operation)[]): Map<number, number> {
  return new Map(names.map((name) => [OPERATIONS[name][0], FAST[name]]));
}

const ARITHMETIC = byOperationId([
  ...(['addInteger', 'subtractInteger', 'multiplyInteger', 'divideInteger', 'modulo', 'add', 'subtract'] as const),
  ...(['multiply', 'divide', 'negate', 'abs', 'sqrt', 'min', 'max', 'and', 'or', 'xor', 'fit', 'offset'] as const),
]);
const COMPARISONS = byOperationId(['equal', 'unequal', 'less', 'atMost', 'greater', 'atLeast']);

/** Each instruction takes eight words: its kind, and then plain indexes. */
const WIDTH_BITS = 3;
const SAFE = Number.MAX_SAFE_INTEGER;

function areNumbers(...operands: number[]): boolean {
  return operands.every((operand) => bankOf(operand) === BANKS.number);
}

function specialise([opcode, first = 0, second = 0, ...rest]: Instruction): number[] {
  const [a, b, more] = [indexOf(first), indexOf(second), rest.map(indexOf)];
  switch (opcode) {
    case OPCODES.move:
      if (areNumbers(first, second)) return [FAST.move, a, b];
      if (areNumbers(first) && bankOf(second) === BANKS.shared) return [FAST.load, a, b];
      return areNumbers(second) && bankOf(first) === BANKS.shared ? [FAST.store, a, b] : [];
    case OPCODES.operate:
      // A fourth argument is only the text for a fault.
      return areNumbers(first, ...rest.slice(0, 3))
        ? [ARITHMETIC.get(second) ?? FAST.none, a, ...more.slice(0, 3)]
        : [];
    case OPCODES.get:
    case OPCODES.set:
      if (rest.length !== 1 || !areNumbers(first) || bankOf(second) !== BANKS.value) return [];
      return [opcode === OPCODES.get ? FAST.get : FAST.set, a, b, ...more];
    case OPCODES.jump:
      return [FAST.jump, first];
    case OPCODES.jumpIf:
      return areNumbers(...rest) ? [COMPARISONS.get(second) ?? FAST.none, first, ...more] : [];
    case OPCODES.loop:
      return [areNumbers(second) ? FAST.loop : FAST.loopShared, first, b, ...more];
    default:
      return [];
  }
}

export function fastCodeOf(routine: Routine): Int32Array {
  const words = new Int32Array(routine.code.length << WIDTH_BITS);
  for (const [pc, instruction] of routine.code.entries()) words.set(specialise(instruction), pc << WIDTH_BITS);
  return words;
}

/** Moves `frame.pc` on as far as it can, and gives the fuel that is left. Every index is the compiler's, and in range. */
export function runFast(code: Int32Array, frame: Frame, variables: Variables, budget: number): number {
  const { numbers, values } = frame;
  let pc = frame.pc | 0;
  const granted = Math.min(budget, 2 ** 30) | 0;
  let fuel = granted;
  run: for (; fuel > 0; fuel--) {
    const at = pc << WIDTH_BITS;
    const a = code[at + 1]!;
    const b = code[at + 2]!;
    const c = code[at + 3]!;
    let result = 0;
    switch (code[at]) {
      case 1 satisfies Fast['move']:
        result = numbers[b]!;
        break;
      case 2 satisfies Fast['load']: {
        const value = variables[b];
        if (typeof value !== 'number') break run;
        result = value + 0;
        break;
      }
      case 3 satisfies Fast['store']:
        variables[a] = numbers[b]!;
        pc++;
        continue;
      case 4 satisfies Fast['addInteger']:
        result = numbers[b]! + numbers[c]!;
        if (Math.abs(result) > SAFE) break run;
        break;
      case 5 satisfies Fast['subtractInteger']:
        result = numbers[b]! - numbers[c]!;
        if (Math.abs(result) > SAFE) break run;
        break;
      case 6 satisfies Fast['multiplyInteger']:
        result = numbers[b]! * numbers[c]! + 0;
        if (Math.abs(result) > SAFE) break run;
        break;
      case 7 satisfies Fast['divideInteger']:
        result = Math.trunc(numbers[b]! / numbers[c]!) + 0;
        if (!Number.isFinite(result)) break run;
        break;
      case 8 satisfies Fast['modulo']: {
        // A quotient of integers below 2^53 never rounds up to a whole number, so this is exact, and quicker than `%`.
        const dividend = numbers[b]!;
        const divisor = numbers[c]!;
        if (divisor === 0) break run;
        result = dividend - Math.trunc(dividend / divisor) * divisor;
        break;
      }
      case 9 satisfies Fast['add']:
        result = numbers[b]! + numbers[c]!;
        if (!Number.isFinite(result)) break run;
        break;
      case 10 satisfies Fast['subtract']:
        result = numbers[b]! - numbers[c]!;
        if (!Number.isFinite(result)) break run;
        break;
      case 11 satisfies Fast['multiply']:
        result = numbers[b]! * numbers[c]! + 0;
        if (!Number.isFinite(result)) break run;
        break;
      case 12 satisfies Fast['divide']:
        result = numbers[b]! / numbers[c]! + 0;
        if (!Number.isFinite(result)) break run;
        break;
      case 13 satisfies Fast['negate']:
        result = 0 - numbers[b]!;
        break;
      case 14 satisfies Fast['abs']:
        result = Math.abs(numbers[b]!);
        break;
      case 15 satisfies Fast['sqrt']:
        result = Math.sqrt(numbers[b]!);
        if (Number.isNaN(result)) break run;
        break;
      case 16 satisfies Fast['min']:
        result = Math.min(numbers[b]!, numbers[c]!);
        break;
      case 17 satisfies Fast['max']:
        result = Math.max(numbers[b]!, numbers[c]!);
        break;
      case 18 satisfies Fast['and']:
      case 19 satisfies Fast['or']:
      case 20 satisfies Fast['xor']: {
        const left = numbers[b]!;
        const right = numbers[c]!;
        if (left >>> 0 !== left || right >>> 0 !== right) break run;
        result = (code[at] === FAST.and ? left & right : code[at] === FAST.or ? left | right : left ^ right) >>> 0;
        break;
      }
      case 21 satisfies Fast['fit']:
        result = numbers[b]!;
        if (result < numbers[c]! || result > numbers[code[at + 4]!]!) break run;
        break;
      case 22 satisfies Fast['offset']:
        result = numbers[b]! - numbers[c]!;
        if (result < 0 || numbers[b]! > numbers[code[at + 4]!]!) break run;
        break;
      case 23 satisfies Fast['get']:
        result = (values[b] as number[])[numbers[c]!]!;
        break;
      case 24 satisfies Fast['set']: {
        const list = values[b] as unknown[];
        list[numbers[c]!] = numbers[a];
        pc++;
        continue;
      }
      case 25 satisfies Fast['jump']:
        pc = a;
        continue;
      case 26 satisfies Fast['equal']:
        pc = numbers[b] === numbers[c] ? a : pc + 1;
        continue;
      case 27 satisfies Fast['unequal']:
        pc = numbers[b] === numbers[c] ? pc + 1 : a;
        continue;
      case 28 satisfies Fast['less']:
        pc = numbers[b]! < numbers[c]! ? a : pc + 1;
        continue;
      case 29 satisfies Fast['atMost']:
        pc = numbers[b]! <= numbers[c]! ? a : pc + 1;
        continue;
      case 30 satisfies Fast['greater']:
        pc = numbers[b]! > numbers[c]! ? a : pc + 1;
        continue;
      case 31 satisfies Fast['atLeast']:
        pc = numbers[b]! >= numbers[c]! ? a : pc + 1;
        continue;
      case 32 satisfies Fast['loop']: {
        const by = numbers[code[at + 4]!]!;
        const next = numbers[b]! + by;
        if (
          by > 0
            ? next > numbers[c]! || next > numbers[code[at + 6]!]!
            : next < numbers[c]! || next < numbers[code[at + 5]!]!
        ) {
          break run;
        }
        numbers[b] = next;
        pc = a;
        continue;
      }
      case 33 satisfies Fast['loopShared']: {
        const counter = variables[b];
        if (typeof counter !== 'number') break run;
        const by = numbers[code[at + 4]!]!;
        const next = counter + by;
        if (
          by > 0
            ? next > numbers[c]! || next > numbers[code[at + 6]!]!
            : next < numbers[c]! || next < numbers[code[at + 5]!]!
        ) {
          break run;
        }
        variables[b] = next;
        pc = a;
        continue;
      }
      default:
        break run;
    }
    numbers[a] = result;
    pc++;
  }
  frame.pc = pc;
  return budget - granted + fuel;
}
