import { useReactFlow } from '@xyflow/react';
import type { Point } from '../../engine/edit/layout/index.ts';

/** For an overlay: turns a point of the window into one of the drawing. */
export function useChartPoint(): (point: Point) => Point {
  return useReactFlow().screenToFlowPosition;
}
