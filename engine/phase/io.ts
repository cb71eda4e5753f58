/** What goes into `advance` and what comes out of it. */
import type { AlarmKind, GapVerdict, Mode, PhaseState, Scalar, StateCommand } from '../documents/model.ts';
import type { Variables } from '../st/index.ts';

export interface Instant {
  wallMs: number;
  monotonicMs: number;
}

/** A `TIME` tag is in seconds. */
export type TagReading = { good: true; value: Scalar } | { good: false; reason: string };

export interface TagImage {
  read(address: string): TagReading;
}

/** How the host reaches real equipment. It is asked only for plans that are made for it, before each input. */
export interface Links {
  /** Changes with every reconnection to any of the units, and is null while one is not connected. */
  session(units: readonly string[]): string | null;
  /**
   * Why an edge runtime may be acting on its own just now, or undefined. `partitionMs` is its heartbeat time-out.
   * It stays set until the run has stored that runtime's `local-hold`, if there was one.
   */
  apart(units: readonly string[]): { cause: string; partitionMs: number } | undefined;
}

/** What the engine may look at. */
export interface World extends Instant {
  tags: TagImage;
  links?: Links;
  /** In place of the dialect's 2 s and 60 s. */
  thresholds?: { unscannedMs: number; controlGapMs: number };
  /**
   * The instructions that the host can spare for this input. What the actions cannot do with them waits for the next
   * scan. Clocks, guards and hold conditions never wait.
   */
  allowance?: number;
}

/** The host checks the password; the engine only needs to know that it did. */
export interface Signature {
  user: string;
  fullName: string;
  at: string;
  meaning: string;
  /** Of what was signed. */
  hash: string;
}

/** An input that a person or a system asks for. It can be refused, and either way it is recorded. */
export type Request = {
  actor: string;
  /** The host's reason to refuse it, such as a unit that is taken. It then only goes on the record. */
  veto?: string;
} & (
  | {
      kind: 'command';
      command: StateCommand | 'Advance';
      reason?: string;
      signature?: Signature;
      /** On a Restart after a service call whose outcome is unknown; `value` stands for a skipped call's result. */
      resolve?: 'Retry' | 'Skip';
      value?: Scalar;
    }
  | { kind: 'mode'; mode: Mode }
  /** Takes a way out of `from` whatever its condition. `to` is its target, or a Simultaneous divergence's name. */
  | { kind: 'force'; from: string; to: string; reason: string; signature: Signature }
  /** Makes `to` active in place of `from`, which may be left out where only one step could be meant. */
  | { kind: 'move'; from?: string; to: string; reason: string; signature: Signature }
  | { kind: 'answer'; prompt: number; value?: unknown; unit?: string; signature: Signature }
  | { kind: 'countersign'; prompt: number; signature: Signature }
  | { kind: 'result'; name: string; value: unknown; unit?: string; provenance: unknown }
);

export type Input =
  | Request
  | { kind: 'scan' }
  /** A scan after others that were left out because they would have changed nothing; see `quietForMs`. */
  | { kind: 'coast' }
  /**
   * The first input of a run that was loaded from the store. `scannedUntil` is the last durable reading of the scan
   * stamp that covered it, on the clocks of that process. Writes and calls that were under way are given up.
   */
  | { kind: 'recover'; scannedUntil: Instant }
  /** From whatever watches over the phase, such as its batch when a budget elapses. */
  | { kind: 'hold'; cause: string; alarm: AlarmKind }
  /** The tag image already shows a write that succeeded. */
  | { kind: 'write-done'; seq: number; failure?: string }
  | ({ kind: 'call-done'; seq: number } & CallOutcome)
  /** One reading for each address that was asked for. */
  | { kind: 'read-done'; seq: number; readings: TagReading[] }
  /** May come more than once, and joins the record once. */
  | { kind: 'local-hold'; hold: LocalHold; /** Set by a batch: it was armed for another phase. */ earlier?: boolean };

/** With `unknown` the call may have been carried out, and `failure` says why that is not known. */
export interface CallOutcome {
  value?: Scalar;
  failure?: string;
  unknown?: boolean;
}

/** `parameters` are all that the run has set on the service so far. Without `command`, they are only applied. */
export interface MtpRequest {
  command?: string;
  procedure?: number;
  parameters: [name: string, value: Scalar][];
}

export interface ServiceCall {
  unit: string;
  service: string;
  args: Scalar[];
  mtp?: MtpRequest;
}

