import type { DocumentKind, ParameterSpec, Scalar } from '../documents/model.ts';
import type { Plan } from '../phase/plan.ts';

export type Level = 'Recipe' | 'Procedure' | 'UnitProcedure' | 'Operation' | 'Phase';

/** Where a parameter's value comes from. `element` is an index into `elements`, and names are as they were declared. */
export type Source = { value: Scalar } | { element: number; parameter: string } | { element: number; output: string };

/** Where phases run: one named unit, or one unit of a class, which is then the same throughout the batch. */
export interface Place {
  unitClass: string | null;
  /** Those that every phase of the place fits, the preferred one first. Never empty. */
  units: string[];
  /** The others of its class, if there are any. A transfer should not lead into one of them. */
  unfit?: string[];
}

export interface PlanPhase {
  /** Index into `places`; null in a scenario without a unit. */
  place: number | null;
  /** Indexes into `phases`: one for each unit of its place, in that order, or else the only one. */
  plans: number[];
  /** The names that it may give to `AWAIT_RESULT`; null where one of them is computed. */
  results: string[] | null;
}

export interface PlanElement {
  name: string;
  /** Step names from the recipe down, joined by `/`. The recipe's own is empty. */
  path: string;
  description: string;
  level: Level;
  /** Null for an inline sub-chart. */
  template: string | null;
  parent: number | null;
  /** The index after its last descendant. */
  end: number;
  /** Null for no budget, and for a phase, whose own plan has it, with the step's override applied. */
  budgetMs: number | null;
  parameters: ParameterSpec[];
  /** A parameter that is not here takes its default. */
  bindings: { parameter: string; source: Source }[];
  phase: PlanPhase | null;
}

/** A recipe with every template expanded and compiled: plain JSON, stored once by its hash and never admitted again. */
export interface BatchPlan {
  format: 1;
  /** The recipe first, then depth first in declared order, which is the order in which they start. */
  elements: PlanElement[];
  places: Place[];
  /** One for each template, unit and budget that occur together. */
  phases: Plan[];
  /** Every document that went into it, units too. */
  documents: { kind: DocumentKind; name: string }[];
}
