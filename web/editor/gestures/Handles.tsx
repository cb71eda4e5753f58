import { Plus } from 'lucide-react';
import { useDeferredValue, useEffect, useMemo, useRef, useState, type ReactElement } from 'react';
import { isComposite } from '../../../engine/documents/levels.ts';
import type { FieldPath } from '../../../engine/documents/model.ts';
import { samePath } from '../../../engine/edit/chart-path.ts';
import type { ChartLayout, Point, Shape } from '../../../engine/edit/layout/index.ts';
import { linkTargets, waysOf, type LinkKind } from '../../../engine/edit/structure/index.ts';
import { useChartPoint } from '../../chart/use-chart-point.ts';
import { useShapesInView } from '../../chart/use-drawing.ts';
import { verdictOf, type Command, type Situation } from './command.ts';
import { COMMANDS } from './commands.ts';
import { Grip } from './Grip.tsx';
import { branchPlace, elementNear, gripPlace, insertionPlace } from './handle-places.ts';

interface HandlesProps {
  layout: ChartLayout;
  situation: Situation;
  onRun: (command: Command, at: FieldPath) => void;
  onLink: (at: FieldPath, kind: LinkKind, to: string) => void;
}

interface Handle {
  command: Command;
  label: string;
  at: FieldPath;
  place: Point;
  /** What dragging it makes. */
  drags?: LinkKind;
}

/** Those of an element that is pointed at or selected. */
function handlesOf(layout: ChartLayout, shape: Shape, at: FieldPath, { document, commands }: Situation): Handle[] {
  const insert = { command: commands.step, label: 'Insert a step here', at, place: insertionPlace(shape) };
  if (isComposite(document)) return shape.kind === 'guard' ? [insert] : [];
  if (shape.kind === 'step')
    return [
      {
        command: COMMANDS.connect,
        label: `Connect from ${shape.name}`,
        at,
        place: gripPlace(shape),
        drags: 'transition',
      },
    ];
  if (at.at(-2) !== 'divergences')
    return [
      insert,
      { command: COMMANDS.retarget, label: 'Redirect this link', at, place: gripPlace(shape), drags: 'retarget' },
    ];
  const place = branchPlace(layout, shape.id);
  return [
    ...(shape.kind === 'guard' ? [insert] : []),
    ...(place ? [{ command: COMMANDS.branch, label: 'Add a branch here', at, place }] : []),
  ];
}

/** For the pointer alone: each stands for a command that has a key. */
export function Handles({ layout, situation, onRun, onLink }: HandlesProps): ReactElement {
  const toChart = useChartPoint();
  const layer = useRef<HTMLDivElement>(null);
  const [hovered, setHovered] = useState<string | null>(null);
  useEffect(() => {
    const listening = new AbortController();
    const canvas = layer.current?.closest<HTMLElement>('.chart-canvas');
    const onMove = ({ target, clientX: x, clientY: y, buttons }: PointerEvent): void => {
      if (buttons === 0 && !(target instanceof Node && layer.current?.contains(target)))
        setHovered(elementNear(layout, toChart({ x, y })));
    };
    canvas?.addEventListener('pointermove', onMove, listening);
    canvas?.addEventListener('pointerleave', () => setHovered(null), listening);
    return () => listening.abort();
  }, [toChart, layout]);

  // Asking for a handle tries its edit, which must not hold up the drawing. Until it is asked, it is not shown.
  const settled = useDeferredValue(situation);
  const isSettled = settled.document === situation.document && settled.level === situation.level;
  const inView = useShapesInView(layout);
  const handles = useMemo(() => {
    const { name, level, at: selected } = settled;
    const leaving = new Set(waysOf(level.chart).flatMap(({ from, interlock }) => (interlock ? [] : from)));
    return (isSettled ? inView : []).flatMap((shape) => {
      const element = layout.elements.get(shape.id);
      if (!element) return [];
      const at = ['spec', name, ...level.path, ...element.path];
      const own = shape.id === hovered || samePath(at, selected) ? handlesOf(layout, shape, at, settled) : [];
      const offered = own.filter(({ command }) => verdictOf(command, { ...settled, at }).ok);
      if (shape.kind !== 'step' || leaving.has(shape.name)) return offered;
      return [
        ...offered,
        { command: settled.commands.step, label: `Add a step after ${shape.name}`, at, place: insertionPlace(shape) },
      ];
    });
  }, [layout, inView, settled, isSettled, hovered]);

  return (
    // A handle leaves the focus with the chart.
    <div
      className="gestures-handles nopan"
      role="presentation"
      ref={layer}
      onMouseDown={(event) => event.preventDefault()}
    >
      {handles.map(({ command, label, at, place, drags }: Handle) => {
        const key = [...at, command.label].join();
        const onClick = (): void => onRun(command, at);
        return drags ? (
          <Grip
            key={key}
            label={label}
            place={place}
            layout={layout}
            targets={() => new Set(linkTargets(situation.document, at, drags))}
            onClick={onClick}
            onDrop={(to) => onLink(at, drags, to)}
          />
        ) : (
          <button
            key={key}
            type="button"
            tabIndex={-1}
            className="gestures-plus"
            aria-label={label}
            title={`${label} (${command.keys[0]})`}
            style={{ left: place.x, top: place.y }}
            onClick={onClick}
          >
            <Plus aria-hidden />
          </button>
        );
      })}
    </div>
  );
}
