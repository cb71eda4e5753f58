import { admitLoaded } from '../admission/admit.ts';
import { loadDocuments } from '../documents/load.ts';
import type { Document } from '../documents/model.ts';
import type { Problem } from '../documents/problem.ts';
import { readOptOuts } from './opt-out-comments.ts';
import { readComments } from './step-comments.ts';

export interface Draft {
  /** Null unless the text is one document that fits its schema. It may have any other problem. */
  document: Document | null;
  problems: Problem[];
}

function notOne(message: string, line: number): Draft {
  const place = { file: '', line, column: 1, endLine: line, endColumn: 4, document: null, path: [] };
  return { document: null, problems: [{ code: 'schema', severity: 'error', message, ...place }] };
}

/** Reads the text of one document as it is being written. With `comments`, its steps hold theirs. */
export function readDraft(text: string, known: readonly Document[] = [], { comments = false } = {}): Draft {
  const [loaded, second] = loadDocuments(text);
  if (!loaded) return notOne('There is no document here', 1);
  if (second)
    return notOne(
      'A second document starts here, and a draft holds one. Import a file of several in the library',
      second.source.positionAt(0).line,
    );
  // A list of one document loads, but an edit could not be written back into it.
  if (loaded.root && /^(?:\[|-\s)/.test(text.replace(/^[ \t]*#.*|^---/gm, '').trimStart()))
    return notOne('This is a list, and a draft holds one document', 1);
  const { documents, problems } = admitLoaded([{ file: '', loaded }], known);
  const document = documents[0]?.document;
  if (!document) return { document: null, problems };
  return { document: readOptOuts(loaded, comments ? readComments(loaded, document) : document), problems };
}
