/** Shapes as React Flow's nodes. Links are nodes too: the layout has routed them, and so they are culled alike. */
import type { Node, NodeProps } from '@xyflow/react';
import { memo, use, type ReactElement } from 'react';
import type { Shape } from '../../engine/edit/layout/index.ts';
import { GuardFigure } from './GuardFigure.tsx';
import { LinkFigure, RailFigure } from './LineFigures.tsx';
import type { Look } from './look.ts';
import { elementDomId, SceneContext } from './scene.ts';
import { StepFigure } from './StepFigure.tsx';

type ShapeNode = Node<{ shape: Shape }, 'shape'>;

/** Links lie over single lines and under double ones. */
function depthOf(shape: Shape): number {
  if (shape.kind === 'link') return 1 + shape.layer;
  if (shape.kind === 'rail') return shape.double ? 4 : 0;
  return 5;
}

export function nodeOf(shape: Shape): ShapeNode {
  const { x, y } = shape.box;
  // With a size that has an area, and with its handles known, a node need not be rendered to be measured.
  const size = { width: Math.max(1, shape.box.width), height: Math.max(1, shape.box.height) };
  return {
    id: shape.id,
    type: 'shape',
    position: { x, y },
    ...size,
    measured: size,
    handles: [],
    zIndex: depthOf(shape),
    data: { shape },
    domAttributes: { 'aria-roledescription': undefined },
  };
}

function appearance({ shape, look }: { shape: Shape; look: Look }): string {
  return JSON.stringify([{ ...shape, box: [shape.box.width, shape.box.height] }, look]);
}

/** Rendered again only when it looks different, and not when it merely moves. */
const Figure = memo(
  function Figure({ shape, look }: { shape: Shape; look: Look }): ReactElement {
    switch (shape.kind) {
      case 'step':
        return <StepFigure shape={shape} look={look} />;
      case 'guard':
        return <GuardFigure shape={shape} look={look} />;
      case 'rail':
        return <RailFigure shape={shape} look={look} />;
      case 'link':
        return <LinkFigure shape={shape} look={look} />;
    }
  },
  (before, after) => appearance(before) === appearance(after),
);

function ShapeInScene({ data: { shape } }: NodeProps<ShapeNode>): ReactElement | null {
  const scene = use(SceneContext);
  if (!scene) return null;
  const element = scene.layout.elements.get(shape.id);
  const name = shape.kind === 'step' ? shape.name : null;
  const look: Look = {
    element: element ? { domId: elementDomId(scene.domId, shape.id), label: element.label } : null,
    selected: shape.owner !== null && scene.selected.has(shape.owner),
    unreached: shape.owner !== null && scene.unreached.has(shape.owner),
    alteration: shape.owner === null ? null : (scene.alterations.get(shape.owner) ?? null),
    flag: scene.flags.get(shape.id) ?? null,
    live: name === null ? null : (scene.active.get(name) ?? null),
    completed: name !== null && scene.completed.has(name),
    opens: scene.opensSteps,
  };
  return <Figure shape={shape} look={look} />;
}

export const NODE_TYPES = { shape: ShapeInScene };
