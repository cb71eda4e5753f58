/** What a new document starts as. */
import { API_VERSION, type Document, type DocumentKind } from '../documents/model.ts';
import { readDraft } from './draft.ts';
import { setAt } from './edit.ts';
import { writeBack } from './write-back.ts';

/** `phase` is what a scenario is about. */
export function blankDocument(kind: DocumentKind, name: string, phase = name): Document {
  const envelope = { apiVersion: API_VERSION, metadata: { name } } as const;
  if (kind === 'Unit') return { ...envelope, kind, spec: { class: 'general', simulation: {} } };
  if (kind === 'Scenario') return { ...envelope, kind, spec: { phase, script: [{ command: 'Start' }] } };
  const chart = { initialStep: 'start', steps: [{ name: 'start' }] };
  if (kind === 'PhaseTemplate') return { ...envelope, kind, spec: { actionChart: chart } };
  return kind === 'Recipe' ? { ...envelope, kind, spec: { procedure: chart } } : { ...envelope, kind, spec: { chart } };
}

/** The text of a stored version under another name, comments and all. */
export function duplicateText(text: string, name: string): string {
  const { document } = readDraft(text);
  if (!document) throw new Error('This text does not load, so it cannot be given another name');
  return writeBack(text, document, setAt(document, ['metadata', 'name'], name));
}
