/** A batch's whole state. It is stored as JSON and outlives releases: fields may be added, never changed. */
import type { Mode, PhaseState, Scalar } from '../documents/model.ts';
import type { ControlGap, Instant, Run } from '../phase/index.ts';

/** Of an element that has started. */
export interface ElementRecord {
  startedAt: string;
  parameters: Record<string, Scalar>;
  /** The batch's running time when its budget was last granted. */
  budgetFromMs: number;
  /** Phases only. */
  unit?: string;
  /** Once it is Complete. */
  end?: { at: string; spentMs: number; outputs?: Record<string, Scalar>; completedSteps?: string[] };
}

export interface KeptResult {
  name: string;
  value: number;
  unit?: string;
  actor: string;
  provenance: unknown;
  at: string;
}

export interface BatchRun {
  format: 1;
  state: PhaseState;
  /** What each phase starts in. */
  mode: Mode;
  /** Why it left Running, where no phase says so itself. */
  causes: string[];
  parameters: Record<string, Scalar>;
  scannedAt: Instant;
  /** Lent to each phase in turn, so that no number is given out twice. */
  counters: Run['counters'];

  /** Elements start in the plan's order, so the length is also the index of the next. */
  elements: ElementRecord[];
  /** The latest phase to have started, and its element. Earlier ones leave only their record. */
  phase: Run | null;
  phaseElement: number;
  /** The running time of the phases that are Complete. */
  spentMs: number;
  endedAt: string | null;
  /** It is to pause before its next phase. */
  pausing: boolean;
  awaitsAdvance: boolean;

  /** Those that it holds, in the order in which it acquired them. */
  units: string[];
  /** By place: the unit that its first phase ran on. */
  settled: (string | null)[];
  /** Its next phase needs units that it does not hold. The ticket comes if it cannot have them at once. */
  request: { since: string; ticket: number | null } | null;

  keptResults: KeptResult[];
  /** Its own alarms whose cause still stands. */
  alarms: Run['alarms'];
  controlGap: ControlGap | null;
  /** The ids of the local holds in its journal, whichever phase they found it in. */
  joinedHolds?: string[];
}
