/** What runs tell the arbiter, and what it tells them. */

/** Any one of these sets of units would do. */
export type Need = string[][];

export interface Option {
  /** The unit that the phase would run on. */
  unit: string;
  /** All that it would have to acquire, together. */
  take: string[];
  /** What the run would still need after that. */
  ahead: Need[];
}

export interface Claim {
  id: string;
  held: string[];
  /** All that it may still need before it ends. */
  ahead: Need[];
  /** Its place in the queue, which it keeps while it is held or paused. */
  ticket: number | null;
  /** What it asks for now, the preferred one first. Empty while it asks for nothing. */
  options: Option[];
}

/** An input for the run: it has its units, or a place in the queue. */
export type Ruling = { kind: 'granted'; unit: string } | { kind: 'queued'; ticket: number };

export interface Obstacle {
  unit: string;
  /** `held` by that run; `promised` to it, as it is ahead in the queue; or taking it could `deadlock` with that run. */
  why: 'held' | 'promised' | 'deadlock';
  by: string;
}

export interface Arbitration {
  /** By claim id. Apply them all, and then arbitrate again, until there are none. */
  rulings: Map<string, Ruling>;
  /** Those that must wait, in the order of the queue. */
  waits: Map<string, Obstacle[]>;
}
