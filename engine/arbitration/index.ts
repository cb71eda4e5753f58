export { arbitrate, obstaclesTo } from './arbitrate.ts';
export type * from './claim.ts';
