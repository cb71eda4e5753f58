/** Turns the placed graph into shapes. */
import { BAR_LENGTH, INTERLOCK_BAR, INTERLOCK_LABEL, INTERLOCK_STEM, LABEL_OFFSET, type Lane } from './columns.ts';
import { STEP_WIDTH, type GuardFace } from './faces.ts';
import type { Edge, Vertex } from './graph.ts';
import { boxAround, type Box, type GuardShape, type LinkShape, type Point, type Shape } from './shapes.ts';
import type { Run, Tracks } from './tracks.ts';

const BAR_THICKNESS = 4;
const INTERLOCK_BAR_LENGTH = 20;
/** Between the middles of a double line's two strokes. */
const DOUBLE_SPACING = 6;

function within(box: Box, { x, y, width, height }: Box): Box {
  return { x: x - box.x, y: y - box.y, width, height };
}

function guardShape(id: string, face: GuardFace, bar: Box, corner: Point): GuardShape {
  const { width, height, condition, caption, rows } = face;
  const label = { x: corner.x, y: corner.y, width, height };
  const box = boxAround([bar, label]);
  return {
    kind: 'guard',
    id,
    owner: id,
    box,
    interlock: false,
    rank: null,
    condition,
    caption,
    rows,
    bar: within(box, bar),
    label: within(box, label),
  };
}

function railShape(id: string, owner: string | null, run: Run, double: boolean): Shape {
  const height = double ? DOUBLE_SPACING : 0;
  const box = { x: run.left, y: run.y - height / 2, width: run.right - run.left, height };
  return { kind: 'rail', id, owner, box, double };
}

function linkShape(id: string, owner: string | null, path: Point[]): LinkShape {
  const box = boxAround(path);
  const points = path.map(({ x, y }) => ({ x: x - box.x, y: y - box.y }));
  return { kind: 'link', id, owner, box, points, interlock: false, arrows: [], layer: 0 };
}

function arrowsOn(points: Point[]): LinkShape['arrows'] {
  const arrows: LinkShape['arrows'] = [];
  points.forEach((to, index) => {
    const from = points[index - 1];
    if (!from) return;
    if (to.y < from.y) arrows.push({ tip: { x: to.x, y: Math.round((from.y + to.y) / 2) - 4 }, heading: 'up' });
    else if (index === points.length - 1) {
      arrows.push({ tip: to, heading: to.y > from.y ? 'down' : to.x < from.x ? 'left' : 'right' });
    }
  });
  return arrows;
}

/** A Simultaneous branch has no bar, so the link that begins it stands for it. */
function idOfLinkOut(vertex: Vertex): string {
  return vertex.kind === 'branch' ? vertex.id : `out:${vertex.id}`;
}

class Drawing {
  readonly shapes: Shape[] = [];
  readonly #tracks: Tracks;
  /** The highest point at which a lane meets the line into a vertex. */
  readonly #firstEntryY = new Map<Vertex, number>();
  readonly #fedFromAbove = new Set<Vertex>();

  constructor(order: Vertex[], lanes: Lane[], tracks: Tracks) {
    this.#tracks = tracks;
    for (const lane of lanes) this.#lane(lane);
    for (const vertex of order) {
      this.#body(vertex);
      this.#waysIn(vertex);
      this.#waysOut(vertex);
    }
  }

