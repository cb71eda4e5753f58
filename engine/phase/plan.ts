import type { ChartSet, PlanChart, PlanCondition } from '../chart/plan.ts';
import type { ChartName, OutputSpec, ParameterSpec, ScalarType } from '../documents/model.ts';

/** What a tag path, as ST writes it, stands for. */
export interface TagBinding {
  path: string;
  /** `unit/module.TAG`, the same for every path that means this tag. */
  address: string;
  type: ScalarType;
  writable: boolean;
  momentary: boolean;
  unit?: string;
}

export interface Equipment {
  /** The phase's own unit first, then those that its roles reach into. All are acquired together. */
  units: string[];
  /** Absent where they are simulated. All of them are reached in the same way. */
  real?: 'direct' | 'edge';
  /** Other units whose services its ST names. They are not acquired. */
  serviceUnits?: string[];
  /** Every path that the phase's roles allow: `role.TAG` for each tag, and `role` where there is a default. */
  tags: TagBinding[];
  /** The unit's `safeStateChart`, which has its own variables and may name modules as well as roles. */
  safeState: (ChartSet & { chart: PlanChart; tags: TagBinding[] }) | null;
}

/** A phase compiled for one unit: plain JSON, stored once by its hash and never admitted again. */
export interface Plan extends ChartSet {
  format: 1;
  template: string;
  budgetMs: number;
  /** Parameters take the first variable slots, in this order, and outputs the next. */
  parameters: ParameterSpec[];
  outputs: OutputSpec[];
  holdWhen: { condition: PlanCondition; reason: string }[];
  charts: { actionChart: PlanChart } & Partial<Record<ChartName, PlanChart>>;
  /** The tag paths that its ST names. */
  tagPaths: string[];
  /** Why the holding chart cannot run on the unit alone, as in `it calls WAIT`. Absent where it can. */
  notEdgeArmable?: string[];
  /** Null in a scenario without a unit, where a path is its own address. */
  equipment: Equipment | null;
}
