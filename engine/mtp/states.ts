/** The state machine of a module's service (VDI/VDE/NAMUR 2658-4), as public implementations have it. */
import type { Scalar } from '../documents/model.ts';
import { listOf } from '../documents/spelling.ts';
import type { TagReading } from '../phase/io.ts';

/** The values of `StateCur`. */
export const MTP_STATES = {
  Stopped: 4,
  Starting: 8,
  Idle: 16,
  Paused: 32,
  Execute: 64,
  Stopping: 128,
  Aborting: 256,
  Aborted: 512,
  Holding: 1_024,
  Held: 2_048,
  Unholding: 4_096,
  Pausing: 8_192,
  Resuming: 16_384,
  Resetting: 32_768,
  Completing: 65_536,
  Completed: 131_072,
} as const;
export type MtpState = keyof typeof MTP_STATES;
const STATE_NAMES = Object.keys(MTP_STATES) as MtpState[];

/** Where each state that passes by itself leads. */
export const SETTLES_IN: Partial<Record<MtpState, MtpState>> = {
  Starting: 'Execute',
  Stopping: 'Stopped',
  Aborting: 'Aborted',
  Holding: 'Held',
  Unholding: 'Execute',
  Pausing: 'Paused',
  Resuming: 'Execute',
  Resetting: 'Idle',
  Completing: 'Completed',
};

export interface MtpCommand {
  name: string;
  /** The value of `CommandExt`, and the bit of `CommandEn`. */
  code: number;
  from: readonly MtpState[];
  enters: MtpState;
}

function allBut(...states: MtpState[]): MtpState[] {
  return STATE_NAMES.filter((state) => !states.includes(state));
}

const AT_WORK: MtpState[] = ['Starting', 'Execute', 'Completing', 'Pausing', 'Paused', 'Resuming', 'Unholding'];

export const MTP_COMMANDS: readonly MtpCommand[] = [
  { name: 'Reset', code: 2, from: ['Completed', 'Stopped', 'Aborted'], enters: 'Resetting' },
  { name: 'Start', code: 4, from: ['Idle'], enters: 'Starting' },
  { name: 'Stop', code: 8, from: allBut('Stopping', 'Stopped', 'Aborting', 'Aborted'), enters: 'Stopping' },
  { name: 'Hold', code: 16, from: AT_WORK, enters: 'Holding' },
  { name: 'Unhold', code: 32, from: ['Held'], enters: 'Unholding' },
  { name: 'Pause', code: 64, from: ['Execute'], enters: 'Pausing' },
  { name: 'Resume', code: 128, from: ['Paused'], enters: 'Resuming' },
  { name: 'Abort', code: 256, from: allBut('Aborting', 'Aborted'), enters: 'Aborting' },
  { name: 'Restart', code: 512, from: ['Execute'], enters: 'Starting' },
  { name: 'Complete', code: 1_024, from: ['Execute'], enters: 'Completing' },
];

export function mtpCommandNamed(name: string | undefined): MtpCommand | undefined {
  return MTP_COMMANDS.find((command) => command.name === name);
}

export function mtpStateOf(stateCur: Scalar): MtpState | undefined {
  return STATE_NAMES.find((state) => MTP_STATES[state] === stateCur);
}

/** Where the tag image has a service's state. No tag has such an address, because of the space. */
export function mtpStateAddress(unit: string, service: string): string {
  return `${unit}/${service} state`;
}

export function isMtpStateAddress(address: string): boolean {
  return address.endsWith(' state');
}

/** What `MTP_STATE` gives for a reading of `StateCur`. */
export function mtpStateReading(stateCur: TagReading): TagReading {
  if (!stateCur.good) return stateCur;
  const state = mtpStateOf(stateCur.value);
  return state
    ? { good: true, value: state }
    : { good: false, reason: `StateCur is ${stateCur.value}, which is no state` };
}

/** Whether a service in `state` has taken the command. A quick one may be past the first states when it is next read. */
export function showsCommand(state: MtpState, { name, enters }: MtpCommand): boolean {
  // What follows a Restart is also what follows none.
  if (name === 'Restart') return state === enters;
  const settled = SETTLES_IN[enters];
  return (
    state === enters || state === settled || (settled === 'Execute' && ['Completing', 'Completed'].includes(state))
  );
}

/** Such as `the service is Idle, and enables Start, Stop and Abort`. */
export function describeService(state: MtpState, commandEn: number): string {
  const enabled = MTP_COMMANDS.filter(({ code }) => commandEn & code).map(({ name }) => name);
  return `the service is ${state}, and enables ${enabled.length > 0 ? listOf(enabled, 'and') : 'no command'}`;
}

export function notEnabled({ name }: MtpCommand, state: MtpState, commandEn: number): string {
  return `${name} is not enabled: ${describeService(state, commandEn)}`;
}
