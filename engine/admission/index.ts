export { type Admission, admit, type AdmittedDocument } from './admit.ts';
export { allowsSubChart, childKinds, childOf } from '../documents/levels.ts';
export { planBatch } from './plan-batch.ts';
export { planPhase, type Site } from './plan-phase.ts';
export type { BatchSite } from './plan-places.ts';
export { planUnit } from './plan-unit.ts';
export { measureFits, sourcesFor, typeFits, type ValueSource } from './sources.ts';
