/** What saving a template would do to the stored documents above it. Each is admitted alone, so nothing else says. */
import { checkDocument } from '../admission/check-document.ts';
import type { Document } from '../documents/model.ts';
import { byKindAndName, usedBy } from './used-by.ts';

export interface Fallout {
  document: Document;
  /** Of the first error that it does not have now. */
  message: string;
}

function errorsOf(document: Document, known: readonly Document[]): string[] {
  return checkDocument(document, known).flatMap(({ severity, message }) => (severity === 'error' ? message : []));
}

/** Reads the library once, and gives the check of a draft of the document of this kind and name. */
export function falloutIn(
  known: readonly Document[],
  kind: Document['kind'],
  name: string,
): (draft: Document) => Fallout[] {
  const usesOf = usedBy(known);
  const stored = byKindAndName(known);
  const edited = stored.get(`${kind}/${name}`);
  const reached = new Set(edited && kind !== 'Unit' ? [edited] : []);
  for (const each of reached) {
    for (const use of usesOf(each.kind, each.metadata.name))
      if (use.how === 'runs') reached.add(stored.get(`${use.kind}/${use.name}`) ?? each);
  }
  const above = [...reached].slice(1).map((document) => ({ document, had: new Set(errorsOf(document, known)) }));
  return (draft) => {
    const library = known.map((each) => (each === edited ? draft : each));
    return above.flatMap(({ document, had }) => {
      const message = errorsOf(document, library).find((each) => !had.has(each));
      return message === undefined ? [] : { document, message };
    });
  };
}
