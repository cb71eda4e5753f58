/** Where the handles sit on a drawing, and what the pointer is over. */
import type { Box, ChartLayout, Point, Shape, StepShape } from '../../../engine/edit/layout/index.ts';

/** From a bar or a step to the middle of the handle next to it. */
const CLEARANCE = 15;
/** Far enough to reach a handle without losing it on the way. */
const REACH = 26;

function distance({ x, y }: Point, box: Box): number {
  return Math.hypot(Math.max(box.x - x, 0, x - box.x - box.width), Math.max(box.y - y, 0, y - box.y - box.height));
}

function distanceTo(point: Point, shape: Shape): number {
  if (shape.kind !== 'link') return distance(point, shape.box);
  const inner = { x: point.x - shape.box.x, y: point.y - shape.box.y };
  const stretches = shape.points.map((to, index) => {
    const { x, y } = shape.points[index - 1] ?? to;
    return { x: Math.min(x, to.x), y: Math.min(y, to.y), width: Math.abs(x - to.x), height: Math.abs(y - to.y) };
  });
  return Math.min(...stretches.map((stretch) => distance(inner, stretch)));
}

/** The id of the nearest element within reach. */
export function elementNear({ shapes }: ChartLayout, point: Point): string | null {
  const near = shapes.filter((shape) => shape.owner !== null && distance(point, shape.box) < REACH);
  const [nearest] = near.sort((a, b) => distanceTo(point, a) - distanceTo(point, b));
  return nearest && distanceTo(point, nearest) < REACH ? nearest.owner : null;
}

export function stepUnder(steps: readonly StepShape[], point: Point): StepShape | undefined {
  return steps.find(({ box }) => distance(point, box) === 0);
}

export function bodyOf({ box, body }: StepShape): Box {
  return { ...body, x: box.x + body.x, y: box.y + body.y };
}

/** On the line that leaves the shape. */
export function insertionPlace(shape: Shape): Point {
  const { x, y, height } = shape.box;
  if (shape.kind === 'step') return { x: x + shape.body.width / 2, y: y + shape.body.height + CLEARANCE + 6 };
  if (shape.kind === 'link') return { x, y: y + Math.min(CLEARANCE, height / 2) };
  if (shape.kind === 'rail') return { x, y };
  const middle = { x: x + shape.bar.x + shape.bar.width / 2, y: y + shape.bar.y + shape.bar.height / 2 };
  return shape.interlock ? { ...middle, x: middle.x + CLEARANCE } : { ...middle, y: middle.y + CLEARANCE };
}

/** To the left, where neither an action nor a condition is. */
export function gripPlace(shape: Shape): Point {
  if (shape.kind === 'step') return { x: shape.box.x, y: shape.box.y + shape.body.height / 2 };
  const { x, y } = insertionPlace(shape);
  return shape.kind === 'guard' && shape.interlock ? { x: x + 22, y } : { x: x - 22, y };
}

/** Past the right end of the line that opens a divergence. */
export function branchPlace({ shapes }: ChartLayout, divergence: string): Point | undefined {
  const rail = shapes.find(
    ({ kind, owner, id }) => kind === 'rail' && owner === divergence && !id.startsWith('closing:'),
  );
  return rail && { x: rail.box.x + rail.box.width + CLEARANCE, y: rail.box.y + rail.box.height / 2 };
}
