/** Gives everything its y. Horizontal lines run between the rows, and those that would meet get a track each. */
import { INTERLOCK_STEM, type Lane } from './columns.ts';
import type { Edge, Vertex } from './graph.ts';
import type { Rows } from './rows.ts';

const TRACK_PITCH = 22;
const BODY_MARGIN = 11;
/** Below an interlock's line, for the lower half of its bar. */
const INTERLOCK_FOOT = 12;
const CLEARANCE = 8;
/** How far a double line reaches past its outermost branches. */
const OVERHANG = 20;

export interface Run {
  left: number;
  right: number;
  y: number;
}

export interface Tracks {
  /** Where the ways into a vertex meet, and where its ways out part. */
  railIn: Map<Vertex, Run>;
  railOut: Map<Vertex, Run>;
  /** From a detour's source to its lane, and from a lane to its target. */
  exits: Map<Edge, Run>;
  entries: Map<Lane, Run>;
}

interface Row {
  vertices: Vertex[];
  railsIn: Run[];
  entries: Run[];
  interlocks: Run[];
  labelHeight: number;
  railsOut: Run[];
  exits: Run[];
}

function parts({ kind, outs }: Vertex): boolean {
  return kind === 'fork' || outs.length > 1;
}

function runAcross(xs: number[], overhang = 0): Run {
  return {
    left: xs.reduce((a, b) => Math.min(a, b)) - overhang,
    right: xs.reduce((a, b) => Math.max(a, b)) + overhang,
    y: 0,
  };
}

/** Stacks runs from `top` down, the rightmost first, and returns the new top. */
function stack(runs: Run[], top: number, above = TRACK_PITCH / 2, below = TRACK_PITCH / 2): number {
  const leftmost: number[] = [];
  for (const run of runs.sort((a, b) => b.left - a.left)) {
    const free = leftmost.findIndex((left) => left > run.right + CLEARANCE);
    const track = free < 0 ? leftmost.length : free;
    leftmost[track] = run.left;
    run.y = top + track * (above + below) + above;
  }
  return top + leftmost.length * (above + below);
}

/** Steps hang from the top of their row. Anything else is a point on its line, in the middle of the row. */
function placeBodies(vertices: Vertex[], top: number): number {
  const height = vertices.reduce((most, { step, guard }) => Math.max(most, (step ?? guard)?.height ?? 0), 0);
  const margin = height > 0 ? BODY_MARGIN : 0;
  for (const vertex of vertices) {
    vertex.top = top + margin + (vertex.step ? 0 : Math.round(height / 2));
    vertex.bottom = vertex.top + (vertex.step?.height ?? 0);
  }
  return top + height + 2 * margin;
}

export function assignTracks({ order, count }: Rows, lanes: Lane[]): Tracks {
  const tracks: Tracks = { railIn: new Map(), railOut: new Map(), exits: new Map(), entries: new Map() };
  const rows = Array.from({ length: count }, (): Row => ({
    vertices: [],
    railsIn: [],
    entries: [],
    interlocks: [],
    labelHeight: 0,
    railsOut: [],
    exits: [],
  }));
  const add = <Key>(byKey: Map<Key, Run>, key: Key, channel: Run[] | undefined, run: Run) => {
    byKey.set(key, run);
    channel?.push(run);
  };

  for (const vertex of order) {
    const row = rows[vertex.row];
    row?.vertices.push(vertex);
    const arrivals = vertex.ins.filter(({ from, detour }) => !detour && !parts(from)).map(({ from }) => from.x);
    if (vertex.kind === 'join' || arrivals.some((x) => x !== vertex.x)) {
      const run = runAcross([vertex.x, ...arrivals], vertex.kind === 'join' ? OVERHANG : 0);
      add(tracks.railIn, vertex, row?.railsIn, run);
    }
    if (parts(vertex)) {
      const run = runAcross([vertex.x, ...vertex.outs.map((edge) => edge.to.x)], vertex.kind === 'fork' ? OVERHANG : 0);
      add(tracks.railOut, vertex, row?.railsOut, run);
    }
  }
  for (const lane of lanes) {
    if (lane.x !== lane.to.x) add(tracks.entries, lane, rows[lane.to.row]?.entries, runAcross([lane.x, lane.to.x]));
    for (const edge of lane.edges) {
      const row = rows[edge.from.row];
      if (row && edge.interlock) {
        row.labelHeight = Math.max(row.labelHeight, edge.interlock.face.height);
        add(tracks.exits, edge, row.interlocks, runAcross([edge.from.x + INTERLOCK_STEM, lane.x]));
      } else {
        add(tracks.exits, edge, row?.exits, runAcross([edge.from.x, lane.x]));
      }
    }
  }

  let y = 0;
  for (const row of rows) {
    y = stack(row.entries, stack(row.railsIn, y));
    y = placeBodies(row.vertices, y);
    y = stack(row.interlocks, y, row.labelHeight, INTERLOCK_FOOT);
    y = stack(row.exits, stack(row.railsOut, y));
  }
  return tracks;
}
