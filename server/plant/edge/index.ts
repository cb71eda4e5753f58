export { Edges, type SupervisedPhase } from './edges.ts';
export type { EdgeSocket } from './link.ts';
