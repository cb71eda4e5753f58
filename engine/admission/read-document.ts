/** Finds out what kind of document a source tree is, and reads it as one. */
import { type Fitted, fit, type Misfit } from '../documents/fit.ts';
import type { LoadedDocument } from '../documents/load.ts';
import { API_VERSION, type Document, type DocumentKind } from '../documents/model.ts';
import { nearest } from '../documents/nearest.ts';
import { SCHEMAS } from '../documents/schemas.ts';
import { entryOf, type SourceNode } from '../documents/source-tree.ts';
import { quote } from '../documents/spelling.ts';

const KINDS: readonly DocumentKind[] = ['PhaseTemplate', 'Unit', 'Scenario'];
const KINDS_ABOVE_THE_PHASE = ['OperationTemplate', 'UnitProcedureTemplate', 'ProcedureTemplate', 'Recipe'];
/** Tells the kind of a document that does not say. */
const TELLING_FIELD: Record<DocumentKind, string> = { PhaseTemplate: 'actionChart', Unit: 'class', Scenario: 'script' };
const KINDS_HINT = 'The kinds are PhaseTemplate, Unit and Scenario.';

export interface Reading {
  kind: string | null;
  misfits: Misfit[];
  /** Null when there is nothing more to check. */
  fitted: Fitted<Document> | null;
}

export function readDocument({ root, kind: writtenKind }: LoadedDocument): Reading {
  const named = writtenKind === null ? undefined : nearest(writtenKind, [...KINDS, ...KINDS_ABOVE_THE_PHASE]);
  if (!root) return { kind: named ?? writtenKind, misfits: [], fitted: null };
  const refused = (misfit: Omit<Misfit, 'code'>): Reading => ({
    kind: named ?? writtenKind,
    misfits: [{ code: 'schema', ...misfit }],
    fitted: null,
  });
  if (named !== undefined && KINDS_ABOVE_THE_PHASE.includes(named)) {
    return refused({ message: `This version does not run ${named} documents`, hint: KINDS_HINT, path: ['kind'] });
  }
  const kind = KINDS.find((each) => each === named) ?? KINDS.find((each) => hasField(root, TELLING_FIELD[each]));
  if (!kind && writtenKind !== null)
    return refused({ message: `Unknown kind ${quote(writtenKind)}`, hint: KINDS_HINT, path: ['kind'] });
  if (!kind) {
    const hint = `A document has apiVersion: ${API_VERSION}, kind, metadata and spec. ${KINDS_HINT}`;
    return refused({ message: 'This is not a Phaseline document: it names no kind', hint, path: [] });
  }
  if (kind === 'Scenario' && hasField(root, 'recipe')) {
    const hint = 'Name a PhaseTemplate, with phase.';
    return refused({
      message: 'This version does not run a scenario for a recipe',
      hint,
      path: ['spec', 'recipe'],
      inKey: true,
    });
  }
  const fitted = fit(root, SCHEMAS[kind]);
  return { kind, misfits: fitted.misfits, fitted };
}

function hasField(root: SourceNode, field: string): boolean {
  return entryOf(entryOf(root, 'spec')?.value, field) !== undefined;
}
