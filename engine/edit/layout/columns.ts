/**
 * Gives every vertex its x. The graph is cut into strands, each one straight vertical line, and these are packed from
 * the left against the outline of what is already there, so nothing can overlap. Inner strands are packed before the
 * outer ones that enclose them, so a well-nested chart has no crossing.
 */
import { STEP_WIDTH } from './faces.ts';
import type { Edge, Vertex } from './graph.ts';
import { goesBack, type Rows } from './rows.ts';

export const BAR_LENGTH = 28;
/** From a line to the label of a transition on it. */
export const LABEL_OFFSET = 20;
/** From a step's line to where its interlocks leave it, cross their bar, and have their label. */
export const INTERLOCK_STEM = 60;
export const INTERLOCK_BAR = 84;
export const INTERLOCK_LABEL = 92;
const GAP = 32;
const LEFT_LANE = STEP_WIDTH / 2 + 28;

/** A vertical line that detours to one vertex share. At the vertex's own x it runs straight into its top. */
export interface Lane {
  x: number;
  to: Vertex;
  edges: Edge[];
}

/** A row has four slots, from the top: ways in, the vertex itself, its interlocks, ways out. */
const SLOTS = 4;
const slotIn = (vertex: Vertex) => vertex.row * SLOTS;
const slotBody = (vertex: Vertex) => vertex.row * SLOTS + 1;
const slotInterlocks = (vertex: Vertex) => vertex.row * SLOTS + 2;
const slotOut = (vertex: Vertex) => vertex.row * SLOTS + 3;
const slotLeaving = (edge: Edge) => (edge.interlock ? slotInterlocks(edge.from) : slotOut(edge.from));
const isPlaced = (vertex: Vertex) => !Number.isNaN(vertex.x);

function reachLeft(vertex: Vertex): number {
  if (vertex.step) return STEP_WIDTH / 2;
  return vertex.guard ? BAR_LENGTH / 2 : 0;
}

function reachRight({ step, guard }: Vertex): number {
  if (step) return step.width - STEP_WIDTH / 2;
  return guard ? LABEL_OFFSET + guard.width : 0;
}

type Task = { branchOff: Edge } | { loopsInto: Vertex };

class Packer {
  readonly lanes: Lane[] = [];
  /** For each slot, the right edge of what is in it. */
  readonly #outline: Float64Array;
  /** For each slot, the x of its leftmost line. */
  readonly #leftmost: Float64Array;
  readonly #laned = new Set<Edge>();

  constructor(rowCount: number) {
    this.#outline = new Float64Array(rowCount * SLOTS).fill(-GAP - LEFT_LANE);
    this.#leftmost = new Float64Array(rowCount * SLOTS).fill(Infinity);
  }

