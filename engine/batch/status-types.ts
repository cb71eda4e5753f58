/** A batch as screens, scenarios and the HTTP interface see it. */
import type { PhaseState, Scalar } from '../documents/model.ts';
import type { PhaseStatus } from '../phase/index.ts';
import type { Level } from './plan.ts';

export interface ElementStatus {
  name: string;
  path: string;
  description: string;
  level: Level;
  template: string | null;
  state: PhaseState;
  /** Where a phase runs, once that is known; above the phase, where all its phases do, if that is one unit. */
  unit: string | null;
  unitClass: string | null;
  startedAt: string | null;
  endedAt: string | null;
  budget: { seconds: number; spentSeconds: number } | null;
  /** Empty until it starts. */
  parameters: Record<string, Scalar>;
  outputs: Record<string, Scalar>;
  children: ElementStatus[];
}

/** `outputs` are keyed `step/step.output`. `prompts` and `awaitedResults` are those of the phase at `current`. */
export interface BatchStatus extends Omit<PhaseStatus, 'sfcStatus' | 'transitional'> {
  children: ElementStatus[];
  /** The path of the phase that runs or was cut short, or else of the next; null when Idle or Complete. */
  current: string | null;
  startedAt: string | null;
  endedAt: string | null;
  budget: ElementStatus['budget'];
  phasesDone: number;
  phases: number;
  /** Those that it holds. */
  units: string[];
  /** The units that its next phase needs, or with `unitClass` those that it could choose from. */
  queued: { units: string[]; unitClass: string | null; since: string } | null;
  /** Outside Automatic mode the next phase waits for the operator's Advance. */
  awaitsAdvance: boolean;
  keptResults: { name: string; value: number; unit?: string; at: string }[];
}

export type BatchHeadline = Pick<
  BatchStatus,
  'state' | 'message' | 'current' | 'phasesDone' | 'phases' | 'units' | 'queued'
>;
