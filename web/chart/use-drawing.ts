/** What keeps a long chart quick: it is not laid out at every key, and React Flow is given only what is near the view. */
import { useViewportStore } from '@xyflow/react';
import { useEffect, useMemo, useState } from 'react';
import { inlineLevel, type ChartLevel } from '../../engine/documents/levels.ts';
import { samePath, type Level } from '../../engine/edit/chart-path.ts';
import { layoutChart, type ChartLayout, type Shape } from '../../engine/edit/layout/index.ts';

/** Up to here all is in the page, where the browser's search finds it. */
const SHAPES_ALWAYS_RENDERED = 300;
const STEPS_FOLLOWING_EACH_KEY = 100;
const TYPING_PAUSE_MS = 250;
/** The view is rounded outward to this, so that scrolling changes the nodes only now and then. */
const BAND = 200;

/** Typing changes no structure, so the layout from before it still has the right paths. */
export function useLayout(level: Level, typing: boolean, outermost: ChartLevel | undefined): ChartLayout {
  const [drawn, setDrawn] = useState(level);
  const waits = typing && level.chart.steps.length > STEPS_FOLLOWING_EACH_KEY && samePath(drawn.path, level.path);
  if (!waits && drawn !== level) setDrawn(level);
  useEffect(() => {
    const timer = waits ? setTimeout(() => setDrawn(level), TYPING_PAUSE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [level, waits]);
  const { chart } = waits ? drawn : level;
  const abovePhase = outermost && level.trail.reduce((above) => inlineLevel(above) ?? above, outermost);
  return useMemo(() => layoutChart(chart, abovePhase), [chart, abovePhase]);
}

export function useShapesInView({ shapes }: ChartLayout): Shape[] {
  const top = useViewportStore(({ transform: [, y, zoom] }) => Math.floor(-y / zoom / BAND) * BAND);
  const bottom = useViewportStore(({ transform: [, y, zoom], height }) => Math.ceil((height - y) / zoom / BAND) * BAND);
  return useMemo(
    () =>
      shapes.length <= SHAPES_ALWAYS_RENDERED
        ? shapes
        : shapes.filter(({ box }) => box.y <= bottom && box.y + box.height >= top),
    [shapes, top, bottom],
  );
}
