export { type Admission, admit, type AdmittedDocument } from './admit.ts';
export { allowsSubChart, childKinds, childOf } from '../documents/levels.ts';
export { planPhase, type Site } from './plan-phase.ts';
export { planUnit } from './plan-unit.ts';
