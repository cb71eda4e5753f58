/** Admission of a version together with the templates under it. Runs in a worker. */
import { ownSteps } from '../../engine/admission/element-tree.ts';
import { admit } from '../../engine/admission/index.ts';
import { childNamedBy, isComposite } from '../../engine/documents/levels.ts';
import type { Document } from '../../engine/documents/model.ts';
import { fromJson, type DocumentRow } from '../store/schema.ts';
import { keyOf, nameVersion, type DocumentKey } from './status.ts';

function childrenOf(document: Document): DocumentKey[] {
  return isComposite(document) ? ownSteps(document).flatMap(({ spec, level }) => childNamedBy(spec, level) ?? []) : [];
}

/** `eligible` has, of each template and unit, the version that an approval may rest on. Only a recipe has any `under` it. */
export function examineForApproval({ subject, eligible }: { subject: DocumentRow; eligible: DocumentRow[] }): {
  under: DocumentKey[];
  bars: string[];
} {
  const shelf = new Map(eligible.map((row) => [keyOf(row), row]));
  const pins = subject.kind === 'Recipe';
  const missing = new Set<string>();
  const reached = new Set([subject]);
  const composites: DocumentRow[] = [];
  // A set's iteration takes in what is added meanwhile.
  for (const row of reached) {
    const document = fromJson<Document>(row.document);
    if (isComposite(document)) composites.push(row);
    for (const child of pins ? childrenOf(document) : []) {
      const found = shelf.get(keyOf(child));
      if (found) reached.add(found);
      else missing.add(`Every version of ${child.kind} ${child.name} is rejected or retired.`);
    }
  }
  // Documents are admitted one at a time, so a template may no longer fit the parent that was saved before it.
  const files = composites.map((row) => ({ file: nameVersion(row), text: row.text }));
  const known = files.length > 0 ? eligible.map(({ document }) => fromJson<Document>(document)) : [];
  const barring = admit(files, known).problems.filter(
    ({ code, severity }) => code === 'order-differs-from-graph' || (pins && severity === 'error' && missing.size === 0),
  );
  return {
    under: [...reached].slice(1).map(({ kind, name }) => ({ kind, name })),
    bars: [
      ...missing,
      ...barring.map(({ file, line, message, code }) => `In ${file}, line ${line}: ${message} (${code}).`),
    ],
  };
}
