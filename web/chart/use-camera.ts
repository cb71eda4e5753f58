import { useReactFlow, useViewportStore, type CoordinateExtent, type Viewport } from '@xyflow/react';
import { useMemo } from 'react';
import { boxAround, type Box, type Shape } from '../../engine/edit/layout/index.ts';

export const MIN_ZOOM = 0.1;
export const MAX_ZOOM = 2;
/** A chart opens as small as this if its whole width then shows. A wider one opens at `READABLE_ZOOM`, and scrolls. */
const SMALLEST_WHOLE_ZOOM = 0.65;
const READABLE_ZOOM = 0.8;
/** A step with its action beside it, which a chart without actions leaves room for. */
const NARROWEST = 460;
const MARGIN = 24;
/** Kept in view above and below what is revealed: enough for the transitions into and out of a step. */
const CONTEXT = 90;
const GLIDE_MS = 250;

export interface Camera {
  /** The canvas has been measured. */
  ready: boolean;
  width: number;
  height: number;
  /** How far one can scroll: never so far that the chart is lost. */
  extent: CoordinateExtent;
  /** Jumps to a readable zoom, at the top of the chart or wherever these shapes are. */
  frame: (shapes: readonly Shape[]) => void;
  /** Moves only if these shapes are not in view. */
  reveal: (shapes: readonly Shape[]) => void;
  fit: () => void;
  zoomIn: () => void;
  zoomOut: () => void;
}

export function useCamera(bounds: Box): Camera {
  const flow = useReactFlow();
  const width = useViewportStore((store) => store.width);
  const height = useViewportStore((store) => store.height);
  const ready = flow.viewportInitialized && width > 0;
  const extent = useMemo((): CoordinateExtent => {
    const middle = bounds.x + bounds.width / 2;
    const reach = Math.max((bounds.width + width) / 2, width);
    return [
      [middle - reach, -height / 2],
      [middle + reach, Math.max(bounds.height + height / 2, height / SMALLEST_WHOLE_ZOOM)],
    ];
  }, [bounds, width, height]);

  const atTop = (zoom: number): Viewport => ({
    zoom,
    x: Math.round(Math.max(MARGIN, (width - Math.max(bounds.width, NARROWEST) * zoom) / 2) - bounds.x * zoom),
    y: MARGIN,
  });
  const widthZoom = Math.min(1, (width - 2 * MARGIN) / bounds.width);

  /** Shows all the shapes if they fit, and else the first. */
  const showing = (view: Viewport, shapes: readonly Shape[]): Viewport => {
    const { zoom } = view;
    const all = boxAround(shapes.map((shape) => shape.box));
    const box = all.height * zoom <= height - 2 * MARGIN && shapes.length > 0 ? all : shapes[0]?.box;
    if (!box) return view;
    const x = Math.max(MARGIN - box.x * zoom, Math.min(view.x, width - MARGIN - (box.x + box.width) * zoom));
    const top = Math.max(0, box.y - CONTEXT) * zoom + view.y;
    const bottom = Math.min(bounds.height, box.y + box.height + CONTEXT) * zoom + view.y;
    const centred = height / 2 - (box.y + box.height / 2) * zoom;
    const lowest = height - 2 * MARGIN - bounds.height * zoom;
    const y = top >= 0 && bottom <= height ? view.y : Math.min(MARGIN, Math.max(lowest, centred));
    return { zoom, x: Math.round(x), y: Math.round(y) };
  };

  const glide = (view: Viewport): void => {
    const duration = matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : GLIDE_MS;
    void flow.setViewport(view, { duration, interpolate: 'linear' });
  };

  return {
    ready,
    width,
    height,
    extent,
    frame(shapes) {
      if (ready)
        void flow.setViewport(showing(atTop(widthZoom >= SMALLEST_WHOLE_ZOOM ? widthZoom : READABLE_ZOOM), shapes));
    },
    reveal(shapes) {
      if (ready && shapes.length > 0) glide(showing(flow.getViewport(), shapes));
    },
    fit: () => glide(atTop(Math.max(MIN_ZOOM, Math.min(widthZoom, (height - 2 * MARGIN) / bounds.height)))),
    zoomIn: () => void flow.zoomIn(),
    zoomOut: () => void flow.zoomOut(),
  };
}
