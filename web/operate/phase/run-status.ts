import type { PhaseStatus } from '../../../engine/phase/status-types.ts';

/** What the statuses of a phase and of a batch have in common. */
export type RunStatus = Pick<
  PhaseStatus,
  | 'state'
  | 'mode'
  | 'message'
  | 'refusals'
  | 'restartNeeds'
  | 'controlGap'
  | 'engineStalledSince'
  | 'apart'
  | 'readBack'
>;

/** A phase or a batch, as something that takes commands. */
export interface Commanded {
  /** `/phases/ID` or `/batches/ID`. */
  path: string;
  noun: 'phase' | 'batch';
  /** Completes a question such as "Abort …?". */
  name: string;
  status: RunStatus;
}
