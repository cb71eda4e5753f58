/** Compiled ST. Programs and tasks are stored, and every later release runs them: add to this, and change nothing. */
import type { Scalar } from '../documents/model.ts';
import type { HostBuiltin, Value } from './machine.ts';

export const PROGRAM_FORMAT = 1;

/** An instruction is its opcode and then the fields shown. `target` is an instruction's index. */
export const OPCODES = {
  /** `to, from` */
  move: 1,
  /** `to, operation id, ...arguments` */
  operate: 2,
  /** `to, list index`: builds an array or struct. */
  build: 3,
  /** `to, root, ...offsets` */
  get: 4,
  /** `from, root, ...offsets`: unlike `move`, it holds the variables to their size limit. */
  set: 5,
  /** `target` */
  jump: 6,
  /** `target, operand` */
  jumpIfTrue: 7,
  jumpIfFalse: 8,
  /** `target, operation id, ...arguments` */
  jumpIf: 9,
  /** `target, counter, end, by, min, max`: steps a FOR loop. At the end, the counter stays where it would not fit. */
  loop: 10,
  /** `routine, in loop, ...inputs, ...places for results` */
  call: 11,
  /** `[a condition's result]` */
  return: 12,
  /** `to or UNUSED, builtin id, in loop, ...arguments` */
  host: 13,
  /** `to, step` */
  stepTime: 14,
  stepActive: 15,
} as const;

export const UNUSED = -1;

/** A builtin's id is its index here. */
export const HOST_BUILTINS: readonly HostBuiltin[] = [
  'READ',
  'WRITE',
  'WAIT',
  'MESSAGE',
  'PROMPT',
  'PROMPT_CHOICE',
  'PROMPT_TEXT',
  'PROMPT_VALUE',
  'AWAIT_RESULT',
  'CALL_SERVICE',
  'MTP_COMMAND',
  'MTP_SET',
  'MTP_STATE',
  'COMMAND',
  'MODE',
  'STEP_ACTIVE',
];

/** Where an operand is. Numbers have registers of their own, so that arithmetic allocates nothing. */
export const BANKS = { number: 0, value: 1, constant: 2, shared: 3 } as const;

/** A bank in the two low bits, and an index into it above them. */
export type Operand = number;

export function operandAt(bank: number, index: number): Operand {
  return index * 4 + bank;
}

export function bankOf(operand: Operand): number {
  return operand & 3;
}

export function indexOf(operand: Operand): number {
  return operand >> 2;
}

export type Instruction = number[];

export interface Routine {
  code: Instruction[];
  /** For each instruction, its line in the routine's own text. */
  lines: number[];
  /** For each instruction, where to go on from after it has faulted. */
  retries: number[];
  /** What the number registers start as. Numeric constants are among them. */
  numbers: number[];
  /** How many value registers there are. */
  values: number;
  /** The registers that are declared variables, and so count towards the size limit. */
  locals: Operand[];
  /** Shared numbers that loops use, each with a number register that the machine may keep it in while it runs. */
  mirrors: [slot: number, register: number][];
  inputs: Operand[];
  results: Operand[];
  /** A function that can be started again without repeating a wait or an effect. */
  repeatable: boolean;
}

export function emptyRoutine(): Routine {
  return {
    code: [],
    lines: [],
    retries: [],
    numbers: [],
    values: 0,
    locals: [],
    mirrors: [],
    inputs: [],
    results: [],
    repeatable: false,
  };
}

/** How to show a value. Other shapes are named by their index in `Program.shapes`. */
export type Shape =
  | { kind: 'plain' | 'time' }
  /** An array of several dimensions is one list, in which the last index runs fastest. */
  | { kind: 'array'; lengths: number[]; element: number }
  | { kind: 'struct'; fields: [name: string, shape: number][] };

export interface ProgramVariable {
  name: string;
  shape: number;
  /** What an output reads as until it is assigned. */
  zero?: Scalar;
}

/** Runs of equal items. An item is a scalar, or another list by its index. */
export type ListPlan = [count: number, item: Scalar | { list: number }][];

/** A part of a condition, compiled as a routine whose one result is its value. Only screens run it. */
export interface Probe {
  /** As it is written. */
  text: string;
  routine: number;
  isTime?: boolean;
  /** The path that it reads, if it is a plain `READ`. */
  tag?: string;
}

/** One of the parts that AND and OR join, with the tags, variables and clocks in it. */
export interface Term extends Probe {
  values: Probe[];
}

export interface Program {
  format: typeof PROGRAM_FORMAT;
  /** The pieces, then the functions, and then the probes. */
  routines: Routine[];
  constants: Scalar[];
  lists: ListPlan[];
  shapes: Shape[];
  variables: ProgramVariable[];
  /** By piece. A program that was stored before there were terms has none. */
  terms?: Term[][];
}

/** No two places ever hold the same list, so a frame means the same after it has passed through JSON. */
export interface Frame {
  routine: number;
  /** The next instruction; in a caller, the call. */
  pc: number;
  /** Some caller made its call inside a loop. */
  inLoop: boolean;
  numbers: number[];
  values: Value[];
}

/** An action under way: its own frame, and then those of the functions that it is in. */
export interface Task {
  frames: Frame[];
}