  /** Packs the strand that starts at `root`, and all that branch off it, the lowest first. */
  packFrom(root: Vertex): void {
    const feeders = root.ins.filter((edge) => edge.interlock && isPlaced(edge.from) && !goesBack(edge));
    const tasks: Task[] = [];
    this.#packStrand(
      root,
      feeders.reduce((slot, edge) => Math.min(slot, slotLeaving(edge)), slotIn(root)),
      tasks,
    );
    this.#addLane(root.x, root, feeders);
    for (let task = tasks.pop(); task; task = tasks.pop()) {
      if ('branchOff' in task) this.#packStrand(task.branchOff.to, slotOut(task.branchOff.from), tasks);
      else this.packLane(task.loopsInto, (edge) => !edge.interlock && goesBack(edge) && isPlaced(edge.from));
    }
  }

  /** One lane for the chosen detours into `to` that have none yet: on the left if it is free, else right of all. */
  packLane(to: Vertex, chosen: (edge: Edge) => boolean): void {
    const edges = to.ins.filter((edge) => edge.detour && !this.#laned.has(edge) && chosen(edge));
    if (edges.length === 0) return;
    const first = edges.reduce((slot, edge) => Math.min(slot, slotLeaving(edge)), slotIn(to));
    const last = edges.reduce((slot, edge) => Math.max(slot, slotLeaving(edge)), slotIn(to));
    const x = this.#freeOnTheLeft(to, edges)
      ? this.#leftmost.subarray(first, last + 1).reduce((left, line) => Math.min(left, line - GAP), -LEFT_LANE)
      : this.#clearOf(first, last);
    this.#occupy(x, first, last);
    this.#addLane(x, to, edges);
  }

  /** Loops back to the main line, with nothing but each other to their left. */
  #freeOnTheLeft(to: Vertex, edges: Edge[]): boolean {
    const own = new Set(edges.map(({ from }) => from.x));
    const isFree = (edge: Edge) =>
      !edge.interlock && goesBack(edge) && own.has(this.#leftmost[slotLeaving(edge)] ?? NaN);
    return to.x === 0 && edges.every(isFree);
  }

  #occupy(x: number, first: number, last: number): void {
    for (let slot = first; slot <= last; slot++) {
      this.#outline[slot] = Math.max(x, this.#outline[slot] ?? x);
      this.#leftmost[slot] = Math.min(x, this.#leftmost[slot] ?? x);
    }
  }

  #addLane(x: number, to: Vertex, edges: Edge[]): void {
    if (edges.length > 0) this.lanes.push({ x, to, edges });
    for (const edge of edges) this.#laned.add(edge);
  }

  #clearOf(first: number, last: number): number {
    let right = -Infinity;
    for (let slot = first; slot <= last; slot++) right = Math.max(right, this.#outline[slot] ?? right);
    return right + GAP;
  }

  #packStrand(head: Vertex, first: number, tasks: Task[]): void {
    const strand = [head];
    let end = head;
    let onward = head.outs[0];
    while (onward && !onward.detour && !isPlaced(onward.to)) {
      end = onward.to;
      strand.push(end);
      onward = end.outs[0];
    }
    const last = onward && !onward.detour ? slotIn(onward.to) : slotOut(end);
    // A strand that loops back into itself does so on its left, where it has nothing.
    const loop = onward?.detour && strand.includes(onward.to) ? onward : null;

    let x = Math.max(0, this.#clearOf(first, last));
    for (const vertex of strand) x = Math.max(x, this.#clearOf(slotBody(vertex), slotBody(vertex)) + reachLeft(vertex));
    if (loop) {
      x = Math.max(x, this.#clearOf(slotIn(loop.to), last) + LEFT_LANE);
      this.#occupy(x - LEFT_LANE, slotIn(loop.to), last);
      this.#addLane(x - LEFT_LANE, loop.to, [loop]);
    }

    this.#occupy(x, first, last);
    for (const vertex of strand) {
      vertex.x = x;
      this.#outline[slotBody(vertex)] = x + reachRight(vertex);
      this.#outline[slotInterlocks(vertex)] = vertex.interlocks.reduce(
        (right, { interlock }) => Math.max(right, x + INTERLOCK_LABEL + (interlock?.face.width ?? 0)),
        x,
      );
      if (vertex.ins.some((edge) => edge.detour)) tasks.push({ loopsInto: vertex });
      for (const branchOff of vertex.outs.slice(1).reverse()) tasks.push({ branchOff });
    }
  }
}

export function assignColumns({ order, count }: Rows): Lane[] {
  const packer = new Packer(count);
  for (const vertex of order) {
    if (!isPlaced(vertex)) packer.packFrom(vertex);
  }
  const targets = order.filter((vertex) => vertex.ins.some((edge) => edge.detour));
  for (const interlocks of [false, true]) {
    for (const back of [true, false]) {
      for (const to of back ? targets.toReversed() : targets) {
        packer.packLane(to, (edge) => (edge.interlock !== null) === interlocks && goesBack(edge) === back);
      }
    }
  }
  return packer.lanes;
}
