import type { FieldPath } from './model.ts';

export const ERROR_CODES = [
  'yaml-syntax',
  'schema',
  'limit-exceeded',
  'initial-step-missing',
  'unknown-step',
  'duplicate-step',
  'unreachable-step',
  'invalid-step-name',
  'divergence-shape',
  'interlock-needs-condition',
  'interlock-priority',
  'interlock-above-phase',
  'step-needs-child',
  'subchart-on-operation',
  'action-above-phase',
  'divergence-on-recipe',
  'unknown-template',
  'parameter-mismatch',
  'phase-timeout-zero',
  'duplicate-name',
  'unknown-role',
  'qualifier-unsupported',
  'import-note',
  'st-syntax',
  'st-type',
  'undefined-variable',
  'unknown-function',
  'assigns-parameter',
  'effect-in-condition',
  'step-name-not-identifier',
  'step-active-in-action-chart',
  'step-active-unknown-step',
  'builtin-not-edge-safe',
  'invalid-connection',
  'invalid-node-id',
  'invalid-service',
] as const;

export const WARNING_CODES = [
  'step-timeout-missing',
  'restart-posture',
  'not-edge-armable',
  'interlock-blind',
  'no-safe-exit',
  'background-cut-short',
  'timeout-exceeds-budget',
  'order-differs-from-graph',
  'deprecated-field',
  'not-connectable',
  'text-lost',
] as const;

export type ProblemCode = (typeof ERROR_CODES)[number] | (typeof WARNING_CODES)[number];

/** UTF-16 offsets into a piece of text; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Replaces a span of the ST that the problem is in. */
export interface TextFix {
  title: string;
  span: Span;
  text: string;
}

/** A problem by its place in the document's data, which is all that a check, or the editor, needs to know. */
export interface Finding {
  code: ProblemCode;
  message: string;
  /** What to do about it, in words. */
  hint?: string;
  path: FieldPath;
  /** For a problem in ST: where, in the text of the field at `path`. */
  span?: Span;
  fix?: TextFix;
}

/** A finding with its place in a file. Lines and columns count from 1. */
export interface Problem extends Finding {
  severity: 'error' | 'warning';
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** The document's `metadata.name`, where it has one. */
  document: string | null;
}
