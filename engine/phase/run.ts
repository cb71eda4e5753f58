/** A run's whole state. It is stored as JSON and outlives releases: fields may be added, never changed. */
import type { PlanGuard } from '../chart/plan.ts';
import type { Failure, Position } from '../chart/position.ts';
import type { AlarmKind, ChartName, Mode, PhaseState, Scalar } from '../documents/model.ts';
import type { Variables } from '../st/index.ts';
import type { ControlGap, Instant, MtpRequest } from './io.ts';

export interface QueuedWrite {
  seq: number;
  path: string;
  address: string;
  value: Scalar;
  sent: boolean;
}

/** The chart that an "-ing" state is running. */
export interface Transitional {
  chart: Exclude<ChartName, 'actionChart'> | 'safeStateChart';
  position: Position;
  spentMs: number;
  /** The safe-state chart's own; the others share the phase's. */
  variables: Variables | null;
  /** The state that follows when it ends. */
  endsIn: PhaseState;
  /** On real equipment, the last value that it has written to each tag. */
  wrote?: [address: string, value: Scalar][];
}

/** Time in which nothing was scanned. */
export interface LostTime {
  /** On the wall clock. */
  fromMs: number;
  /** Null when the length is unknown. */
  ms: number | null;
  /** The state that it found the phase in, and how much of it passed before a command changed that. */
  state: PhaseState;
  countedMs: number;
}

/** What a local hold means for the phase, once its entries are in the journal. */
export interface JoinedHold {
  cause: string;
  failures: string[];
  wrote: [address: string, value: Scalar][];
  ranHoldingChart: boolean;
  /** The safe-state chart of the phase's own unit ran to its end. */
  madeSafe: boolean;
}

/** Its length is as of `scannedAt`, so a stored one is whole however long ago it was stored. */
export interface Apart extends LostTime {
  cause: string;
  partitionMs: number;
  /** Its length has raised the `partition` alarm. */
  alarmed?: boolean;
  /** They take effect when it ends. */
  holds: JoinedHold[];
}

export interface ReadBack {
  asked: { seq: number; addresses: string[] } | null;
  /** Why it has not passed, and for how much running time. */
  failure: Failure;
  /** The `lastedMs` before which it is not asked again. */
  retryAtMs: number;
  /** The steps that interlocks have jumped to meanwhile. */
  tripped: number[];
}

export interface Posture {
  /** The last confirmed value of each tag that is not momentary. `lost` has held the phase once already. */
  written: { address: string; value: Scalar; unconfirmed?: Scalar; lost?: boolean }[];
  session: string | null;
  /** Null unless one is due. */
  readBack: ReadBack | null;
}

export interface Run {
  format: 1;
  state: PhaseState;
  mode: Mode;
  /** Why it left Running, first cause first. */
  causes: string[];
  variables: Variables;
  position: Position;
  transitional: Transitional | null;

  /** When it was last scanned, on the clocks of the process that did so. */
  scannedAt: Instant;
  /** The last number given out, of each kind. */
  counters: { scan: number; journal: number; effect: number; prompt: number; alarm: number };
  /** Running time, against the phase budget. */
  spentMs: number;
  /** Running time since a guard was tried or a step changed. */
  idleMs: number;
  stalledSince: string | null;
  /** By `holdWhen` condition. */
  watchFailures: (Failure | null)[];
  /** Journal entries in the second now passing, and how long there have been too many. */
  journalRate: {
    entries: number;
    windowMs: number;
    floodedMs: number;
    /** Only the host's allowance keeps it under the limit. */
    heldBack?: boolean;
  };

  /** Unconfirmed writes, in the order in which they go out. */
  writes: QueuedWrite[];
  hasWritten: boolean;
  /** Service calls without a reply yet, even those whose action has been cancelled. */
  calls: {
    seq: number;
    unit: string;
    service: string;
    /** On a handshake with a real module that can be withdrawn. Once it is, the host lets no more of it out. */
    handshake?: 'awaited' | 'withdrawn';
  }[];

  /** Alarms whose cause still stands. */
  alarms: { alarm: number; kind: AlarmKind; text: string }[];
  controlGap: ControlGap | null;
  /** A control gap led to this hold, so the Restart must be signed. */
  heldByGap: boolean;
  /** The steps that an interlock jumped to while Paused. They run up to their first wait, and then the phase holds. */
  tripped: { steps: number[]; cause: string } | null;
  /** Steps forced or moved while Held, which take effect after the restarting chart. */
  moves: { from: number; target: PlanGuard['target'] }[];

  /** What `MTP_SET` has chosen, by service. */
  mtp?: ({ unit: string; service: string } & Omit<MtpRequest, 'command'>)[];
  /** On real equipment only, as are those below. */
  posture?: Posture;
  apart?: Apart;
  /** It was aborted while apart, and its aborting chart does not wait for the link. */
  abortsAlone?: boolean;
  /** The ids of the local holds in its journal. */
  joinedHolds?: string[];
}
