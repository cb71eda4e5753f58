export { armedChart, armingOf, type Arming } from './arming.ts';
export { advanceLocalHold, chartsOf, startLocalHold } from './local-hold.ts';
export type { LocalHoldAdvance, LocalHoldInput, LocalHoldState } from './local-hold.ts';