/** Carried out in order, after the commit, and answered by a `write-done`, `call-done` or `read-done` with its `seq`. */
export type Effect =
  | { kind: 'write'; seq: number; address: string; value: Scalar }
  | ({ kind: 'call'; seq: number } & ServiceCall)
  /** Asks the equipment itself, and not the tag image. */
  | { kind: 'read'; seq: number; addresses: string[] };

/** What an edge runtime did when its heartbeat stopped. */
export interface LocalHold {
  id: string;
  /** The runtime's name. */
  edge: string;
  /** The phase that it was armed for. Null for a lone phase. */
  path: string | null;
  startedAt: string;
  endedAt: string;
  /** One for each chart that it ran, in order. */
  charts: LocalChart[];
}

export interface LocalChart {
  chart: 'holdingChart' | 'safeStateChart';
  unit: string;
  /** Why it did not reach its end. */
  failure?: string;
  /** Its steps, messages and writes, on the runtime's clock. */
  journal: JournalEntry[];
  /** The last value that it wrote to each tag. */
  wrote: [address: string, value: Scalar][];
  /** The phase's variables that a holding chart assigned, by slot. */
  assigned: [slot: number, value: Variables[number]][];
}

export interface ControlGap {
  from: string;
  to: string;
  /** Null when the clock went backward, so that the length is unknown. */
  seconds: number | null;
  verdict: GapVerdict;
  steps: string[];
}

export interface StepDwell {
  step: string;
  verdict: GapVerdict;
  beforeSeconds: number;
  afterSeconds: number;
}

type Fact =
  | { type: 'created'; parameters: Record<string, Scalar>; actor: string }
  | { type: 'state'; state: PhaseState }
  | ({ type: 'command' } & Omit<Extract<Request, { kind: 'command' }>, 'kind' | 'veto'>)
  | { type: 'mode'; mode: Mode; actor: string }
  | { type: 'force'; from: string; to: string; actor: string; reason: string; signature: Signature }
  | { type: 'refusal'; request: Request['kind']; actor: string }
  | { type: 'step'; step: string; chart: string }
  | { type: 'dwell-reset'; step: string; lostSeconds: number }
  | { type: 'message'; step: string }
  | { type: 'write'; tag: string; value: Scalar; failure?: string }
  | { type: 'call'; unit: string; service: string; args: Scalar[] }
  | { type: 'call-reply'; unit: string; service: string; value?: Scalar; failure?: string }
  | { type: 'prompt'; prompt: number; step: string }
  | { type: 'answer'; prompt: number; value: Scalar; signature: Signature }
  | { type: 'countersign'; prompt: number; signature: Signature }
  | { type: 'await-result'; name: string; step: string }
  | { type: 'result'; name: string; value: number; unit?: string; actor: string; provenance: unknown }
  | { type: 'withdrawn'; step: string }
  /** `alarm` numbers the run's alarms, so that `alarm-cleared` can name the one whose cause has gone. */
  | { type: 'alarm'; alarm: number; kind: AlarmKind }
  | { type: 'alarm-cleared'; alarm: number; kind: AlarmKind }
  | { type: 'unscanned'; seconds: number }
  /** `state` is the one that the gap found the phase in. */
  | { type: 'control-gap'; gap: ControlGap; state: PhaseState; dwells: StepDwell[] }
  | { type: 'apart'; cause: string }
  /** Without `linked`, the phase was aborted or came to rest first. */
  | { type: 'apart-ended'; linked: boolean; seconds: number | null }
  /** The entries of its charts follow, each with `edge`. Its times are on the runtime's clock. */
  | ({ type: 'local-hold'; runtime: string; charts: Pick<LocalChart, 'chart' | 'unit' | 'failure'>[] } & Pick<
      LocalHold,
      'id' | 'startedAt' | 'endedAt'
    >)
  | { type: 'outputs'; outputs: Record<string, Scalar> }
  /** `recurs` marks a cause that was met again while its alarm stands. */
  | { type: 'notice'; recurs?: AlarmKind };

/** `edge` marks what an edge runtime did: its `at` is when, and the entry's own is when that joined the record. */
export type JournalFact = Fact & { edge?: { name: string; unit: string; at: string } };

/** `seq` counts from 1 in each run. For a `message`, `text` is exactly what the action said. */
export type JournalEntry = { seq: number; at: string; text: string } & JournalFact;
