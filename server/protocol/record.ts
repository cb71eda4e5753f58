/** The batch record. All that it says of the run is read from the journal, which the hash chain covers. */
import type { PhaseState, Scalar } from '../../engine/documents/model.ts';
import type { Level } from '../../engine/batch/plan.ts';
import type { Signature } from '../../engine/phase/io.ts';
import type { AlarmItem } from './alarms.ts';
import type { RunVersion } from './change.ts';
import type { BatchReview } from './review.ts';

export interface RecordedValue {
  /** The element's step path, which is empty for the recipe. */
  path: string;
  /** When the element started, or for an output when its phase ended. */
  at: string;
  name: string;
  value: Scalar;
  /** A `TIME` is in `s`. */
  unit?: string;
}

export interface RecordedParameter extends RecordedValue {
  /** The output `NAME_actual` of the same phase, if it was assigned. */
  actual?: Pick<RecordedValue, 'value' | 'unit'>;
}

export interface RecordedElement {
  path: string;
  description: string;
  level: Level;
  template: string | null;
  unit: string | null;
  /** How a phase reached its unit. */
  control?: 'simulated' | 'direct' | 'edge';
  state: PhaseState;
  startedAt: string;
  endedAt: string | null;
}

export interface Moment {
  /** Of its journal entry. */
  seq: number;
  at: string;
  path: string;
}

export interface RecordedEvent extends Moment {
  type: string;
  text: string;
  signature?: Signature;
  /** An edge runtime did it on its own, at this time by its clock. The event's `at` is when the server learnt of it. */
  edge?: { name: string; unit: string; at: string };
}

export interface RecordedPrompt extends Moment {
  step: string;
  text: string;
  /** Absent while it is open, and if it was withdrawn. */
  answer?: { value: Scalar; unit?: string; signature: Signature; countersignature?: Signature };
}

export interface RecordedResult extends Moment {
  name: string;
  value: number;
  unit?: string;
  actor: string;
  provenance: unknown;
  /** False for one that was sent before it was awaited. If a phase took it later, that is a result of its own. */
  used: boolean;
}

/** What a batch did, oldest first. One that was reset and run again has each run's. */
export interface BatchCourse {
  parameters: RecordedParameter[];
  /** Of the phases that have ended. One that was never assigned is absent. */
  outputs: RecordedValue[];
  elements: RecordedElement[];
  /** The journal, less the server's tag writes that succeeded and what the other lists hold. */
  timeline: RecordedEvent[];
  prompts: RecordedPrompt[];
  results: RecordedResult[];
}

/** `GET /batches/{id}/record`. `…/record.csv` and `…/record.pdf[?timeZone=]` lay out the same. */
export interface BatchRecord extends BatchReview, BatchCourse {
  generatedAt: string;
  versions: RunVersion[];
  alarms: AlarmItem[];
  journalEntries: number;
  /** Empty if the journal verifies. */
  chainFaults: string[];
}
