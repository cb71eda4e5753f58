import { useEffect, useState, type PointerEvent, type ReactElement } from 'react';
import type { ChartLayout, Point } from '../../../engine/edit/layout/index.ts';
import { placed } from '../../chart/look.ts';
import { useChartPoint } from '../../chart/use-chart-point.ts';
import { bodyOf, stepUnder } from './handle-places.ts';

/** A press that moves less than this is a click. */
const DRAG_THRESHOLD = 10;

interface GripProps {
  label: string;
  place: Point;
  layout: ChartLayout;
  /** The names of the steps that it may be dropped on. Asked once, when the drag begins. */
  targets: () => ReadonlySet<string>;
  onClick: () => void;
  onDrop: (step: string) => void;
}

interface Drag {
  pointer: Point;
  allowed: ReadonlySet<string>;
}

/** The loose end of a link, to be dragged to a step. */
export function Grip({ label, place, layout, targets, onClick, onDrop }: GripProps): ReactElement {
  const toChart = useChartPoint();
  const [state, setState] = useState<'idle' | 'pressed' | Drag>('idle');
  const drag = typeof state === 'object' ? state : null;
  const isDragging = drag !== null;
  useEffect(() => {
    const listening = new AbortController();
    const cancel = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      setState('idle');
    };
    if (isDragging) window.addEventListener('keydown', cancel, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [isDragging]);

  const steps = drag ? layout.shapes.filter((shape) => shape.kind === 'step') : [];
  const over = drag && stepUnder(steps, drag.pointer);
  const onPointerMove = ({ clientX: x, clientY: y }: PointerEvent): void => {
    const pointer = toChart({ x, y });
    if (drag) setState({ ...drag, pointer });
    else if (state === 'pressed' && Math.hypot(pointer.x - place.x, pointer.y - place.y) > DRAG_THRESHOLD)
      setState({ pointer, allowed: targets() });
  };
  const onPointerUp = (): void => {
    setState('idle');
    if (state === 'pressed') onClick();
    else if (over && drag.allowed.has(over.name)) onDrop(over.name);
  };
  return (
    <>
      {drag &&
        steps.map((step) => (
          <div
            key={step.id}
            className="gestures-target"
            data-target={step.name}
            data-allowed={drag.allowed.has(step.name)}
            data-over={step === over}
            style={placed(bodyOf(step))}
          />
        ))}
      {drag && (
        <svg className="gestures-thread" aria-hidden>
          <path d={`M${place.x} ${place.y}L${drag.pointer.x} ${drag.pointer.y}`} />
          <circle cx={drag.pointer.x} cy={drag.pointer.y} r={4} />
        </svg>
      )}
      <button
        type="button"
        tabIndex={-1}
        className="gestures-grip"
        aria-label={label}
        title={`${label}: drag to a step, or click to pick one`}
        style={{ left: place.x, top: place.y }}
        onPointerDown={({ button, currentTarget, pointerId }) => {
          if (button !== 0) return;
          currentTarget.setPointerCapture(pointerId);
          setState('pressed');
        }}
        onPointerMove={onPointerMove}
        onPointerUp={onPointerUp}
        onPointerCancel={() => setState('idle')}
      />
    </>
  );
}
