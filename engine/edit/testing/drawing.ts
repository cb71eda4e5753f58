/** Looks at a layout as a reader would: by its geometry alone. */
import type { Box, ChartLayout, LinkShape, Point, Shape } from '../layout/index.ts';

interface Stroke {
  shape: Shape;
  from: Point;
  to: Point;
}

export function absolute<Inner extends Point>({ box }: Shape, inner: Inner): Inner {
  return { ...inner, x: box.x + inner.x, y: box.y + inner.y };
}

function strokesOf(shape: Shape): Stroke[] {
  const { x, y, width, height } = shape.box;
  if (shape.kind === 'rail')
    return [{ shape, from: { x, y: y + height / 2 }, to: { x: x + width, y: y + height / 2 } }];
  if (shape.kind !== 'link') return [];
  const points = shape.points.map((point) => absolute(shape, point));
  return points.slice(1).map((to, index) => ({ shape, from: points[index]!, to }));
}

function boxOf({ from, to }: Pick<Stroke, 'from' | 'to'>): Box {
  const [x, y] = [Math.min(from.x, to.x), Math.min(from.y, to.y)];
  return { x, y, width: Math.abs(from.x - to.x), height: Math.abs(from.y - to.y) };
}

function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

function touches({ x, y, width, height }: Box, point: Point): boolean {
  return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
}

function pairs<Item>(items: Item[]): [Item, Item][] {
  return items.flatMap((a, index) => items.slice(index + 1).map((b): [Item, Item] => [a, b]));
}

/** Parallel strokes nearer than this read as one. */
const APART = 8;

function runTogether(a: Box, b: Box): boolean {
  if (a.width === 0 && b.width === 0) return overlap({ ...a, width: APART }, { ...b, width: APART });
  return a.height === 0 && b.height === 0 && overlap({ ...a, height: APART }, { ...b, height: APART });
}

/** Everything that overlaps, crosses or slants where it must not, in words. */
export function flaws({ shapes }: ChartLayout): string[] {
  const found: string[] = [];
  const solids = shapes.flatMap((shape) => {
    if (shape.kind === 'step') return [{ shape, box: shape.box, bar: false }];
    if (shape.kind !== 'guard') return [];
    return [shape.label, shape.bar].map((part) => ({ shape, box: absolute(shape, part), bar: part === shape.bar }));
  });
  const strokes = shapes.flatMap(strokesOf).map((stroke) => ({ shape: stroke.shape, box: boxOf(stroke) }));
  if (new Set(shapes.map((shape) => shape.id)).size < shapes.length) found.push('an id is repeated');
  for (const [a, b] of pairs(solids)) if (overlap(a.box, b.box)) found.push(`${a.shape.id} overlaps ${b.shape.id}`);
  for (const [a, b] of pairs(strokes)) if (runTogether(a.box, b.box)) found.push(`${a.shape.id} runs on ${b.shape.id}`);
  for (const { shape, box } of strokes) {
    if (!(box.width === 0 ? box.height > 0 : box.height === 0)) found.push(`${shape.id} slants or has no length`);
    for (const solid of solids) {
      const ownBar = solid.bar && solid.shape.owner === shape.owner;
      if (!ownBar && overlap(box, solid.box)) found.push(`${shape.id} crosses ${solid.shape.id}`);
    }
  }
  for (const step of shapes.filter((shape) => shape.kind === 'step')) {
    for (const [a, b] of pairs(step.badges)) if (overlap(a.box, b.box)) found.push(`badges of ${step.id} overlap`);
    for (const { box } of step.badges) {
      if (!touches(step.body, { x: box.x + box.width, y: box.y + box.height })) found.push(`a badge leaves ${step.id}`);
    }
  }
  return found;
}

export function crossingCount({ shapes }: ChartLayout): number {
  const boxes = shapes.flatMap(strokesOf).map(boxOf);
  return pairs(boxes).filter(([a, b]) => overlap(a, b)).length;
}

/** The steps at which one arrives by following the lines, with a finger, from the bar of the guard `id`. */
export function stepsReached({ shapes }: ChartLayout, id: string): string[] {
  const links = shapes.filter((shape) => shape.kind === 'link');
  const startOf = (link: LinkShape) => absolute(link, link.points[0]!);
  const endOf = (link: LinkShape) => absolute(link, link.points.at(-1)!);
  const passes = (shape: Shape, point: Point) => strokesOf(shape).some((stroke) => touches(boxOf(stroke), point));
  const guard = shapes.find((shape) => shape.id === id);
  if (guard?.kind !== 'guard') return [];
  const bar = absolute(guard, guard.bar);
  const middle = { x: bar.x + bar.width / 2, y: bar.y + bar.height / 2 };

  const followed = new Set(links.filter((link) => passes(link, middle) && !touches(bar, endOf(link))));
  const reached = new Set<string>();
  for (const link of followed) {
    const end = endOf(link);
    const rail = shapes.find((shape) => shape.kind === 'rail' && passes(shape, end));
    for (const shape of shapes) {
      if (shape.kind === 'step' && touches(absolute(shape, shape.body), end)) reached.add(shape.name);
      if (shape.kind !== 'link') continue;
      if (rail ? passes(rail, startOf(shape)) : passes(shape, end)) followed.add(shape);
    }
  }
  return [...reached].sort();
}
