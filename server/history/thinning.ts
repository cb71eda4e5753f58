/** Fewer points with the same shape: what is dropped is never a peak, a hole, or the value that is left standing. */
import type { TagPoint } from '../protocol/index.ts';

/** The most that `outline` keeps. */
export const POINTS_PER_OUTLINE = 4;

/**
 * Of a few points that follow the value `before`: the last, the first hole, and the lowest and highest unless they lie
 * on the way from `before` to the last.
 */
export function outline(before: number | null, points: readonly TagPoint[]): TagPoint[] {
  const last = points.at(-1);
  const ends = [before, last?.[1]].filter((value) => typeof value === 'number');
  let [lowest, highest] = [Math.min(...ends), Math.max(...ends)];
  let low: TagPoint | undefined;
  let high: TagPoint | undefined;
  for (const point of points) {
    const [, value] = point;
    if (value !== null && value < lowest) [low, lowest] = [point, value];
    if (value !== null && value > highest) [high, highest] = [point, value];
  }
  const hole = points.find(([, value]) => value === null);
  return points.filter((point) => point === last || point === low || point === high || point === hole);
}

/** `points` are in order of time. The first is always kept. */
export function thin(points: TagPoint[], most: number): TagPoint[] {
  const [first] = points;
  const last = points.at(-1);
  if (!first || !last || points.length <= most) return points;
  const slices = Array.from({ length: Math.floor((most - 1) / POINTS_PER_OUTLINE) }, (): TagPoint[] => []);
  const sliceMs = (last[0] - first[0] + 1) / slices.length;
  for (const point of points.slice(1)) slices[Math.floor((point[0] - first[0]) / sliceMs)]?.push(point);
  const kept = [first];
  for (const slice of slices) kept.push(...outline(kept.at(-1)?.[1] ?? null, slice));
  return kept;
}
