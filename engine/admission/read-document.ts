/** Finds out what kind of document a source tree is, and reads it as one. */
import { type Fitted, fit, type Misfit } from '../documents/fit.ts';
import type { LoadedDocument } from '../documents/load.ts';
import { API_VERSION, type Document, type DocumentKind, TEMPLATE_KINDS } from '../documents/model.ts';
import { nearest } from '../documents/nearest.ts';
import { SCHEMAS } from '../documents/schemas.ts';
import { entryOf, type SourceNode } from '../documents/source-tree.ts';
import { listOf, quote } from '../documents/spelling.ts';
import { LIMITS } from '../limits.ts';

/** Each after those that it can refer to. */
export const KINDS: readonly DocumentKind[] = [...TEMPLATE_KINDS.toReversed(), 'Recipe', 'Unit', 'Scenario'];
/** Tells the kind of a document that does not say. The templates above the phase cannot be told apart. */
const TELLING_FIELDS: readonly [field: string, kind: DocumentKind][] = [
  ['actionChart', 'PhaseTemplate'],
  ['procedure', 'Recipe'],
  ['class', 'Unit'],
  ['script', 'Scenario'],
];
const KINDS_HINT = `The kinds are ${listOf(KINDS, 'and')}.`;

export interface Reading {
  kind: string | null;
  misfits: Misfit[];
  /** Null when there is nothing more to check. */
  fitted: Fitted<Document> | null;
}

export function readDocument({ root, kind: writtenKind }: LoadedDocument): Reading {
  const named = writtenKind === null ? undefined : kindMeantBy(writtenKind);
  if (!root) return { kind: named ?? writtenKind, misfits: [], fitted: null };
  const refused = (misfit: Omit<Misfit, 'code'>): Reading => ({
    kind: named ?? writtenKind,
    misfits: [{ code: 'schema', ...misfit }],
    fitted: null,
  });
  const kind = named ?? TELLING_FIELDS.find(([field]) => hasField(root, field))?.[1];
  if (!kind && writtenKind !== null)
    return refused({ message: `Unknown kind ${quote(writtenKind)}`, hint: KINDS_HINT, path: ['kind'] });
  if (!kind) {
    const hint = `A document has apiVersion: ${API_VERSION}, kind, metadata and spec. ${KINDS_HINT}`;
    return refused({ message: 'This is not a Phaseline document: it names no kind', hint, path: [] });
  }
  const fitted = fit(root, SCHEMAS[kind]);
  // Reading stopped at the limit, so the rest of the data is stand-ins.
  return { kind, misfits: fitted.misfits, fitted: fitted.misfits.length > LIMITS.errorsPerDocument ? null : fitted };
}

/** `Operation` is taken for `OperationTemplate`, so that the rest is checked; the schema reports the slip. */
function kindMeantBy(written: string): DocumentKind | undefined {
  const whole = `${written}Template`.toLowerCase();
  const meant = nearest(written, KINDS);
  return KINDS.find((kind) => kind.toLowerCase() === whole) ?? KINDS.find((kind) => kind === meant);
}

function hasField(root: SourceNode, field: string): boolean {
  return entryOf(entryOf(root, 'spec')?.value, field) !== undefined;
}
