import type { Scalar } from '../../documents/model.ts';
import type { Span } from '../../documents/problem.ts';
import type { Variable } from '../check/bound.ts';
import { isNumeric, type StType } from '../check/types.ts';
import { emptyRoutine, bankOf, BANKS, type Instruction, type Operand, operandAt, type Routine } from '../program.ts';
import type { Tables } from './tables.ts';

/** Each costs a little whenever the machine leaves its fast path. */
const MOST_MIRRORS = 24;

/** A place in the code, which jumps may name before it is known. */
export interface Label {
  pc: number | undefined;
  jumps: Instruction[];
}

export function newLabel(): Label {
  return { pc: undefined, jumps: [] };
}

export function bankFor(type: StType): number {
  return isNumeric(type) || type.kind === 'time' ? BANKS.number : BANKS.value;
}

/** The offset at which each line of a text starts. */
export function lineStarts(text: string): number[] {
  return [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
}

/** Builds one routine: its registers, its instructions, and for each of those a line and a place to retry from. */
export class Emitter {
  readonly tables: Tables;
  /** The routine of the first function. */
  readonly firstFunction: number;
  readonly routine: Routine = emptyRoutine();
  /** How many loops are open. */
  loops = 0;
  private readonly lineStarts: readonly number[];
  private readonly registers = new Map<Variable | number, Operand>();
  private readonly busy: Operand[] = [];
  private readonly freeNumbers: Operand[] = [];
  private readonly freeValues: Operand[] = [];
  private line = 1;
  /** The start of the current statement; undefined once going back there would repeat something. */
  private retry: number | undefined;

  constructor(tables: Tables, starts: readonly number[], firstFunction: number) {
    this.tables = tables;
    this.lineStarts = starts;
    this.firstFunction = firstFunction;
  }

  beginStatement({ start }: Span): void {
    let [low, high] = [0, this.lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.lineStarts[middle] ?? 0) <= start) low = middle;
      else high = middle;
    }
    this.line = low + 1;
    this.retry = this.routine.code.length;
  }

  /** What was just emitted must not happen twice, so each later instruction of this statement retries itself. */
  pointOfNoReturn(): void {
    this.retry = undefined;
  }

  emit(instruction: Instruction): void {
    const { code, lines, retries } = this.routine;
    retries.push(this.retry ?? code.length);
    lines.push(this.line);
    code.push(instruction);
  }

  jump(opcode: number, label: Label, fields: readonly number[] = []): void {
    const instruction = [opcode, label.pc ?? 0, ...fields];
    label.jumps.push(instruction);
    this.emit(instruction);
  }

  place(label: Label): void {
    label.pc = this.routine.code.length;
    for (const jump of label.jumps) jump[1] = label.pc;
  }

  private newRegister(bank: number, initial = 0): Operand {
    return operandAt(bank, bank === BANKS.number ? this.routine.numbers.push(initial) - 1 : this.routine.values++);
  }

  private registerFor(key: Variable | number, bank: number, initial?: number): Operand {
    let operand = this.registers.get(key);
    if (operand === undefined) this.registers.set(key, (operand = this.newRegister(bank, initial)));
    return operand;
  }

  variable(variable: Variable): Operand {
    if (variable.slot !== undefined) return operandAt(BANKS.shared, variable.slot);
    return this.registerFor(variable, bankFor(variable.type));
  }

  /** Whether arithmetic may use a variable where it is. A shared number in a loop is given a mirror for that. */
  isAtHand({ slot, type }: Variable): boolean {
    if (slot === undefined) return true;
    const { mirrors, numbers } = this.routine;
    if (mirrors.some(([mirrored]) => mirrored === slot)) return true;
    if (this.loops === 0 || bankFor(type) !== BANKS.number || mirrors.length >= MOST_MIRRORS) return false;
    mirrors.push([slot, numbers.push(0) - 1]);
    return true;
  }

  constant(value: Scalar): Operand {
    if (typeof value === 'number') return this.registerFor(value, BANKS.number, value);
    return operandAt(BANKS.constant, this.tables.constant(value));
  }

  /** A register for a value on its way, which is free again once `release` goes back to an earlier `mark`. */
  temporary(type: StType): Operand {
    const bank = bankFor(type);
    const operand = (bank === BANKS.number ? this.freeNumbers : this.freeValues).pop() ?? this.newRegister(bank);
    this.busy.push(operand);
    return operand;
  }

  mark(): number {
    return this.busy.length;
  }

  release(mark: number): void {
    for (const operand of this.busy.splice(mark).reverse()) {
      (bankOf(operand) === BANKS.number ? this.freeNumbers : this.freeValues).push(operand);
    }
  }
}
