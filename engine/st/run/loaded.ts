import { type Frame, type Program, PROGRAM_FORMAT } from '../program.ts';
import { type FastCode, fastCodeOf } from './fast-code.ts';
import { itemAt } from './values.ts';

export function newFrame(program: Program, routine: number, inLoop: boolean): Frame {
  const { numbers, values } = itemAt(program.routines, routine);
  const frame: Frame = { routine, pc: 0, inLoop, numbers: numbers.slice(), values: [] };
  while (frame.values.length < values) frame.values.push(false);
  return frame;
}

/** What is derived from a program for speed. None of it is stored, and none of it changes a result. */
export class LoadedProgram {
  readonly program: Program;
  /** By routine, the frames that its last evaluation as a condition left, to be used again. */
  readonly spareFrames: (Frame[] | undefined)[];
  private readonly fastCodes: (FastCode | undefined)[];

  constructor(program: Program) {
    const format: number = program.format;
    if (format !== PROGRAM_FORMAT) throw new Error(`This release cannot run an ST program of format ${format}`);
    this.program = program;
    this.spareFrames = program.routines.map(() => undefined);
    this.fastCodes = program.routines.map(() => undefined);
  }

  fastCode(routine: number): FastCode {
    return (this.fastCodes[routine] ??= fastCodeOf(itemAt(this.program.routines, routine)));
  }
}

const loadedPrograms = new WeakMap<Program, LoadedProgram>();

export function load(program: Program): LoadedProgram {
  let loaded = loadedPrograms.get(program);
  if (!loaded) loadedPrograms.set(program, (loaded = new LoadedProgram(program)));
  return loaded;
}
