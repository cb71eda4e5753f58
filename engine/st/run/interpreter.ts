/** What each instruction means. One that faults or suspends has changed nothing, so it can be run again. */
import type { Scalar } from '../../documents/model.ts';
import { LIMITS } from '../../limits.ts';
import type { Environment, Outcome, Value } from '../machine.ts';
import { bankOf, BANKS, type Frame, HOST_BUILTINS, indexOf, type Instruction, OPCODES } from '../program.ts';
import { type Operand, type Program, type Routine, UNUSED } from '../program.ts';
import { runFast } from './fast-path.ts';
import { Fault, fault } from './fault.ts';
import { type LoadedProgram, newFrame } from './loaded.ts';
import { operate } from './operations.ts';
import { withinLimit } from './text.ts';
import { buildList, bytesOf, copyOf, costOf, itemAt } from './values.ts';

function listOf(value: Value): Value[] {
  if (typeof value !== 'object') throw new Error('The ST task is damaged: an array or struct is missing');
  return value;
}

/** One run of a task, until it ends, suspends, faults or has used its fuel. */
export class Interpreter {
  private readonly loaded: LoadedProgram;
  private readonly program: Program;
  private readonly frames: Frame[];
  private readonly environment: Environment;
  private frame: Frame;
  private fuel: number;
  /** The size of the variables, measured when this run first needs it. */
  private usedBytes: number | undefined;

  constructor(loaded: LoadedProgram, frames: Frame[], environment: Environment, fuel: number) {
    this.loaded = loaded;
    this.program = loaded.program;
    this.frames = frames;
    this.environment = environment;
    this.frame = itemAt(frames, frames.length - 1);
    this.fuel = fuel;
  }

  run(): Outcome {
    try {
      while (this.fuel >= 1) {
        const { frame } = this;
        this.fuel = runFast(this.loaded.fastCode(frame.routine), frame, this.environment.variables, this.fuel);
        if (this.fuel < 1) break;
        this.fuel--;
        const outcome = this.execute(this.instructionOf(frame));
        if (outcome) return outcome;
      }
      return { kind: 'out-of-fuel', fuelLeft: 0 };
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.rewind();
      return { kind: 'fault', message: error.message, fuelLeft: this.fuelLeft() };
    }
  }

  private fuelLeft(): number {
    return Math.max(0, this.fuel);
  }

  private routineOf(frame: Frame): Routine {
    return itemAt(this.program.routines, frame.routine);
  }

  private instructionOf(frame: Frame): Instruction {
    return itemAt(this.routineOf(frame).code, frame.pc);
  }

  /** Goes back as far as repeats no wait or effect, so that a retry reads the plant afresh. */
  private rewind(): void {
    while (this.frames.length > 1 && this.routineOf(this.frame).repeatable) this.popFrame();
    this.frame.pc = itemAt(this.routineOf(this.frame).retries, this.frame.pc);
  }

  private popFrame(): void {
    this.frames.pop();
    this.frame = itemAt(this.frames, this.frames.length - 1);
  }

  private execute(instruction: Instruction): Outcome | undefined {
    const { frame } = this;
    const first = instruction[1] ?? UNUSED;
    const second = instruction[2] ?? UNUSED;
    let jumps = false;
    switch (instruction[0]) {
      case OPCODES.move:
        this.write(first, this.copy(this.read(second)));
        break;
      case OPCODES.operate:
        this.write(first, this.copy(this.operate(instruction)));
        break;
      case OPCODES.build: {
        const list = buildList(this.program, second);
        this.fuel -= costOf(list);
        this.write(first, list);
        this.usedBytes = undefined;
        break;
      }
      case OPCODES.get:
        this.write(first, this.copy(this.follow(instruction, instruction.length)));
        break;
      case OPCODES.set:
        this.set(instruction, this.read(first), second);
        break;
      case OPCODES.jump:
        jumps = true;
        break;
      case OPCODES.jumpIfTrue:
        jumps = this.read(second) === true;
        break;
      case OPCODES.jumpIfFalse:
        jumps = this.read(second) === false;
        break;
      case OPCODES.jumpIf:
        jumps = this.operate(instruction) === true;
        break;
      case OPCODES.loop:
        jumps = this.stepLoop(instruction, second);
        break;
      case OPCODES.call:
        this.call(instruction, first, second === 1);
        return undefined;
      case OPCODES.return:
        if (this.frames.length > 1) {
          this.return();
          return undefined;
        }
        if (first === UNUSED) return { kind: 'done', fuelLeft: this.fuelLeft() };
        return { kind: 'done', value: this.read(first) === true, fuelLeft: this.fuelLeft() };
      case OPCODES.host:
        if (!this.callHost(instruction, first, second)) return { kind: 'suspended', fuelLeft: this.fuelLeft() };
        break;
      case OPCODES.stepTime:
        this.write(first, this.environment.stepTimeMs(second) + 0);
        break;
      case OPCODES.stepActive:
        this.write(first, this.environment.stepIsActive(second));
        break;
      default:
        throw new Error(`This release has no ST instruction ${instruction[0]}`);
    }
    frame.pc = jumps ? first : frame.pc + 1;
    return undefined;
  }

  private read(operand: Operand, frame = this.frame): Value {
    const index = indexOf(operand);
    const bank = bankOf(operand);
    if (bank === BANKS.number) return itemAt(frame.numbers, index);
    if (bank === BANKS.value) return itemAt(frame.values, index);
    if (bank === BANKS.constant) return itemAt(this.program.constants, index);
    const { name, zero } = itemAt(this.program.variables, index);
    return this.environment.variables[index] ?? zero ?? fault(`undefined variable "${name}"`);
  }

