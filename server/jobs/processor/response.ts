/** What a job has come to, and how the MES is told. */
import type { PhaseState, Scalar } from '../../../engine/documents/model.ts';
import { variantOf, type JobParameter, type JobResponse, type JobState } from '../../../engine/jobs/index.ts';
import type { ControlGap } from '../../../engine/phase/index.ts';
import type { JobResponseRow } from '../../store/job-schema.ts';
import { fromJson } from '../../store/schema.ts';

/** Stored as JSON, and outlives releases. */
export interface Actuals {
  lotId?: string;
  startTime?: string;
  endTime?: string;
  endState?: PhaseState | 'NotStarted';
  units: string[];
  outputs: Record<string, Scalar>;
  gaps: (ControlGap & { path: string })[];
}

export const NO_ACTUALS: Actuals = { units: [], outputs: {}, gaps: [] };

/** Of a lot that nobody has released or rejected. */
export const PENDING = 'Pending';

function parameters(values: Record<string, Scalar | null | undefined>): JobParameter[] {
  return Object.entries(values).flatMap(([id, value]) =>
    value === null || value === undefined ? [] : { id, value: variantOf(value) },
  );
}

function gapParameter(
  { from, to, seconds, verdict, path, steps }: Actuals['gaps'][number],
  index: number,
): JobParameter {
  return {
    id: `ControlGap${index + 1}`,
    value: variantOf(`No control from ${from} to ${to} in ${path}. Verdict ${verdict}`),
    subparameters: parameters({
      From: from,
      To: to,
      Seconds: seconds,
      Verdict: verdict,
      Phase: path,
      Steps: steps.join(', '),
    }),
  };
}

type Recorded = { [Column in 'batch' | 'actuals' | 'disposition']: JobResponseRow[Column] | null };

export function responseOf(jobOrderId: string, state: JobState, recorded?: Recorded): JobResponse {
  if (!recorded?.actuals) return { id: jobOrderId, jobOrderId, state };
  const { batch, disposition } = recorded;
  const { lotId, startTime, endTime, endState, units, outputs, gaps } = fromJson<Actuals>(recorded.actuals);
  return {
    id: jobOrderId,
    jobOrderId,
    state,
    ...(startTime && { startTime }),
    ...(endTime && { endTime }),
    ...(units.length > 0 && { equipment: units.map((id) => ({ id })) }),
    // An output's id has a dot, so none can be mistaken for one of the others.
    data: [
      ...parameters(outputs),
      ...gaps.map(gapParameter),
      ...parameters({ BatchID: batch, LotID: lotId, BatchEndState: endState, Disposition: disposition }),
    ],
  };
}
