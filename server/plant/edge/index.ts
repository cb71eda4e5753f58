export { Edges, type EffectReply, type SupervisedPhase } from './edges.ts';
export type { EdgeSocket } from './link.ts';
