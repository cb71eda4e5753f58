import type { DocumentKind } from '../../../engine/documents/model.ts';
import type { DocumentSummary } from '../../../server/protocol/index.ts';

/** In the order of the library. */
export const KINDS: readonly { kind: DocumentKind; one: string; many: string }[] = [
  { kind: 'PhaseTemplate', one: 'Phase', many: 'Phases' },
  { kind: 'Unit', one: 'Unit', many: 'Units' },
  { kind: 'Scenario', one: 'Scenario', many: 'Scenarios' },
];

/** Below `/edit` it is the document's page, and below `/documents` its resource. */
export function documentPath({ kind, name }: Pick<DocumentSummary, 'name'> & { kind: string }): string {
  return `/${encodeURIComponent(kind)}/${encodeURIComponent(name)}`;
}
