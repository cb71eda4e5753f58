/** A chart as geometry, in CSS pixels. The main line is at x = 0, and y grows downward from 0. */

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** From a chart to one of its elements. */
export type ElementPath =
  | readonly ['steps' | 'transitions' | 'divergences', number]
  | readonly ['divergences', number, 'branches', number];

/** Everything in a shape but `box` is relative to the corner of `box`, so a shape that only moved is otherwise equal. */
interface Placed {
  /** Made of names, so it survives edits elsewhere. The shape that stands for an element has that element's id. */
  id: string;
  /** The element that it is a part of. Null for a line that several share. */
  owner: string | null;
  box: Box;
}

export type BadgeKind =
  | 'background'
  | 'timeout'
  | 'hold-after'
  | 'gap-verdict'
  | 'continuous'
  | 'pause-point'
  | 'countersign'
  | 'import-notes'
  | 'sub-chart';

export interface Badge {
  kind: BadgeKind;
  text: string;
  /** The same as a phrase, for a tooltip and a screen reader. */
  meaning: string;
  box: Box;
}

/** The element that a step above the phase stands for. */
export interface ChildCard {
  /** From 1, its place in the order that runs. */
  order: number;
  /** Such as "Unit procedure". */
  level: string;
  template: string | null;
  inline: boolean;
  /** The unit or class that the step itself names. */
  place: string | null;
  bindings: string[];
  box: Box;
}

export interface StepShape extends Placed {
  kind: 'step';
  name: string;
  /** The description, or else the name. */
  title: string;
  titleRows: number;
  initial: boolean;
  /** Something leads to or from this name, but the chart has no such step. */
  missing: boolean;
  /** The earlier of its timeout and its hold-after. */
  boundSeconds: number | null;
  body: Box;
  badges: Badge[];
  action: { text: string; rows: number; box: Box } | null;
  child: ChildCard | null;
}

/** A transition's bar and condition: also those of a Selective branch, and the one above a Simultaneous bar. */
export interface GuardShape extends Placed {
  kind: 'guard';
  interlock: boolean;
  /** From 1, the order in which it is tried, where its step has several ordinary ways out. */
  rank: number | null;
  /** On one line; empty when there is none. */
  condition: string;
  /** Above the condition: the description, or that it is an interlock. */
  caption: string | null;
  /** The condition, wrapped and cut to fit `label`. */
  rows: string[];
  bar: Box;
  label: Box;
}

/** The horizontal line of a divergence or convergence: double when Simultaneous. */
export interface RailShape extends Placed {
  kind: 'rail';
  double: boolean;
}

/** Links never share a stretch. One that joins another ends on it. */
export interface LinkShape extends Placed {
  kind: 'link';
  /** In the direction of the flow. */
  points: Point[];
  interlock: boolean;
  /** At the end, and on each stretch that goes up. */
  arrows: { tip: Point; heading: 'up' | 'down' | 'left' | 'right' }[];
  /** A link is painted after those that it ends on, so that the gap it leaves in lines it crosses spares them. */
  layer: 0 | 1 | 2;
}

export type Shape = StepShape | GuardShape | RailShape | LinkShape;

export interface ChartElement {
  path: ElementPath;
  /** What it is, for a screen reader or a heading. */
  label: string;
}

export interface ChartLayout {
  shapes: Shape[];
  /** By id. */
  elements: ReadonlyMap<string, ChartElement>;
  bounds: Box;
}

export function boxAround(boxes: Iterable<Point & Partial<Box>>): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width = 0, height = 0 } of boxes) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  if (left > right) return { x: 0, y: 0, width: 0, height: 0 };
  return { x: left, y: top, width: right - left, height: bottom - top };
}
