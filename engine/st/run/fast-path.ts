/**
 * Runs the instructions that numeric loops are made of, without allocating. It decides nothing of its own: at any
 * other instruction, and at any that would fault, it stops and leaves that one to the interpreter.
 */
import type { Variables } from '../machine.ts';
import type { Frame } from '../program.ts';
import { FAST, type FastCode, type FastInstruction } from './fast-code.ts';
import { itemAt } from './values.ts';

type Fast = typeof FAST;

/** Returning this often lets V8 optimise the whole function, and not just a loop that is under way. */
const BURST = 4_096;

/** Moves `frame.pc` on as far as it can, and gives the fuel that is left. */
export function runFast({ instructions, mirrors }: FastCode, frame: Frame, variables: Variables, fuel: number): number {
  const first = itemAt(instructions, frame.pc);
  if (first.kind === FAST.none) return fuel;
  const { numbers } = frame;
  // NaN stands for "not assigned". No instruction lets it through, and none is left behind.
  for (const [slot, register] of mirrors) numbers[register] = Number(variables[slot] ?? Number.NaN) + 0;
  const fuelLeft = runBurst(first, frame, variables, fuel);
  for (const [slot, register] of mirrors) {
    const value = itemAt(numbers, register);
    if (!Number.isNaN(value)) variables[slot] = value;
    numbers[register] = 0;
  }
  return fuelLeft;
}

/** Every index is the compiler's, and in range. */
function runBurst(first: FastInstruction, frame: Frame, variables: Variables, budget: number): number {
  const { numbers, values } = frame;
  let at = first;
  const granted = Math.min(budget, BURST) | 0;
  let fuel = granted;
  run: for (; fuel > 0; fuel--) {
    // Dispatch is most of an instruction's cost, so the one that ends every pass of a loop goes without.
    if (at.kind === (32 satisfies Fast['loop'])) {
      const by = numbers[at.d]!;
      const next = numbers[at.b]! + by;
      const end = numbers[at.c]!;
      if (!(by > 0 ? next <= end && next <= numbers[at.max]! : next >= end && next >= numbers[at.min]!)) break;
      numbers[at.b] = next;
      at = at.target;
      if (--fuel === 0) break;
    }
    const { a, b, c } = at;
    let result = 0;
    switch (at.kind) {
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
        if (Number.isNaN(numbers[b])) break run;
        variables[a] = numbers[b]!;
        at = at.next;
        continue;
      case 4 satisfies Fast['addInteger']:
        result = numbers[b]! + numbers[c]!;
        if (!(Math.abs(result) <= Number.MAX_SAFE_INTEGER)) break run;
        break;
      case 5 satisfies Fast['subtractInteger']:
        result = numbers[b]! - numbers[c]!;
        if (!(Math.abs(result) <= Number.MAX_SAFE_INTEGER)) break run;
        break;
      case 6 satisfies Fast['multiplyInteger']:
        result = numbers[b]! * numbers[c]! + 0;
        if (!(Math.abs(result) <= Number.MAX_SAFE_INTEGER)) break run;
        break;
      case 7 satisfies Fast['divideInteger']:
        result = Math.trunc(numbers[b]! / numbers[c]!) + 0;
        if (!Number.isFinite(result)) break run;
        break;
      case 8 satisfies Fast['modulo']: {
        // A quotient of integers below 2^53 never rounds up to a whole number, so this is exact, and quicker than `%`.
        const dividend = numbers[b]!;
        const divisor = numbers[c]!;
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
        result = (at.kind === FAST.and ? left & right : at.kind === FAST.or ? left | right : left ^ right) >>> 0;
        break;
      }
      case 21 satisfies Fast['fit']:
        result = numbers[b]!;
        if (result < numbers[c]! || result > numbers[at.d]!) break run;
        break;
      case 22 satisfies Fast['offset']:
        result = numbers[b]! - numbers[c]!;
        if (result < 0 || numbers[b]! > numbers[at.d]!) break run;
        break;
      case 23 satisfies Fast['get']:
        result = (values[b] as number[])[numbers[c]!]!;
        break;
      case 24 satisfies Fast['set']: {
        if (Number.isNaN(numbers[a])) break run;
        const list = values[b] as unknown[];
        list[numbers[c]!] = numbers[a];
        at = at.next;
        continue;
      }
      case 25 satisfies Fast['jump']:
        at = at.target;
        continue;
      case 26 satisfies Fast['equal']:
        if (Number.isNaN(numbers[b]! - numbers[c]!)) break run;
        at = numbers[b] === numbers[c] ? at.target : at.next;
        continue;
      case 27 satisfies Fast['unequal']:
        if (Number.isNaN(numbers[b]! - numbers[c]!)) break run;
        at = numbers[b] === numbers[c] ? at.next : at.target;
        continue;
      case 28 satisfies Fast['less']:
        if (Number.isNaN(numbers[b]! - numbers[c]!)) break run;
        at = numbers[b]! < numbers[c]! ? at.target : at.next;
        continue;
      case 29 satisfies Fast['atMost']:
        if (Number.isNaN(numbers[b]! - numbers[c]!)) break run;
        at = numbers[b]! <= numbers[c]! ? at.target : at.next;
        continue;
      case 30 satisfies Fast['greater']:
        if (Number.isNaN(numbers[b]! - numbers[c]!)) break run;
        at = numbers[b]! > numbers[c]! ? at.target : at.next;
        continue;
      case 31 satisfies Fast['atLeast']:
        if (Number.isNaN(numbers[b]! - numbers[c]!)) break run;
        at = numbers[b]! >= numbers[c]! ? at.target : at.next;
        continue;
      case 32 satisfies Fast['loop']:
        // Two loops end together: this one is stepped, and paid for, at the top.
        fuel++;
        continue;
      default:
        break run;
    }
    if (Number.isNaN(result)) break;
    numbers[a] = result;
    at = at.next;
  }
  frame.pc = at.pc;
  return budget - granted + fuel;
}
