/** Places in a chart and its sub-charts. A path starts at the outermost chart, as in `['steps', 2, 'subChart', …]`. */
import { CHART_NAMES, type Chart, type ChartStep, type Document, type FieldPath } from '../documents/model.ts';
import type { ElementPath } from './layout/index.ts';

const CHART_FIELDS = [...CHART_NAMES, 'safeStateChart', 'chart', 'procedure'] as const;

/** A field of `spec` that holds a chart. */
export type ChartField = (typeof CHART_FIELDS)[number];

export function chartFieldsOf({ kind }: Document): readonly ChartField[] {
  if (kind === 'PhaseTemplate') return CHART_NAMES;
  if (kind === 'Unit') return ['safeStateChart'];
  if (kind === 'Recipe') return ['procedure'];
  return kind === 'Scenario' ? [] : ['chart'];
}

export function chartAt({ kind, spec }: Document, field: ChartField): Chart | undefined {
  if (field === 'safeStateChart') return kind === 'Unit' ? spec[field] : undefined;
  if (field === 'procedure') return kind === 'Recipe' ? spec[field] : undefined;
  if (field === 'chart') return 'chart' in spec ? spec[field] : undefined;
  return kind === 'PhaseTemplate' ? spec[field] : undefined;
}

/** The chart that a path from the document's root leads into. */
export function chartOf([root, field]: FieldPath): ChartField | undefined {
  return root === 'spec' ? CHART_FIELDS.find((name) => name === field) : undefined;
}

/** A chart or one of its sub-charts. */
export interface Level {
  chart: Chart;
  path: FieldPath;
  /** The steps that enclose it, outermost first. */
  trail: ChartStep[];
}

export function startsWith(path: FieldPath, start: FieldPath): boolean {
  return start.length <= path.length && start.every((key, index) => path[index] === key);
}

export function samePath(a: FieldPath, b: FieldPath): boolean {
  return a.length === b.length && startsWith(a, b);
}

/** The element that a path is in, at the path's own level: a branch rather than its divergence. */
export function elementOf([list, index, field, branch]: FieldPath): ElementPath | null {
  if (typeof index !== 'number') return null;
  if (list === 'divergences' && field === 'branches' && typeof branch === 'number') return [list, index, field, branch];
  return list === 'steps' || list === 'transitions' || list === 'divergences' ? [list, index] : null;
}

function descend(root: Chart, choose: (level: Level) => number): Level {
  let level: Level = { chart: root, path: [], trail: [] };
  for (;;) {
    const index = choose(level);
    const step = level.chart.steps[index];
    if (!step?.subChart) return level;
    level = { chart: step.subChart, path: [...level.path, 'steps', index, 'subChart'], trail: [...level.trail, step] };
  }
}

/** The sub-chart that these steps lead into, as far as they exist. */
export function levelNamed(root: Chart, names: readonly string[]): Level {
  return descend(root, ({ chart, trail }) => chart.steps.findIndex((step) => step.name === names[trail.length]));
}

/** The innermost chart that has an element on `path`, and that element. */
export function locate(root: Chart, path: FieldPath): { level: Level; element: ElementPath | null } {
  const level = descend(root, ({ path: { length } }) => {
    const [list, index, field, ...inner] = path.slice(length);
    return list === 'steps' && typeof index === 'number' && field === 'subChart' && elementOf(inner) ? index : -1;
  });
  return { level, element: elementOf(path.slice(level.path.length)) };
}
