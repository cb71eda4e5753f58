/** The checks of admission on a document's data alone, for an editor that has not written its text yet. */
import type { Document } from '../documents/model.ts';
import { type Finding, type Problem, WARNING_CODES } from '../documents/problem.ts';
import { StMemory } from '../st/index.ts';
import { Catalogue } from './catalogue.ts';
import { checkComposite } from './check-composite.ts';
import { checkPhase } from './check-phase.ts';
import { checkScenario } from './check-scenario.ts';
import { checkUnit } from './check-unit.ts';
import { Review } from './review.ts';

export type Remark = Finding & Pick<Problem, 'severity'>;

/** One document is edited at a time. What is remembered of it changes no result, only how long it takes. */
export const EDITING_MEMORY = new StMemory();

const WARNINGS: ReadonlySet<string> = new Set(WARNING_CODES);

export function severityOf({ code }: Finding): Problem['severity'] {
  return WARNINGS.has(code) ? 'warning' : 'error';
}

export function runChecks(document: Document, review: Review): Finding[] {
  if (document.kind === 'PhaseTemplate') checkPhase(document.spec, review);
  else if (document.kind === 'Unit') checkUnit(document, review);
  else if (document.kind === 'Scenario') checkScenario(document.spec, review);
  else checkComposite(document, review);
  return review.findings;
}

export function checkDocument(document: Document, known: readonly Document[]): Remark[] {
  const review = Review.ofData(document, new Catalogue([...known, document]), EDITING_MEMORY);
  return runChecks(document, review).map((finding) => ({ ...finding, severity: severityOf(finding) }));
}
