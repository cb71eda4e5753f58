/** The levels above the phase: which one a chart is at, and what its steps may stand for. */
import {
  type Chart,
  type ChartStep,
  type Composite,
  type Document,
  type DocumentKind,
  type FieldPath,
  type PhaseTemplate,
  type Recipe,
  TEMPLATE_KINDS,
  type TemplateKind,
} from './model.ts';

export type Template = PhaseTemplate | Exclude<Composite, Recipe>;

/** The kind of document that a chart belongs to, or would belong to if it were not inline. */
export type ChartLevel = Composite['kind'];

export interface ChildName {
  kind: TemplateKind;
  name: string;
}

/** The next level down comes first. */
export const KINDS_BELOW = {
  Recipe: ['UnitProcedureTemplate', 'OperationTemplate', 'PhaseTemplate', 'ProcedureTemplate'],
  ProcedureTemplate: ['UnitProcedureTemplate', 'OperationTemplate', 'PhaseTemplate'],
  UnitProcedureTemplate: ['OperationTemplate', 'PhaseTemplate'],
  OperationTemplate: ['PhaseTemplate'],
} as const satisfies Record<ChartLevel, readonly TemplateKind[]>;

/** What a scenario's `phase` and `recipe` may name. Of two with one name, it is the higher. */
export const SUBJECT_KINDS = {
  phase: ['PhaseTemplate'],
  recipe: ['Recipe', 'ProcedureTemplate', 'UnitProcedureTemplate', 'OperationTemplate'],
} as const;

export function isComposite(document: Document): document is Composite {
  return Object.hasOwn(KINDS_BELOW, document.kind);
}

export function isTemplate(document: Document): document is Template {
  return TEMPLATE_KINDS.some((kind) => kind === document.kind);
}

export function rootChartOf(document: Composite): { chart: Chart; path: FieldPath } {
  return document.kind === 'Recipe'
    ? { chart: document.spec.procedure, path: ['spec', 'procedure'] }
    : { chart: document.spec.chart, path: ['spec', 'chart'] };
}

/** The level of an inline sub-chart in a chart at `level`. Null in an operation, whose steps are phases already. */
export function inlineLevel(level: ChartLevel): ChartLevel | null {
  const [below] = KINDS_BELOW[level];
  return below === 'PhaseTemplate' ? null : below;
}

/** The template that a step names, whether or not there is one, and whether or not its level allows it. */
export function childNamedBy({ templateRef, phaseTemplateRef }: ChartStep, level: ChartLevel): ChildName | null {
  if (typeof templateRef === 'string') return { kind: KINDS_BELOW[level][0], name: templateRef };
  return templateRef ?? (phaseTemplateRef === undefined ? null : { kind: 'PhaseTemplate', name: phaseTemplateRef });
}

export function mayName(level: ChartLevel, kind: DocumentKind): boolean {
  return KINDS_BELOW[level].some((below) => below === kind);
}

/** The level of the chart at `path`, or of the chart that has the step at `path`. */
function levelAt(document: Composite, path: FieldPath): ChartLevel {
  return path.reduce<ChartLevel>(
    (level, part) => (part === 'subChart' ? (inlineLevel(level) ?? level) : level),
    document.kind,
  );
}

/** The step at `path`, after those whose sub-charts it is in. */
export function stepsAlong(document: Composite, path: FieldPath): ChartStep[] {
  let chart: Chart | undefined = rootChartOf(document).chart;
  return path.flatMap((part) => {
    if (typeof part !== 'number') return [];
    const step: ChartStep | undefined = chart?.steps[part];
    chart = step?.subChart;
    return step ?? [];
  });
}

export function childOf(document: Composite, stepPath: FieldPath): ChildName | null {
  const step = stepsAlong(document, stepPath)[stepPath.filter((part) => part === 'subChart').length];
  return step ? childNamedBy(step, levelAt(document, stepPath)) : null;
}

export function childKinds(document: Composite, chartPath: FieldPath): TemplateKind[] {
  return [...KINDS_BELOW[levelAt(document, chartPath)]];
}

export function allowsSubChart(document: Composite, chartPath: FieldPath): boolean {
  return inlineLevel(levelAt(document, chartPath)) !== null;
}
