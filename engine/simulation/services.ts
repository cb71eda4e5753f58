import { durationMs } from '../documents/duration.ts';
import type { Scalar, SimulatedService } from '../documents/model.ts';

export interface SimulatedReply {
  afterMs: number;
  value?: Scalar;
  failure?: string;
}

/** How and when a simulated service answers. Null when it never does. */
export function simulatedReply({ after = 0, returns = true, fails, hangs }: SimulatedService): SimulatedReply | null {
  if (hangs) return null;
  const afterMs = durationMs(after) ?? 0;
  return fails === undefined ? { afterMs, value: returns } : { afterMs, failure: fails };
}
