/** A run as screens, scenarios and the HTTP interface see it. A `TIME` is in seconds. */
import type { ChartName, Mode, PhaseState, Scalar, StateCommand } from '../documents/model.ts';
import type { ControlGap } from './io.ts';

export interface StepStatus {
  name: string;
  /** The step's `T`. */
  elapsedSeconds: number;
  actionDone: boolean;
  /** The line of its ST that an unfinished action is on. */
  line: number | null;
  /** What it is waiting for, in words. */
  waitingFor: string | null;
  /** A guard is true, and the mode leaves it to the operator. */
  ready: boolean;
}

export interface ChartStatus {
  activeSteps: StepStatus[];
  /** Each step that was left by a transition or by ending, once, in the order of the first time. */
  completedSteps: string[];
}

export type Question =
  | { form: 'acknowledge' }
  | { form: 'text' }
  | { form: 'choice'; options: string[] }
  | { form: 'value'; min: number; max: number; unit?: string };

export type OpenPrompt = Question & {
  /** Counts from 1 in each run. */
  number: number;
  text: string;
  step: string;
  askedAt: string;
  needsCountersign: boolean;
  /** An answer that waits for its countersignature. */
  answered?: { value: Scalar; user: string };
};

export interface AwaitedResult {
  name: string;
  min: number;
  max: number;
  unit?: string;
  step: string;
  askedAt: string;
}

export interface PhaseStatus {
  state: PhaseState;
  mode: Mode;
  /** Why it left Running; empty when there is nothing to say. */
  message: string;
  /** The action chart's position, which is kept until the phase is Idle again. */
  sfcStatus: ChartStatus;
  /** The chart that an "-ing" state is running. */
  transitional: (ChartStatus & { chart: ChartName | 'safeStateChart' }) | null;
  controlGap: ControlGap | null;
  engineStalledSince: string | null;
  /** Present where the holding chart cannot be armed at the edge. */
  edgeNotice?: string;
  /** Present while the phase stands still, cut off from its edge runtime. */
  apart?: { cause: string; since: string };
  /** Present while the action chart waits for its tags to be read back: why that has not passed. */
  readBack?: string;
  parameters: Record<string, Scalar>;
  /** Only those that were assigned. */
  outputs: Record<string, Scalar>;
  prompts: OpenPrompt[];
  awaitedResults: AwaitedResult[];
  /** For each command, why it would be refused now, or null. What a Restart must bring is in `restartNeeds`. */
  refusals: Record<StateCommand | 'Advance', string | null>;
  restartNeeds: {
    signature: boolean;
    /** Service calls, as `unit/service`, that need `resolve`; skipping one whose result is used needs `value`. */
    unknownCalls: { call: string; resultUsed: boolean }[];
  };
}
