export type * from './processor/contract.ts';
