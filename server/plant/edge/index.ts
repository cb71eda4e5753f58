export { Edges } from './edges.ts';
export type { EdgeSocket } from './link.ts';
