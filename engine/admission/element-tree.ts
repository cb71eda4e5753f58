/** A document above the phase as the tree of elements that it stands for. Levels only descend, so it has no cycle. */
import {
  type ChartLevel,
  childNamedBy,
  inlineLevel,
  mayName,
  rootChartOf,
  type Template,
} from '../documents/levels.ts';
import type { Chart, ChartStep, Composite, FieldPath, PhaseTemplate } from '../documents/model.ts';
import type { Catalogue } from './catalogue.ts';

/** A chart whose steps are elements. */
export interface Branch {
  chart: Chart;
  level: ChartLevel;
  /** Null for an inline sub-chart. */
  template: Composite | null;
}

export type Child = Branch | { level: 'PhaseTemplate'; template: PhaseTemplate };

/** A step of a document's own, in its root chart or an inline one. */
export interface OwnStep {
  spec: ChartStep;
  path: FieldPath;
  level: ChartLevel;
  /** Its name, after those of the steps whose sub-charts it is in. */
  names: readonly string[];
  /** The index of each of those in its chart. */
  position: readonly number[];
}

export function branchOf(document: Composite): Branch {
  return { chart: rootChartOf(document).chart, level: document.kind, template: document };
}

/** Undefined where the step names no template that it may, or one that cannot be relied on. */
export function templateOf(step: ChartStep, level: ChartLevel, catalogue: Catalogue): Template | undefined {
  const named = childNamedBy(step, level);
  return (named && mayName(level, named.kind) && catalogue.of(named.kind).get(named.name)) || undefined;
}

export function childAt(step: ChartStep, level: ChartLevel, catalogue: Catalogue): Child | undefined {
  if (step.subChart) {
    const inline = inlineLevel(level);
    return inline ? { chart: step.subChart, level: inline, template: null } : undefined;
  }
  const template = templateOf(step, level, catalogue);
  return template && (template.kind === 'PhaseTemplate' ? { level: template.kind, template } : branchOf(template));
}

/** In the order in which they start. */
export function ownSteps(document: Composite): OwnStep[] {
  const stepsIn = (chart: Chart, path: FieldPath, level: ChartLevel, parent?: OwnStep): OwnStep[] =>
    chart.steps.flatMap((spec, index) => {
      const [names, position] = [
        [...(parent?.names ?? []), spec.name],
        [...(parent?.position ?? []), index],
      ];
      const step = { spec, path: [...path, 'steps', index], level, names, position };
      const inline = inlineLevel(level);
      return spec.subChart && inline
        ? [step, ...stepsIn(spec.subChart, [...step.path, 'subChart'], inline, step)]
        : [step];
    });
  const { chart, path } = rootChartOf(document);
  return stepsIn(chart, path, document.kind);
}

/** Counts the elements below a chart without expanding it: each chart is visited once, however often it is used. */
export function elementCounter(catalogue: Catalogue): (child: Child | undefined) => number {
  const counts = new Map<Chart, number>();
  const count = (child: Child | undefined): number => {
    if (!child || child.level === 'PhaseTemplate') return 1;
    const { chart, level } = child;
    const total =
      counts.get(chart) ?? chart.steps.reduce((sum, step) => sum + count(childAt(step, level, catalogue)), 1);
    counts.set(chart, total);
    return total;
  };
  return count;
}
