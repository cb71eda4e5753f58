export type { UnitPlan } from './plan.ts';
export { simulatedReply } from './services.ts';
export { SimulatedUnit, type SavedUnit } from './simulated-unit.ts';
