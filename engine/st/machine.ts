/** What the ST machine asks of whatever runs it, and how a run of it ends. */
import type { Scalar } from '../documents/model.ts';

/** Plain JSON. A `TIME` is in milliseconds; arrays and structs are lists. */
export type Value = Scalar | Value[];

/** The shared variables by slot. Null is "not assigned yet". */
export type Variables = (Value | null)[];

/** The builtins that reach outside the machine. Stored programs name them, so a name never changes. */
export type HostBuiltin =
  | 'READ'
  | 'WRITE'
  | 'WAIT'
  | 'MESSAGE'
  | 'PROMPT'
  | 'PROMPT_CHOICE'
  | 'PROMPT_TEXT'
  | 'PROMPT_VALUE'
  | 'AWAIT_RESULT'
  | 'CALL_SERVICE'
  | 'MTP_COMMAND'
  | 'MTP_SET'
  | 'MTP_STATE'
  | 'COMMAND'
  | 'MODE'
  | 'STEP_ACTIVE';

export interface CallSite {
  resultUsed: boolean;
  /** Inside a loop, in this routine or in any that called it. */
  inLoop: boolean;
}

export type CallReply =
  /** `cost` is charged to the fuel, on top of the instruction itself. */
  | { kind: 'value'; value?: Scalar; cost?: number }
  /** The machine stops on this call, and makes it again with the same arguments when it next runs. */
  | { kind: 'suspend' }
  | { kind: 'fault'; message: string };

export interface Environment {
  variables: Variables;
  stepTimeMs(step: number): number;
  stepIsActive(step: number): boolean;
  /**
   * `WAIT` gets milliseconds. `STEP_ACTIVE` gets a step id. `COMMAND` and `MODE` get their names in canonical case.
   * `MESSAGE` and the prompts get text. What crosses to equipment (`READ`, `WRITE`, services) has a `TIME` in seconds.
   */
  call(builtin: HostBuiltin, args: readonly Scalar[], site: CallSite): CallReply;
}

export type Outcome = { fuelLeft: number } & (
  | { kind: 'done'; /** A condition's result. */ value?: boolean }
  | { kind: 'suspended' }
  | { kind: 'out-of-fuel' }
  /** Running the task again tries the failed operation again, and repeats no call that waits or has an effect. */
  | { kind: 'fault'; message: string }
);
