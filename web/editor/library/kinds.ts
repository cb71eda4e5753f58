import type { DocumentKind } from '../../../engine/documents/model.ts';
import { KIND_WORDS } from '../../../engine/edit/kinds.ts';

export interface DocumentKey {
  kind: DocumentKind;
  name: string;
}

/** In the order of the library. */
export const KINDS: readonly DocumentKind[] = [
  'Recipe',
  'ProcedureTemplate',
  'UnitProcedureTemplate',
  'OperationTemplate',
  'PhaseTemplate',
  'Unit',
  'Scenario',
];

export function kindOf(kind: DocumentKind): { one: string; many: string } {
  return KIND_WORDS[kind];
}

export function kindNamed(written: string | null): DocumentKind | undefined {
  return KINDS.find((kind) => kind.toLowerCase() === written?.toLowerCase());
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Below `/edit` it is the document's page, and below `/documents` its resource. */
export function documentPath({ kind, name }: DocumentKey): string {
  return `/${kind}/${encodeURIComponent(name)}`;
}
