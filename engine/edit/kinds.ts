/** The kinds of document, in an author's words. */
import type { DocumentKind } from '../documents/model.ts';

export const KIND_WORDS: Record<DocumentKind, { one: string; many: string }> = {
  Recipe: { one: 'Recipe', many: 'Recipes' },
  ProcedureTemplate: { one: 'Procedure', many: 'Procedures' },
  UnitProcedureTemplate: { one: 'Unit procedure', many: 'Unit procedures' },
  OperationTemplate: { one: 'Operation', many: 'Operations' },
  PhaseTemplate: { one: 'Phase', many: 'Phases' },
  Unit: { one: 'Unit', many: 'Units' },
  Scenario: { one: 'Scenario', many: 'Scenarios' },
};

/** For the middle of a sentence. */
export function nounOf(kind: DocumentKind): string {
  return KIND_WORDS[kind].one.toLowerCase();
}
