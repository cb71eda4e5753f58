/** A run's whole state. It is stored as JSON and outlives releases: fields may be added, never changed. */
import type { PlanGuard } from '../chart/plan.ts';
import type { Failure, Position } from '../chart/position.ts';
import type { AlarmKind, ChartName, Mode, PhaseState, Scalar } from '../documents/model.ts';
import type { Variables } from '../st/index.ts';
import type { ControlGap, Instant } from './io.ts';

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
  journalRate: { entries: number; windowMs: number; floodedMs: number };

  /** Unconfirmed writes, in the order in which they go out. */
  writes: QueuedWrite[];
  hasWritten: boolean;
  /** Service calls without a reply yet, even those whose action has been cancelled. */
  calls: { seq: number; unit: string; service: string }[];

  /** Alarms whose cause still stands. */
  alarms: { alarm: number; kind: AlarmKind; text: string }[];
  controlGap: ControlGap | null;
  /** A control gap led to this hold, so the Restart must be signed. */
  heldByGap: boolean;
  /** The steps that an interlock jumped to while Paused. They run up to their first wait, and then the phase holds. */
  tripped: { steps: number[]; cause: string } | null;
  /** Steps forced or moved while Held, which take effect after the restarting chart. */
  moves: { from: number; target: PlanGuard['target'] }[];
}
