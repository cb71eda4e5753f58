/** Structured Text: text is checked, compiled to a program that is plain JSON, and run a few instructions at a time. */
export { checkSt, declareSt, recheckSt, type StAnalysis } from './check/check.ts';
export { StMemory } from './check/memory.ts';
export { compileSt } from './compile/compile.ts';
export { BUILTIN_TRAITS, MOVES_THE_PLANT, LIBRARY } from './library.ts';
export type * from './machine.ts';
export type { Probe, Program, Task, Term } from './program.ts';
export { evaluateCondition, newVariables, readProbe, runTask, startTask, taskLine } from './run/task.ts';
export { bytesOf, showVariable } from './run/values.ts';
export type * from './source.ts';
