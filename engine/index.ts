/** `phaseline/engine`: admit documents, plan a phase or a batch, advance its run, and play scenarios. */
export { admit, planBatch, planPhase, planUnit, type Admission, type AdmittedDocument } from './admission/index.ts';
export { arbitrate, obstaclesTo } from './arbitration/index.ts';
export type * from './arbitration/claim.ts';
export { advanceBatch, batchStatus, claimOf, createBatch, type BatchPlan, type BatchRun } from './batch/index.ts';
export type * from './batch/io.ts';
export type * from './batch/status-types.ts';
export * from './documents/model.ts';
export type { Problem, ProblemCode } from './documents/problem.ts';
export { LIMITS, TIMING } from './limits.ts';
export { advance, createRun, isAtRest, phaseStatus, type Advance, type Plan, type Run } from './phase/index.ts';
export type * from './phase/io.ts';
export type * from './phase/status-types.ts';
export { exportPlcopen, exportSvg, type Imported, type ImportedChart, importPlcopen } from './plcopen/index.ts';
export { runScenario, type ScenarioResult } from './scenario/index.ts';
export { SimulatedUnit, type SavedUnit, type UnitPlan } from './simulation/index.ts';
export type { Refusal, RefusalCode, Verdict } from './verdict.ts';
