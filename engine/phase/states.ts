/** The ISA-88 state model, as tables. */
import { STATE_COMMANDS, type PhaseState, type StateCommand } from '../documents/model.ts';
import type { Transitional } from './run.ts';

const LEAVE = { Stop: 'Stopping', Abort: 'Aborting' } as const;

export const COMMAND_TABLE: Record<PhaseState, Partial<Record<StateCommand, PhaseState>>> = {
  Idle: { Start: 'Running', Reset: 'Resetting' },
  Running: { Hold: 'Holding', Pause: 'Pausing', ...LEAVE },
  Pausing: { Hold: 'Holding', ...LEAVE },
  Paused: { Hold: 'Holding', Resume: 'Running', ...LEAVE },
  Holding: LEAVE,
  Held: { Restart: 'Restarting', ...LEAVE },
  Restarting: { Hold: 'Holding', ...LEAVE },
  Stopping: { Abort: 'Aborting' },
  Stopped: { Abort: 'Aborting', Reset: 'Resetting' },
  Aborting: {},
  Aborted: { Reset: 'Resetting' },
  Resetting: { Abort: 'Aborting' },
  Complete: { Reset: 'Resetting' },
};

export interface TransitionalState {
  chart: Exclude<Transitional['chart'], 'safeStateChart'>;
  endsIn: PhaseState;
  failsTo: PhaseState;
  /** The unit's safe-state chart stands in when this one is missing or fails. */
  makesSafe: boolean;
}

export const TRANSITIONAL_STATES: Partial<Record<PhaseState, TransitionalState>> = {
  Holding: { chart: 'holdingChart', endsIn: 'Held', failsTo: 'Held', makesSafe: true },
  Restarting: { chart: 'restartingChart', endsIn: 'Running', failsTo: 'Holding', makesSafe: false },
  Stopping: { chart: 'stoppingChart', endsIn: 'Stopped', failsTo: 'Aborting', makesSafe: true },
  Aborting: { chart: 'abortingChart', endsIn: 'Aborted', failsTo: 'Aborted', makesSafe: true },
  Resetting: { chart: 'resettingChart', endsIn: 'Idle', failsTo: 'Aborting', makesSafe: false },
};

/** The action chart is executing. */
export function isRunning(state: PhaseState): boolean {
  return state === 'Running' || state === 'Pausing';
}

export function hasEnded(state: PhaseState): boolean {
  return state === 'Complete' || state === 'Stopped' || state === 'Aborted';
}

/** It has not begun or has ended, so no alarm of its stands. */
export function isOutOfWork(state: PhaseState): boolean {
  return state === 'Idle' || hasEnded(state);
}

/** Nothing executes and nothing is watched, so the run needs no periodic scan. */
export function isAtRest(state: PhaseState): boolean {
  return state === 'Idle' || state === 'Held' || hasEnded(state);
}

export function watchesHoldConditions(state: PhaseState): boolean {
  return isRunning(state) || state === 'Paused' || state === 'Restarting';
}

/** Why the table refuses `command` in `state`, or null. */
export function tableRefusal(
  state: PhaseState,
  command: StateCommand,
  noun: 'phase' | 'batch' = 'phase',
): string | null {
  if (COMMAND_TABLE[state][command]) return null;
  const allowed = STATE_COMMANDS.filter((each) => COMMAND_TABLE[state][each]);
  const offer = allowed.length > 0 ? `It takes ${allowed.join(', ')}.` : 'It takes no command until that ends.';
  return `${command} is refused while the ${noun} is ${state}. ${offer}`;
}

/** The states in which the action chart's position only says where it ended. */
export function isAbandoned(state: PhaseState): boolean {
  return ['Stopping', 'Stopped', 'Aborting', 'Aborted', 'Resetting'].includes(state);
}
