/** Where a running chart is. This is stored with the run, so fields may be added but never changed. */
import type { Scalar } from '../documents/model.ts';
import type { AwaitedResult, OpenPrompt } from '../phase/status-types.ts';
import type { Task } from '../st/index.ts';

/** Something that has failed on every try for `lastedMs` of running time. */
export interface Failure {
  message: string;
  lastedMs: number;
  /** For a step's guards, which of them. */
  guard?: number;
}

/** What a suspended action is stopped on. With none, its next run makes the call afresh. */
export type Pending =
  /** `excused` is a wait that the author made long on purpose, which is no stall. */
  | { kind: 'wait'; remainingMs: number; excused: boolean }
  | { kind: 'write'; seq: number }
  | { kind: 'prompt'; prompt: OpenPrompt }
  | { kind: 'result'; result: AwaitedResult }
  /** `unknown` once a crash has cut it off from its reply. */
  | { kind: 'call'; seq: number; call: string; resultUsed: boolean; unknown: boolean }
  /** A `COMMAND` that has been given. */
  | { kind: 'command' }
  /** The outcome of any of the others, kept until the action next runs. */
  | { kind: 'reply'; value?: Scalar; failure?: string };

/** The `ranInScan` of an action that has yet to begin. */
export const NEVER_RAN = -1;

export interface RunningAction {
  task: Task;
  pending: Pending | null;
  /** A `READ` or `WRITE` that is being retried. */
  failure: Failure | null;
  /** What is left of its instructions for the scan in which it last ran. */
  fuel: number;
  ranInScan: number;
  /** The host's allowance ended before its `fuel` did, so it goes on with that in a later scan. */
  cutShort?: boolean;
}

export interface ActiveStep {
  id: number;
  /** `done` once both the action and the sub-chart have ended. */
  stage: 'action' | 'subChart' | 'done';
  action: RunningAction | null;
  /** The step's `T`. */
  elapsedMs: number;
  /** As `elapsedMs`, less the time spent waiting for the operator's word. Its bounds are measured on this. */
  boundedMs: number;
  /** The `boundedMs` at which it holds the phase, and whether it has done so yet. */
  overdue: { atMs: number; before: boolean } | null;
  /** Its background work has reached a first wait, so its ordinary guards are tried. */
  hasWaited: boolean;
  /** Entered for a second time in the scan with this number, so it waits for the next. */
  deferredInScan: number | null;
  guardFailure: Failure | null;
  /** An ordinary guard is true, but the mode does not let it fire. */
  ready: boolean;
  /** On the wall clock: when it was entered, or its action last got further. Only screens read it. */
  waitingSinceMs?: number;
}

export interface StepVisit {
  /** The scan in which its latest activation starts to run. No step gets two in one scan. */
  runsInScan: number;
  /** The `T` with which it was last left. */
  elapsedMs: number;
  completed: boolean;
}

export interface Position {
  /** In the order of activation, so an enclosing step comes before those of its sub-chart. */
  active: ActiveStep[];
  /** By step id. */
  visits: Record<number, StepVisit>;
  completed: number[];
  /** The branches that wait at a convergence for their siblings. */
  arrivals: { fork: number; branches: number[] }[];
}

export function emptyPosition(): Position {
  return { active: [], visits: {}, completed: [], arrivals: [] };
}

export function findActive(position: Position, id: number): ActiveStep | undefined {
  return position.active.find((step) => step.id === id);
}
