import type { ChartLayout, Point, Shape } from './shapes.ts';

/** `next` and `previous` go in reading order, and so reach every element. `up` and `down` keep to the line. */
export type Heading = 'up' | 'down' | 'next' | 'previous' | 'first' | 'last';

/** A pixel sideways counts as this many along the line. */
const SIDEWAYS_COST = 3;

/** Where an element sits on its line. */
function anchor(shape: Shape): Point {
  const { x, y } = shape.box;
  if (shape.kind === 'step') return { x: x + shape.body.width / 2, y };
  if (shape.kind === 'guard') return { x: x + shape.bar.x + shape.bar.width / 2, y: y + shape.bar.y };
  return { x, y };
}

/** The element that a key moves to from the element `id`. With nowhere to go it stays, and from none it starts. */
export function neighbour(
  layout: ChartLayout,
  id: string | null,
  heading: Heading,
  onlySteps = false,
): string | undefined {
  const stops = layout.shapes
    .filter((shape) => layout.elements.has(shape.id) && (!onlySteps || shape.kind === 'step' || shape.id === id))
    .map((shape) => ({ id: shape.id, ...anchor(shape) }))
    .sort((a, b) => a.y - b.y || a.x - b.x);
  const index = stops.findIndex((stop) => stop.id === id);
  const here = stops[index];
  if (heading === 'last') return stops.at(-1)?.id;
  if (heading === 'first' || !here) return stops[0]?.id;
  if (heading === 'next' || heading === 'previous') return (stops[index + (heading === 'next' ? 1 : -1)] ?? here).id;
  const cost = ({ x, y }: Point) => Math.abs(y - here.y) + SIDEWAYS_COST * Math.abs(x - here.x);
  const ahead = stops.filter(({ y }) => (heading === 'down' ? y > here.y : y < here.y));
  return ahead.reduce((best, stop) => (cost(stop) < cost(best) ? stop : best), ahead[0] ?? here).id;
}