  #drop(id: string, owner: string | null, x: number, top: number, bottom: number): void {
    if (bottom > top) {
      this.shapes.push(
        linkShape(id, owner, [
          { x, y: top },
          { x, y: bottom },
        ]),
      );
    }
  }

  /** Where a line from above ends. */
  #arrivalY(vertex: Vertex): number {
    return this.#tracks.railIn.get(vertex)?.y ?? vertex.top;
  }

  #exitY(edge: Edge): number {
    return this.#tracks.exits.get(edge)?.y ?? edge.from.bottom;
  }

  #body({ id, owner, step, guard, rank, x, top }: Vertex): void {
    if (step) {
      const { width, height, ...face } = step;
      this.shapes.push({ id, owner, box: { x: x - STEP_WIDTH / 2, y: top, width, height }, ...face });
    } else if (guard) {
      const bar = { x: x - BAR_LENGTH / 2, y: top - BAR_THICKNESS / 2, width: BAR_LENGTH, height: BAR_THICKNESS };
      const corner = { x: x + LABEL_OFFSET, y: top - Math.round(guard.height / 2) };
      this.shapes.push({ ...guardShape(id, guard, bar, corner), rank });
    }
  }

  #waysIn(vertex: Vertex): void {
    const { id, kind, owner, x, top } = vertex;
    const rail = this.#tracks.railIn.get(vertex);
    if (rail) this.shapes.push(railShape(`closing:${id}`, kind === 'join' ? owner : null, rail, kind === 'join'));
    const reached = this.#fedFromAbove.has(vertex) || vertex.ins.some((edge) => !edge.detour);
    const stemTop = rail?.y ?? (reached ? top : (this.#firstEntryY.get(vertex) ?? top));
    this.#drop(`above:${id}`, kind === 'join' ? owner : null, x, stemTop, top);
  }

  #waysOut(vertex: Vertex): void {
    const { id, kind, owner, selective, x, bottom } = vertex;
    const rail = this.#tracks.railOut.get(vertex);
    if (rail) {
      const double = kind === 'fork';
      this.shapes.push(railShape(selective ?? `opening:${id}`, double ? owner : selective, rail, double));
      this.#drop(`below:${id}`, double ? owner : selective, x, bottom, rail.y);
    }
    for (const { to, detour } of vertex.outs) {
      if (detour) continue;
      if (kind === 'step' || kind === 'fork') this.#drop(`in:${to.id}`, to.owner, to.x, rail?.y ?? bottom, to.top);
      else this.#drop(idOfLinkOut(vertex), owner, x, bottom, this.#arrivalY(to));
    }
  }

  /** A step's interlocks hang one below the other from one stem. */
  #departure(edge: Edge): Point {
    const { from, interlock } = edge;
    if (!interlock) return { x: from.x, y: from.bottom };
    const own = this.#exitY(edge);
    const y = from.interlocks.reduce((lowest, other) => {
      const otherY = this.#exitY(other);
      return otherY < own ? Math.max(lowest, otherY) : lowest;
    }, from.bottom);
    return { x: from.x + INTERLOCK_STEM, y };
  }

  /** The farthest source's link runs the whole lane, and the others end on it. */
  #lane(lane: Lane): void {
    const { x, to, edges } = lane;
    const entry = this.#tracks.entries.get(lane);
    if (entry) this.#firstEntryY.set(to, Math.min(entry.y, this.#firstEntryY.get(to) ?? entry.y));
    else this.#fedFromAbove.add(to);
    const end = { x, y: entry?.y ?? this.#arrivalY(to) };
    const distance = (edge: Edge) => Math.abs(this.#exitY(edge) - end.y);
    const farthest = edges.reduce((best, edge) => (distance(edge) > distance(best) ? edge : best));

    for (const edge of edges) {
      const { from, interlock } = edge;
      const start = this.#departure(edge);
      const y = this.#exitY(edge);
      const path = [start, { x: start.x, y }, { x, y }];
      if (edge === farthest) path.push(end);
      if (edge === farthest && entry) path.push({ x: to.x, y: end.y });
      const id = interlock ? `out:${interlock.id}` : idOfLinkOut(from);
      const link = linkShape(id, interlock?.id ?? from.owner, path);
      const layer = edge === farthest ? 1 : 2;
      this.shapes.push({ ...link, interlock: interlock !== null, arrows: arrowsOn(link.points), layer });
      if (interlock) this.#interlockBar(interlock.id, interlock.face, from.x, y);
    }
  }

  #interlockBar(id: string, face: GuardFace, x: number, y: number): void {
    const bar = {
      x: x + INTERLOCK_BAR - BAR_THICKNESS / 2,
      y: y - INTERLOCK_BAR_LENGTH / 2,
      width: BAR_THICKNESS,
      height: INTERLOCK_BAR_LENGTH,
    };
    const corner = { x: x + INTERLOCK_LABEL, y: y - face.height - 2 };
    this.shapes.push({ ...guardShape(id, face, bar, corner), interlock: true });
  }
}

export function draw(order: Vertex[], lanes: Lane[], tracks: Tracks): Shape[] {
  return new Drawing(order, lanes, tracks).shapes;
}
