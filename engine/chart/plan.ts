/** Charts compiled for running. Plans are stored and outlive releases: fields may be added, never changed. */
import type { GapVerdict } from '../documents/model.ts';
import type { Program } from '../st/index.ts';

export interface PlanCondition {
  routine: number;
  text: string;
}

/** A way out of a step: a transition, a Selective branch, or the transition above a Simultaneous bar. */
export interface PlanGuard {
  /** Null when the condition is empty, which is true. */
  condition: PlanCondition | null;
  interlock: boolean;
  target: { step: number } | { fork: number };
}

/** A Simultaneous divergence. */
export interface PlanFork {
  name: string;
  from: number;
  /** The first step of each branch. An empty branch starts at `convergeAt`. */
  branches: number[];
  convergeAt: number;
}

export type BranchRef = [fork: number, branch: number];

export interface PlanStep {
  name: string;
  /** The description, or else the name. */
  label: string;
  /** The step whose sub-chart this one is in. */
  parent: number | null;
  /** The action's routine; null when it is empty. */
  action: number | null;
  /** The initial step of its sub-chart. */
  subChart: number | null;
  /** In the order in which they are tried. */
  guards: PlanGuard[];
  /** The Simultaneous branches that it is in, outermost first, within its own chart or sub-chart. */
  branches: BranchRef[];
  /** Every path to it from its chart's or sub-chart's initial step takes an interlock. */
  onlyByInterlock: boolean;
  waitForAction: boolean;
  /** Null is unbounded. */
  timeoutMs: number | null;
  holdAfterMs: number | null;
  onControlGap: GapVerdict;
  continuous: boolean;
  /** As declared, or true throughout a phase that neither writes nor calls a service. */
  pausePoint: boolean;
  verifyPrompts: boolean;
}

/** Charts that share one program. A step's or a fork's id is its index here. */
export interface ChartSet {
  program: Program;
  steps: PlanStep[];
  forks: PlanFork[];
}

/** One chart of a set. Its steps, sub-charts included, are the ids from `first` up to but not including `end`. */
export interface PlanChart {
  initial: number;
  first: number;
  end: number;
}