  private write(operand: Operand, value: Value, frame = this.frame): void {
    const index = indexOf(operand);
    const bank = bankOf(operand);
    if (bank === BANKS.number) frame.numbers[index] = Number(value);
    else if (bank === BANKS.value) frame.values[index] = value;
    else this.environment.variables[index] = value;
  }

  private copy(value: Value): Value {
    if (typeof value !== 'object') return value;
    this.fuel -= costOf(value);
    return copyOf(value);
  }

  private readAll(instruction: Instruction, from: number): Value[] {
    const values: Value[] = [];
    for (let at = from; at < instruction.length; at++) {
      const value = this.read(itemAt(instruction, at));
      this.fuel -= costOf(value);
      values.push(value);
    }
    return values;
  }

  private operate(instruction: Instruction): Value {
    return operate(itemAt(instruction, 2), this.readAll(instruction, 3));
  }

  /** From the root of a `get` or `set`, along its offsets up to the field `end`. */
  private follow(instruction: Instruction, end: number): Value {
    let value = this.read(itemAt(instruction, 2));
    for (let at = 3; at < end; at++) value = itemAt(listOf(value), Number(this.read(itemAt(instruction, at))));
    return value;
  }

  private set(instruction: Instruction, value: Value, root: Operand): void {
    const last = instruction.length - 1;
    if (last === 2) {
      const old = bankOf(root) === BANKS.shared ? this.environment.variables[indexOf(root)] : this.read(root);
      this.account(old ?? null, value);
      this.write(root, this.copy(value));
      return;
    }
    const list = listOf(this.follow(instruction, last));
    const offset = Number(this.read(itemAt(instruction, last)));
    this.account(itemAt(list, offset), value);
    list[offset] = this.copy(value);
  }

  private frameBytes(frame: Frame): number {
    let bytes = 0;
    for (const local of this.routineOf(frame).locals) bytes += bytesOf(this.read(local, frame));
    this.fuel -= bytes >> 6;
    return bytes;
  }

  /** Faults if putting `value` in place of `old` would take the variables past their limit. */
  private account(old: Value | null, value: Value): void {
    const [oldBytes, newBytes] = [bytesOf(old), bytesOf(value)];
    this.fuel -= (oldBytes + newBytes) >> 6;
    if (newBytes > oldBytes && this.usedBytes === undefined) {
      this.usedBytes = 0;
      for (const variable of this.environment.variables) this.usedBytes += bytesOf(variable);
      for (const frame of this.frames) this.usedBytes += this.frameBytes(frame);
    }
    if (this.usedBytes === undefined) return;
    this.usedBytes += newBytes - oldBytes;
    if (newBytes > oldBytes && this.usedBytes > LIMITS.variablesBytes) {
      fault(`the variables would be larger than the limit of ${LIMITS.variablesBytes / 2 ** 20} MB`);
    }
  }

  private stepLoop(instruction: Instruction, counter: Operand): boolean {
    const [current = 0, end = 0, by = 0, min = 0, max = 0] = this.readAll(instruction, 2).map(Number);
    const next = current + by;
    const goesOn = by > 0 ? next <= end : next >= end;
    if (next >= min && next <= max) this.write(counter, next);
    else if (goesOn) fault(`${next} does not fit the loop's counter, which holds ${min} to ${max}`);
    return goesOn;
  }

  private call(instruction: Instruction, routine: number, inLoop: boolean): void {
    const callee = newFrame(this.program, routine, inLoop || this.frame.inLoop);
    const { inputs } = this.routineOf(callee);
    for (let at = 0; at < inputs.length; at++) {
      this.write(itemAt(inputs, at), this.copy(this.read(itemAt(instruction, 3 + at))), callee);
    }
    this.fuel -= (callee.numbers.length + callee.values.length) >> 2;
    if (this.usedBytes !== undefined) this.usedBytes += this.frameBytes(callee);
    this.frames.push(callee);
    this.frame = callee;
  }

  private return(): void {
    const callee = this.frame;
    const { inputs, results } = this.routineOf(callee);
    if (this.usedBytes !== undefined) this.usedBytes -= this.frameBytes(callee);
    this.popFrame();
    const call = this.instructionOf(this.frame);
    for (let at = 0; at < results.length; at++) {
      this.write(itemAt(call, 3 + inputs.length + at), this.read(itemAt(results, at), callee));
    }
    this.frame.pc++;
  }

  /** False if the call suspends. */
  private callHost(instruction: Instruction, to: Operand, id: number): boolean {
    const builtin = itemAt(HOST_BUILTINS, id);
    const site = { resultUsed: to !== UNUSED, inLoop: instruction[3] === 1 || this.frame.inLoop };
    // The checker lets only scalars through to a builtin.
    const reply = this.environment.call(builtin, this.readAll(instruction, 4) as Scalar[], site);
    if (reply.kind === 'suspend') return false;
    if (reply.kind === 'fault') fault(reply.message);
    this.fuel -= reply.cost ?? 0;
    if (to === UNUSED) return true;
    const value = reply.value ?? (builtin === 'CALL_SERVICE' || fault(`${builtin} gave no value`));
    if (typeof value === 'number' || bankOf(to) === BANKS.number) {
      this.write(
        to,
        Number.isFinite(value) ? Number(value) + 0 : fault(`${builtin} gave ${value}, not a finite number`),
      );
    } else {
      this.write(to, typeof value === 'string' ? withinLimit(value) : value);
    }
    return true;
  }
}
