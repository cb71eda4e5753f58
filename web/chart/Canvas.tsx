import { Panel, ReactFlow, ViewportPortal } from '@xyflow/react';
import { LocateFixed, Maximize, Minus, Plus } from 'lucide-react';
import {
  useEffect,
  useEffectEvent,
  useId,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
} from 'react';
import type { ChartLevel } from '../../engine/documents/levels.ts';
import type { FieldPath } from '../../engine/documents/model.ts';
import type { Level } from '../../engine/edit/chart-path.ts';
import type { AlteredElement } from '../../engine/edit/diff-chart.ts';
import { STEP_WIDTH, type ChartLayout, type Shape } from '../../engine/edit/layout/index.ts';
import { neighbour, type Heading } from '../../engine/edit/layout/neighbour.ts';
import type { ChartStatus } from '../../engine/phase/status-types.ts';
import { Button } from '../ui/Button.tsx';
import type { ChartEditing } from './editing.ts';
import { NODE_TYPES, nodeOf } from './nodes.tsx';
import {
  activeSteps,
  alterationsOf,
  elementDomId,
  elementFinder,
  flagsOf,
  isBelow,
  SceneContext,
  type Mark,
  type Scene,
} from './scene.ts';
import { MAX_ZOOM, MIN_ZOOM, useCamera } from './use-camera.ts';
import { useLayout, useShapesInView } from './use-drawing.ts';

const HEADINGS = new Map<string, Heading>([
  ['ArrowUp', 'up'],
  ['ArrowDown', 'down'],
  ['ArrowLeft', 'previous'],
  ['ArrowRight', 'next'],
  ['Home', 'first'],
  ['End', 'last'],
]);

/** A divergence's bars, widened to take in the steps that hang from their ends. */
function barsOf({ shapes }: ChartLayout, { id }: Shape): Shape[] {
  return shapes
    .filter(({ kind, owner }) => kind === 'rail' && owner === id)
    .map((bar) => ({ ...bar, box: { ...bar.box, x: bar.box.x - STEP_WIDTH / 2, width: bar.box.width + STEP_WIDTH } }));
}

function shapeIdAt(target: EventTarget): string | undefined {
  return target instanceof Element ? target.closest<HTMLElement>('.react-flow__node')?.dataset.id : undefined;
}

interface CanvasProps {
  level: Level;
  label: string;
  status: ChartStatus | undefined;
  selection: FieldPath | null;
  marks: readonly Mark[] | undefined;
  unreached: readonly FieldPath[] | undefined;
  altered: readonly AlteredElement[] | undefined;
  abovePhase: ChartLevel | undefined;
  onOpenStep: ((name: string) => void) | undefined;
  editing: ChartEditing | undefined;
  onSelect: (path: FieldPath | null) => void;
  onEnter: (step: string) => void;
  onLeave: (depth: number) => void;
}

