import type { Scalar } from '../../documents/model.ts';
import type { Environment, Outcome, Variables } from '../machine.ts';
import { indexOf, type Program, type Task } from '../program.ts';
import { Interpreter } from './interpreter.ts';
import { load, newFrame } from './loaded.ts';
import { itemAt } from './values.ts';

export function newVariables(program: Program): Variables {
  return program.variables.map(() => null);
}

export function startTask(program: Program, routine: number): Task {
  return { frames: [newFrame(program, routine, false)] };
}

/** Runs about `fuel` instructions at most, changing `task` and the variables. A task that is done stays done. */
export function runTask(program: Program, task: Task, environment: Environment, fuel: number): Outcome {
  return new Interpreter(load(program), task.frames, environment, fuel).run();
}

/** Evaluates a condition from its start. */
export function evaluateCondition(program: Program, routine: number, environment: Environment, fuel: number): Outcome {
  const loaded = load(program);
  // A condition writes each register before it reads it, so a used frame is as good as a new one.
  const frames = loaded.spareFrames[routine] ?? startTask(program, routine).frames;
  loaded.spareFrames[routine] = undefined;
  itemAt(frames, 0).pc = 0;
  const outcome = new Interpreter(loaded, frames, environment, fuel).run();
  if (frames.length === 1) loaded.spareFrames[routine] = frames;
  return outcome;
}

/** The value of a part of a condition, or else the outcome that left it without one. */
export function readProbe(
  program: Program,
  routine: number,
  environment: Environment,
  fuel: number,
): { probed: Scalar } | Outcome {
  const task = startTask(program, routine);
  const outcome = runTask(program, task, environment, fuel);
  if (outcome.kind !== 'done') return outcome;
  const result = itemAt(itemAt(program.routines, routine).results, 0);
  const probed = itemAt(itemAt(task.frames, 0).values, indexOf(result));
  if (typeof probed === 'object') throw new Error('The ST program is damaged: a probe gave an array or struct');
  return { probed };
}

/** The line of its own text that an action is on, from 1. Inside a function, that is the line of the call. */
export function taskLine(program: Program, task: Task): number {
  const { routine, pc } = itemAt(task.frames, 0);
  return itemAt(itemAt(program.routines, routine).lines, pc);
}
