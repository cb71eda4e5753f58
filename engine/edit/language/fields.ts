/** The fields of a document that hold Structured Text. */
import type { Document, FieldPath } from '../../documents/model.ts';
import { getAt, setAt } from '../edit.ts';

export function stAt(document: Document, path: FieldPath): string {
  const text = getAt(document, path);
  return typeof text === 'string' ? text : '';
}

/** An emptied field goes, except the condition of a `holdWhen`, which must have one. */
export function withSt(document: Document, path: FieldPath, text: string): Document {
  return setAt(document, path, text === '' && path[1] !== 'holdWhen' ? undefined : text);
}
