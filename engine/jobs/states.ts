/** How a neutral state looks in V2, as a top-level state with a sub-state, and in V1, as one enumeration. */
import { refuse, type Verdict } from '../verdict.ts';
import type { Ua } from './codec/data-type.ts';
import { NAMESPACES } from './generated/fields.ts';
import { RECEIVER_MACHINE } from './generated/states.ts';
import type { MachineState, StateMachine } from './machine-table.ts';
import { JOB_STATES, type JobState } from './records.ts';

export const JOB_TOP_STATES = [
  'NotAllowedToStart',
  'AllowedToStart',
  'Running',
  'Interrupted',
  'Ended',
  'Aborted',
] as const;
export type JobTopState = (typeof JOB_TOP_STATES)[number];

type V1State = Ua<'V1.ISA95JobOrderStateEnum'>;
type StateEntry = Ua<'ISA95StateDataType'>;

const VIEWS: Record<JobState, { top: JobTopState; sub?: string; v1: V1State }> = {
  NotAllowedToStartWaiting: { top: 'NotAllowedToStart', sub: 'Waiting', v1: 'Waiting_1' },
  NotAllowedToStartReady: { top: 'NotAllowedToStart', sub: 'Ready', v1: 'Waiting_1' },
  NotAllowedToStartLoaded: { top: 'NotAllowedToStart', sub: 'Loaded', v1: 'Waiting_1' },
  AllowedToStartWaiting: { top: 'AllowedToStart', sub: 'Waiting', v1: 'Ready_2' },
  AllowedToStartReady: { top: 'AllowedToStart', sub: 'Ready', v1: 'Ready_2' },
  AllowedToStartLoaded: { top: 'AllowedToStart', sub: 'Loaded', v1: 'Ready_2' },
  Running: { top: 'Running', v1: 'Running_4' },
  Held: { top: 'Interrupted', sub: 'Held', v1: 'Held_7' },
  Suspended: { top: 'Interrupted', sub: 'Suspended', v1: 'Suspended_8' },
  Completed: { top: 'Ended', sub: 'Completed', v1: 'Completed_5' },
  Closed: { top: 'Ended', sub: 'Closed', v1: 'Closed_9' },
  Aborted: { top: 'Aborted', v1: 'Aborted_6' },
  V1Loaded: { top: 'Running', v1: 'Loaded_3' },
  V1Error: { top: 'Aborted', v1: 'Error_10' },
};

/** The NodeSet names no initial sub-states. A command enters Interrupted only by Pause. */
export const INITIAL_STATES: Readonly<Record<JobTopState, JobState>> = {
  NotAllowedToStart: 'NotAllowedToStartReady',
  AllowedToStart: 'AllowedToStartReady',
  Running: 'Running',
  Interrupted: 'Suspended',
  Ended: 'Completed',
  Aborted: 'Aborted',
};

const HAS_SUB_STATE_MACHINE = 'i=117';

export function topStateOf(state: JobState): JobTopState {
  return VIEWS[state].top;
}

/** Such as `Interrupted/Held`. */
export function stateLabel(state: JobState): string {
  const { top, sub } = VIEWS[state];
  return sub === undefined ? top : `${top}/${sub}`;
}

function stateNamed(machine: StateMachine | undefined, name: string): MachineState {
  const state = machine?.states.find((candidate) => candidate.name === name);
  if (!state) throw new Error(`The NodeSet has no state ${name}.`);
  return state;
}

/** Where a neutral state is in the NodeSet's machine. */
export function placeOf(state: JobState): { top: MachineState; sub?: MachineState } {
  const view = VIEWS[state];
  const top = stateNamed(RECEIVER_MACHINE, view.top);
  return { top, sub: view.sub === undefined ? undefined : stateNamed(top.substates, view.sub) };
}

export function stateArray(state: JobState): StateEntry[] {
  const { top, sub } = placeOf(state);
  if (!sub) return [entryOf(top, [])];
  const TargetName = `nsu=${NAMESPACES.v2};${top.substates?.name}`;
  const element = { ReferenceTypeId: HAS_SUB_STATE_MACHINE, IsInverse: false, IncludeSubtypes: false, TargetName };
  return [entryOf(top, []), entryOf(sub, [element])];
}

function entryOf({ name, number }: MachineState, Elements: Ua<'RelativePathElement'>[]): StateEntry {
  return { BrowsePath: { Elements }, StateText: { Locale: 'en', Text: name }, StateNumber: number };
}

/** The states that a query asks for. Numbers and paths decide, never the text, and a top-level state has all its sub-states. */
export function statesMatching(entries: StateEntry[]): Verdict<JobState[]> {
  const states = JOB_STATES.filter((state) => entries.every((entry) => describes(entry, state)));
  if (entries.length > 0 && states.length > 0) return { ok: true, value: states };
  return refuse(
    'invalid-value',
    'The state must be a top-level StateNumber from 1 to 6 with an empty BrowsePath, which one of its sub-states may follow.',
  );
}

function describes({ BrowsePath, StateNumber }: StateEntry, state: JobState): boolean {
  const { top, sub } = placeOf(state);
  const [element, ...deeper] = BrowsePath.Elements;
  if (!element) return StateNumber === top.number;
  // A client may write the namespace as a URI, as an index or not at all.
  const machine = element.TargetName.split(/[;:]/).at(-1);
  return deeper.length === 0 && machine === top.substates?.name && StateNumber === sub?.number;
}

/** A top-level state alone stands for its initial sub-state. */
export function stateFromV2(entries: StateEntry[]): Verdict<JobState> {
  const matching = statesMatching(entries);
  if (!matching.ok) return matching;
  return {
    ok: true,
    value: matching.value.reduce((chosen, state) => (state === INITIAL_STATES[topStateOf(state)] ? state : chosen)),
  };
}

export function stateToV1(state: JobState): V1State {
  return VIEWS[state].v1;
}

export function statesMatchingV1(value: V1State): JobState[] {
  return JOB_STATES.filter((state) => stateToV1(state) === value);
}

export function stateFromV1(value: V1State): Verdict<JobState> {
  const state = value === 'Ready_2' ? 'AllowedToStartReady' : statesMatchingV1(value)[0];
  return state ? { ok: true, value: state } : refuse('invalid-value', 'The state is Undefined.');
}
