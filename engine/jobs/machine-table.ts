import type { JobOperation } from './records.ts';

/** A state machine as a NodeSet describes it. */
export interface StateMachine {
  states: MachineState[];
  /** One without a cause is the plant's to make. */
  transitions: { from: string; to: string; cause?: JobOperation; hasEffect: boolean }[];
}

export interface MachineState {
  name: string;
  number: number;
  substates?: StateMachine & { name: string };
}
