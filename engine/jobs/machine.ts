/** The state machine of a job order. It is pure, and a refusal is a result that leaves the state as it was. */
import type { Ua } from './codec/data-type.ts';
import { RECEIVER_MACHINE } from './generated/states.ts';
import {
  JOB_STATUS,
  type JobOperation,
  type JobState,
  type JobStatus,
  type JobStatusName,
  type JobVersion,
} from './records.ts';
import { INITIAL_STATES, JOB_TOP_STATES, placeOf, stateLabel, topStateOf, type JobTopState } from './states.ts';

export interface JobTransition {
  status: JobStatus;
  /** Undefined where there is no order, or none any more. */
  state: JobState | undefined;
  effect: 'none' | 'status-event' | 'catalog-change';
  /** Why it was refused. */
  reason?: string;
}

type Operations<T> = Partial<Record<JobOperation, T>>;

/** The NodeSet has no transitions into and out of the machine. These two tables are those. */
const STORED_AS: Operations<JobTopState> = { Store: 'NotAllowedToStart', StoreAndStart: 'AllowedToStart' };
const V2_REMOVALS: Operations<JobTopState[]> = {
  Cancel: ['NotAllowedToStart', 'AllowedToStart'],
  Clear: ['Ended', 'Aborted'],
};
const REMOVED_FROM: Record<JobVersion, Operations<JobTopState[]>> = {
  v1: { ...V2_REMOVALS, Stop: ['Running', 'Interrupted'] },
  v2: V2_REMOVALS,
};

const V1_OPERATIONS: Record<Ua<'V1.ISA95JobOrderCommandEnum'>, JobOperation | undefined> = {
  Undefined_0: undefined,
  Store_1: 'Store',
  StoreAndStart_2: 'StoreAndStart',
  Start_3: 'Start',
  Update_4: 'Update',
  Stop_5: 'Stop',
  Cancel_6: 'Cancel',
  Clear_7: 'Clear',
};

export function operationFromV1(command: Ua<'V1.ISA95JobOrderCommandEnum'>): JobOperation | undefined {
  return V1_OPERATIONS[command];
}

const STATUS_NAMES = Object.fromEntries(Object.entries(JOB_STATUS).map(([name, bit]) => [bit, name]));

export function statusName(status: JobStatus): JobStatusName {
  return STATUS_NAMES[status] as JobStatusName;
}

function accepted(state: JobState | undefined, effect: JobTransition['effect']): JobTransition {
  return { status: JOB_STATUS.Success, state, effect };
}

function refused(status: JobStatusName, state: JobState | undefined, reason: string): JobTransition {
  return { status: JOB_STATUS[status], state, effect: 'none', reason };
}

/** What a command of the MES does to an order in this state, or to one that does not exist. */
export function applyOperation(
  version: JobVersion,
  state: JobState | undefined,
  operation: JobOperation,
): JobTransition {
  if (version === 'v1' && !Object.values(V1_OPERATIONS).includes(operation)) {
    return refused('InvalidCommand', state, `V1 has no ${operation}.`);
  }
  const storedAs = STORED_AS[operation];
  if (storedAs) {
    if (state) return refused('UnableToAccept', state, 'An order with this id exists already.');
    return accepted(INITIAL_STATES[storedAs], 'status-event');
  }
  if (!state) return refused('UnknownJobOrderId', state, 'There is no order with this id.');

  const top = topStateOf(state);
  if (REMOVED_FROM[version][operation]?.includes(top)) return accepted(undefined, 'catalog-change');
  const transition = RECEIVER_MACHINE.transitions.find(({ from, cause }) => from === top && cause === operation);
  const target = JOB_TOP_STATES.find((name) => name === transition?.to);
  if (!transition || !target) {
    const reason = `${operation} does not apply to an order that is ${stateLabel(state)}.`;
    return refused(version === 'v1' ? 'InvalidCommand' : 'InvalidStatus', state, reason);
  }
  return accepted(target === top ? state : INITIAL_STATES[target], transition.hasEffect ? 'status-event' : 'none');
}

/** One transition of the NodeSet that the plant makes: it starts, holds, ends or closes a job. */
export function moveJob(state: JobState, to: JobState): JobTransition {
  if (state === to) return accepted(to, 'none');
  const [source, target] = [placeOf(state), placeOf(to)];
  const isInner = source.top === target.top;
  const level = isInner ? 'sub' : 'top';
  const transition = (isInner ? source.top.substates : RECEIVER_MACHINE)?.transitions.find(
    (candidate) => candidate.from === source[level]?.name && candidate.to === target[level]?.name,
  );
  const isEntry = to === 'Held' || stateLabel(to) === stateLabel(INITIAL_STATES[topStateOf(to)]);
  if (transition && (isInner || isEntry)) return accepted(to, transition.hasEffect ? 'status-event' : 'none');
  return refused('InvalidStatus', state, `An order that is ${stateLabel(state)} cannot become ${stateLabel(to)}.`);
}
