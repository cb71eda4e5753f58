/** What the documents in imported files are to the library. */
import { admit, type AdmittedDocument } from '../../../engine/admission/index.ts';
import type { Problem } from '../../../engine/documents/problem.ts';
import { documentName } from '../../../engine/documents/schemas.ts';
import { sameText } from '../../../engine/edit/bundle.ts';
import { placeName } from '../places.ts';
import type { Entry } from './entries.ts';
import type { ReadFiles } from './files.ts';
import { documentPath, kindNamed, type DocumentKey } from './kinds.ts';

export interface Arrival extends Pick<AdmittedDocument, 'file' | 'text' | 'admitted'> {
  /** Each with the place to look for it. The lines of a draft that was made from XML are in no file. */
  problems: (Problem & { place: string })[];
  /** Made up where the document does not say, or repeats another's, so that even that can be kept as a draft. */
  of: DocumentKey;
  entry: Entry | undefined;
  difference: 'new' | 'changed' | 'same';
}

export function arrivalsOf(texts: ReadFiles['texts'], entries: readonly Entry[]): Arrival[] {
  const known = entries.flatMap(({ latest }) => latest?.document ?? []);
  const listed = new Map(entries.map((entry) => [documentPath(entry), entry]));
  const claimed = new Set<string>();
  const converted = new Set(texts.flatMap(({ file, converted }) => (converted ? file : [])));
  let madeUp = 0;
  return admit(texts, known).documents.map(({ kind, name, file, text, document, admitted, problems }) => {
    const of = { kind: kindNamed(kind) ?? 'PhaseTemplate', name: documentName.safeParse(name).data ?? '' };
    if (of.name === '' || !kindNamed(kind) || claimed.has(documentPath(of))) {
      do of.name = `imported-${++madeUp}`;
      while (listed.has(documentPath(of)) || claimed.has(documentPath(of)));
    }
    claimed.add(documentPath(of));
    const entry = listed.get(documentPath(of));
    const difference = !entry?.latest ? 'new' : sameText(entry.latest.text, text) ? 'same' : 'changed';
    const placed = problems.map((problem) => ({
      ...problem,
      place: document && converted.has(file) ? placeName(document, problem.path) : `Line ${problem.line}`,
    }));
    return { of, entry, difference, file, text, admitted, problems: placed };
  });
}
