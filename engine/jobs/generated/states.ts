// Generated from the NodeSets by `npm run generate`.
import type { StateMachine } from '../machine-table.ts';

export const RECEIVER_MACHINE: StateMachine = {
  states: [
    {
      name: 'NotAllowedToStart',
      number: 1,
      substates: {
        name: 'NotAllowedToStartSubstates',
        states: [
          { name: 'Waiting', number: 1 },
          { name: 'Ready', number: 2 },
          { name: 'Loaded', number: 3 },
        ],
        transitions: [
          { from: 'Waiting', to: 'Ready', hasEffect: false },
          { from: 'Ready', to: 'Loaded', hasEffect: false },
          { from: 'Ready', to: 'Waiting', hasEffect: false },
          { from: 'Loaded', to: 'Ready', hasEffect: false },
          { from: 'Loaded', to: 'Waiting', hasEffect: false },
        ],
      },
    },
    {
      name: 'AllowedToStart',
      number: 2,
      substates: {
        name: 'AllowedToStartSubstates',
        states: [
          { name: 'Waiting', number: 1 },
          { name: 'Ready', number: 2 },
          { name: 'Loaded', number: 3 },
        ],
        transitions: [
          { from: 'Waiting', to: 'Ready', hasEffect: false },
          { from: 'Ready', to: 'Loaded', hasEffect: false },
          { from: 'Ready', to: 'Waiting', hasEffect: false },
          { from: 'Loaded', to: 'Ready', hasEffect: false },
          { from: 'Loaded', to: 'Waiting', hasEffect: false },
        ],
      },
    },
    { name: 'Running', number: 3 },
    {
      name: 'Interrupted',
      number: 4,
      substates: {
        name: 'InterruptedSubstates',
        states: [
          { name: 'Held', number: 1 },
          { name: 'Suspended', number: 2 },
        ],
        transitions: [
          { from: 'Held', to: 'Suspended', hasEffect: false },
          { from: 'Suspended', to: 'Held', hasEffect: false },
        ],
      },
    },
    {
      name: 'Ended',
      number: 5,
      substates: {
        name: 'EndedSubstates',
        states: [
          { name: 'Completed', number: 1 },
          { name: 'Closed', number: 2 },
        ],
        transitions: [{ from: 'Completed', to: 'Closed', hasEffect: false }],
      },
    },
    { name: 'Aborted', number: 6 },
  ],
  transitions: [
    { from: 'NotAllowedToStart', to: 'NotAllowedToStart', cause: 'Update', hasEffect: true },
    { from: 'NotAllowedToStart', to: 'AllowedToStart', cause: 'Start', hasEffect: true },
    { from: 'AllowedToStart', to: 'NotAllowedToStart', cause: 'RevokeStart', hasEffect: true },
    { from: 'AllowedToStart', to: 'AllowedToStart', cause: 'Update', hasEffect: true },
    { from: 'AllowedToStart', to: 'Running', hasEffect: true },
    { from: 'Running', to: 'Interrupted', cause: 'Pause', hasEffect: true },
    { from: 'Running', to: 'Ended', cause: 'Stop', hasEffect: true },
    { from: 'Running', to: 'Aborted', cause: 'Abort', hasEffect: true },
    { from: 'Interrupted', to: 'Aborted', cause: 'Abort', hasEffect: true },
    { from: 'Interrupted', to: 'Running', cause: 'Resume', hasEffect: true },
    { from: 'Interrupted', to: 'Ended', cause: 'Stop', hasEffect: true },
    { from: 'NotAllowedToStart', to: 'Aborted', cause: 'Abort', hasEffect: true },
    { from: 'AllowedToStart', to: 'Aborted', cause: 'Abort', hasEffect: true },
  ],
};
