/** `phaseline/engine`: admit documents, plan a phase, advance a run, and play scenarios. */
export { admit, planPhase, planUnit, type Admission, type AdmittedDocument } from './admission/index.ts';
export * from './documents/model.ts';
export type { Problem, ProblemCode } from './documents/problem.ts';
export { LIMITS, TIMING } from './limits.ts';
export { advance, createRun, isAtRest, phaseStatus, type Advance, type Plan, type Run } from './phase/index.ts';
export type * from './phase/io.ts';
export type * from './phase/status-types.ts';
export { runScenario, type ScenarioResult } from './scenario/index.ts';
export { SimulatedUnit, type SavedUnit, type UnitPlan } from './simulation/index.ts';
export type { Refusal, RefusalCode, Verdict } from './verdict.ts';
