/** The document that a scenario tests, and those that it is made of. */
import {
  childNamedBy,
  inlineLevel,
  isComposite,
  rootChartOf,
  SUBJECT_KINDS,
  type ChartLevel,
} from '../documents/levels.ts';
import type { Chart, Composite, Document, PhaseTemplate, ScenarioSpec, Unit } from '../documents/model.ts';

export type Subject = PhaseTemplate | Composite;

type Naming = Pick<ScenarioSpec, 'phase' | 'recipe'>;

export function isSubject(document: Document): document is Subject {
  return document.kind === 'PhaseTemplate' || isComposite(document);
}

export function unitsAmong(documents: readonly Document[]): Unit[] {
  return documents.filter((each) => each.kind === 'Unit');
}

export function namingOf({ kind, metadata: { name } }: Subject): Naming {
  return kind === 'PhaseTemplate' ? { phase: name } : { recipe: name };
}

export function subjectOf({ phase, recipe }: Naming, documents: readonly Document[]): Subject | undefined {
  const named = documents.filter(isSubject).filter(({ metadata }) => metadata.name === (recipe ?? phase));
  const kinds = SUBJECT_KINDS[recipe === undefined ? 'phase' : 'recipe'];
  return kinds.flatMap((kind) => named.find((each) => each.kind === kind) ?? [])[0];
}

/** The subject, and every template below it that is among `documents`, each once. */
export function partsOf(subject: Subject, documents: readonly Document[]): Subject[] {
  const known = new Map(documents.filter(isSubject).map((each) => [`${each.kind}/${each.metadata.name}`, each]));
  const parts = new Set([subject]);
  const addChildren = (chart: Chart, level: ChartLevel): void => {
    for (const step of chart.steps) {
      const child = childNamedBy(step, level);
      const template = child && known.get(`${child.kind}/${child.name}`);
      if (template) parts.add(template);
      if (step.subChart) addChildren(step.subChart, inlineLevel(level) ?? level);
    }
  };
  // A set's iterator also visits what is added on the way.
  for (const part of parts) if (part.kind !== 'PhaseTemplate') addChildren(rootChartOf(part).chart, part.kind);
  return [...parts];
}
