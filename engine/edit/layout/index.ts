import type { ChartLevel } from '../../documents/levels.ts';
import type { Chart } from '../../documents/model.ts';
import { assignColumns } from './columns.ts';
import { draw } from './draw.ts';
import { chartGraph } from './graph.ts';
import { assignRows } from './rows.ts';
import { boxAround, type ChartLayout } from './shapes.ts';
import { assignTracks } from './tracks.ts';

export { actionExcerpt, STEP_WIDTH } from './faces.ts';
export * from './shapes.ts';

/**
 * Draws one level of a chart, admitted or half finished. A sub-chart is a badge here, and has a layout of its own.
 * `abovePhase` is its level, where its steps stand for child elements.
 */
export function layoutChart(chart: Chart, abovePhase?: ChartLevel): ChartLayout {
  const graph = chartGraph(chart, abovePhase);
  const rows = assignRows(graph);
  const lanes = assignColumns(rows);
  const shapes = draw(rows.order, lanes, assignTracks(rows, lanes));
  return { shapes, elements: graph.elements, bounds: boxAround(shapes.map((shape) => shape.box)) };
}