/** One level of a chart. It is one tab stop, so focus survives elements that scroll out of the page. */
export function Canvas(props: CanvasProps): ReactElement {
  const {
    level,
    label,
    status,
    selection,
    marks,
    unreached,
    altered,
    abovePhase,
    onOpenStep,
    editing,
    onSelect,
    onEnter,
    onLeave,
  } = props;
  const domId = useId();
  const layout = useLayout(level, editing?.typing ?? false, abovePhase);
  const inView = useShapesInView(layout);
  const nodes = useMemo(() => inView.map(nodeOf), [inView]);
  const find = useMemo(() => elementFinder(layout, level), [layout, level]);
  const flags = useMemo(() => flagsOf(marks ?? [], find), [marks, find]);
  const alterations = useMemo(() => alterationsOf(altered ?? [], level, find), [altered, level, find]);
  const selectedId = selection && find(selection);
  const selected = layout.shapes.find((shape) => shape.id === selectedId);
  const several = editing?.several;
  const opensSteps = onOpenStep !== undefined;
  const scene = useMemo(
    (): Scene => ({
      domId,
      layout,
      selected: new Set([selectedId, ...(several ?? []).map(find)]),
      unreached: new Set(unreached?.filter((path) => !isBelow(level, path)).map(find)),
      flags,
      alterations,
      active: activeSteps(level.chart, status),
      completed: new Set(status?.completedSteps),
      opensSteps,
    }),
    [domId, layout, selectedId, several, unreached, find, flags, alterations, level, status, opensSteps],
  );

  const camera = useCamera(layout.bounds);
  const [following, setFollowing] = useState(true);
  const active = layout.shapes.filter((shape) => shape.kind === 'step' && scene.active.has(shape.name));
  const followed = following ? active : [];
  const followedKey = followed.map((shape) => shape.id).join();
  const levelKey = level.trail.map((step) => step.name).join('/');

  const frame = useEffectEvent(() => camera.frame(followed.length > 0 || !selected ? followed : [selected]));
  const showSelection = useEffectEvent(() => selected && camera.reveal([selected, ...barsOf(layout, selected)]));
  const showActive = useEffectEvent(() => camera.reveal(followed));
  useEffect(() => frame(), [levelKey, camera.ready]);
  useEffect(() => showSelection(), [selection]);
  useEffect(() => showActive(), [followedKey, camera.width, camera.height]);

  const choose = (id: string | null | undefined, extendBy?: 'click' | 'key'): void => {
    const element = id ? layout.elements.get(id) : undefined;
    if (!element) onSelect(null);
    else if (extendBy && editing) editing.onExtend([...level.path, ...element.path], extendBy);
    else onSelect([...level.path, ...element.path]);
  };
  const onContextMenu = (event: MouseEvent | globalThis.MouseEvent, shape?: Shape): void => {
    if (!editing) return;
    event.preventDefault();
    if (!shape?.owner || !scene.selected.has(shape.owner)) choose(shape?.owner);
    editing.onMenu({ x: event.clientX, y: event.clientY });
  };
  // A press also finishes the field being typed in, and what that changes can move the chart before the release.
  const pressed = useRef<string>(undefined);
  const onClickCapture = (event: MouseEvent): void => {
    const meant = event.detail > 0 && layout.shapes.find(({ id }) => id === pressed.current);
    if (!meant || meant.id === shapeIdAt(event.target)) return;
    event.stopPropagation();
    choose(meant.owner);
  };
  const open = (shape: Shape | undefined): void => {
    if (shape?.kind !== 'step') return;
    if (onOpenStep && shape.child) onOpenStep(shape.name);
    else if (shape.badges.some(({ kind }) => kind === 'sub-chart')) onEnter(shape.name);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.defaultPrevented) return;
    const heading = HEADINGS.get(event.key);
    if (heading) {
      setFollowing(false);
      const extend = event.shiftKey && editing !== undefined;
      choose(neighbour(layout, selectedId, heading, extend), extend ? 'key' : undefined);
    } else if (event.key === 'Enter') open(selected);
    else if (event.key === 'Escape' && level.trail.length > 0) onLeave(level.trail.length - 1);
    else if (event.key === 'Escape') choose(null);
    else if (event.key === '+' || event.key === '=') camera.zoomIn();
    else if (event.key === '-') camera.zoomOut();
    else if (event.key === '0') camera.frame(selected ? [selected] : followed);
    else return;
    event.preventDefault();
  };
  const elsewhere = active.length === 0 && level.trail.length > 0;
  const follow = (): void => {
    setFollowing(true);
    if (elsewhere) onLeave(0);
    else camera.frame(active);
  };

  return (
    <SceneContext value={scene}>
      <ReactFlow
        className="chart-canvas"
        tabIndex={0}
        aria-label={label}
        aria-describedby={`${domId}-keys`}
        aria-activedescendant={selected && elementDomId(domId, selected.id)}
        nodes={nodes}
        nodeTypes={NODE_TYPES}
        onlyRenderVisibleElements={inView !== layout.shapes}
        onKeyDown={onKeyDown}
        onNodeClick={({ target, shiftKey, ctrlKey, metaKey }, { data: { shape } }) => {
          if (target instanceof Element && target.closest('[data-kind="sub-chart"], .chart-open')) open(shape);
          else choose(shape.owner, shiftKey || ctrlKey || metaKey ? 'click' : undefined);
        }}
        onNodeDoubleClick={({ target }, { data: { shape } }) => {
          if (!editing) open(shape);
          else editing.onActivate(target instanceof Element && target.closest('.chart-step-body') ? 'name' : 'code');
        }}
        onNodeContextMenu={(event, { data: { shape } }) => onContextMenu(event, shape)}
        onPaneContextMenu={(event) => onContextMenu(event)}
        // Panning swallows the press that would have brought the focus here.
        onPointerDownCapture={({ currentTarget, target }) => {
          pressed.current = shapeIdAt(target);
          currentTarget.focus({ preventScroll: true });
        }}
        onClickCapture={onClickCapture}
        onPaneClick={() => choose(null)}
        onMoveStart={(byUser) => byUser && setFollowing(false)}
        minZoom={MIN_ZOOM}
        maxZoom={MAX_ZOOM}
        translateExtent={camera.extent}
        panOnScroll
        panOnScrollSpeed={1}
        paneDragThreshold={4}
        zoomOnDoubleClick={false}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        elementsSelectable={false}
        disableKeyboardA11y
        deleteKeyCode={null}
        selectionKeyCode={null}
        multiSelectionKeyCode={null}
        panActivationKeyCode={null}
      >
        <p id={`${domId}-keys`} hidden>
          Arrow keys move between steps and transitions.{' '}
          {editing
            ? 'The question mark lists every shortcut.'
            : opensSteps
              ? 'Enter opens a step.'
              : 'Enter opens a sub-chart, and Escape leaves it.'}
        </p>
        {editing && <ViewportPortal>{editing.overlay(layout)}</ViewportPortal>}
        <Panel position="bottom-right" className="chart-tools">
          <div className="chart-zoom">
            <Button variant="quiet" size="small" icon={Minus} aria-label="Zoom out" onClick={camera.zoomOut} />
            <Button variant="quiet" size="small" icon={Plus} aria-label="Zoom in" onClick={camera.zoomIn} />
            <Button
              variant="quiet"
              size="small"
              icon={Maximize}
              aria-label="Show the whole chart"
              title="Show the whole chart"
              onClick={camera.fit}
            />
          </div>
          {status && status.activeSteps.length > 0 && (!following || elsewhere) && (
            <Button variant="primary" size="small" icon={LocateFixed} onClick={follow}>
              Follow the active step
            </Button>
          )}
        </Panel>
      </ReactFlow>
    </SceneContext>
  );
}
