/** Every element that a document expands to, in the order in which they start. A draft's mistakes do not stop it. */
import {
  childNamedBy,
  inlineLevel,
  isComposite,
  isTemplate,
  KINDS_BELOW,
  mayName,
  rootChartOf,
  type ChartLevel,
} from '../../documents/levels.ts';
import type { Chart, ChartStep, Document, TemplateKind } from '../../documents/model.ts';
import { LIMITS, TIMING } from '../../limits.ts';
import { placeOf } from '../layout/child-face.ts';
import type { Desk } from './bindings.ts';

export interface OrderedElement {
  /** Such as `2.1.3`. */
  number: string;
  depth: number;
  step: ChartStep;
  description: string | undefined;
  kind: TemplateKind;
  /** Null where it is inline, or names nothing. */
  template: { name: string; stored: boolean } | null;
  /** The nearest unit or class that a step names. Null for the unit that the whole is given. */
  place: string | null;
  budgetSeconds: number | null;
}

/** In seconds: what a template has unless its step overrides it. */
export function budgetOf(template: Document | undefined): number | null {
  if (!template || !isTemplate(template)) return null;
  return template.spec.timeoutSeconds || (template.kind === 'PhaseTemplate' ? TIMING.defaultBudgetMs / 1_000 : null);
}

/** It ends one past the limit for a batch. */
export function runOrder({ document, known }: Desk): OrderedElement[] {
  const templates = new Map(known.filter(isTemplate).map((each) => [`${each.kind}/${each.metadata.name}`, each]));
  const elements: OrderedElement[] = [];
  const walk = ({ steps }: Chart, level: ChartLevel, parent?: OrderedElement): void => {
    for (const [index, step] of steps.entries()) {
      if (elements.length > LIMITS.elementsPerBatch) return;
      const child = childNamedBy(step, level);
      const template = child && mayName(level, child.kind) ? templates.get(`${child.kind}/${child.name}`) : undefined;
      const element: OrderedElement = {
        number: parent ? `${parent.number}.${index + 1}` : String(index + 1),
        depth: parent ? parent.depth + 1 : 0,
        step,
        description: step.description || template?.spec.description,
        kind: child?.kind ?? KINDS_BELOW[level][0],
        template: child && { name: child.name, stored: template !== undefined },
        place: placeOf(step) ?? parent?.place ?? null,
        budgetSeconds: step.timeoutSeconds || budgetOf(template),
      };
      elements.push(element);
      const inline = inlineLevel(level);
      if (template && isComposite(template)) walk(rootChartOf(template).chart, template.kind, element);
      else if (step.subChart && inline) walk(step.subChart, inline, element);
    }
  };
  walk(rootChartOf(document).chart, document.kind);
  return elements;
}
