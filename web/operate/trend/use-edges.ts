import type { Period } from './timeline.ts';
import { useHistory, type Recording } from './use-history.ts';

/** Short enough that no point is thinned out, and long enough to reach the last that was stored before an outage. */
const EDGE_MS = 15_000;

/** The last value known before a gap, and the first after it. */
export type Edges = [before: number | undefined, after: number | undefined];

function valuesIn(recording: Recording, address: string): number[] {
  return recording.points.get(address)?.flatMap(([, value]) => value ?? []) ?? [];
}

/** A tag's edges, once they are fetched. Without a gap there are none. */
export function useEdges(
  addresses: string[],
  gap: Period | undefined,
  endMs: number,
): (address: string) => Edges | undefined {
  const { fromMs = 0, toMs = 0 } = gap ?? {};
  const wanted = gap ? addresses : [];
  const { value: before } = useHistory(wanted, { fromMs: fromMs - EDGE_MS, toMs: fromMs }, false);
  const { value: after } = useHistory(wanted, { fromMs: toMs, toMs: Math.min(endMs, toMs + EDGE_MS) }, true);
  return (address) => before && after && [valuesIn(before, address).at(-1), valuesIn(after, address)[0]];
}
