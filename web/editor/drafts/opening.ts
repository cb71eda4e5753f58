/** Finds the text that an author left off at: in this browser, in their draft, or else in the latest version. */
import { cleanText } from '../../../engine/documents/load.ts';
import type { Document } from '../../../engine/documents/model.ts';
import { blankDocument } from '../../../engine/edit/blank.ts';
import { may, type DocumentVersion, type Draft, type Identity } from '../../../server/protocol/index.ts';
import { kindNamed, type DocumentKey } from '../library/kinds.ts';
import { getActivity, getDraft, getVersion } from './draft-requests.ts';
import { UnsentShelf } from './unsent.ts';

/** The version that a text started from. A new document starts from version 0, which is empty. */
export type Base = Pick<DocumentVersion, 'version' | 'text'>;

export interface Opening {
  of: DocumentKey;
  user: string;
  readOnly: boolean;
  text: string;
  base: Base;
  /** Stands in for as long as the text does not load. */
  fallback: Document;
  /** The author's draft on the server, unless the text was not written on top of it. */
  stored: Draft | null;
  /** The revisions of the draft that the text was written on top of. */
  supersedes: string[];
  shelf: UnsentShelf;
}

export function asBase(stored: Base | null): Base {
  return { version: stored?.version ?? 0, text: cleanText(stored?.text ?? '') };
}

export async function getBase(of: DocumentKey, version: number): Promise<Base> {
  return asBase(version === 0 ? null : await getVersion(of, version));
}

export async function openDocument(asked: { kind: string; name: string }, { user, role }: Identity): Promise<Opening> {
  const kind = kindNamed(asked.kind);
  if (!kind) throw new Error(`There is no kind of document named ${asked.kind}.`);
  const of = { kind, name: asked.name };
  const readOnly = !may(role, 'author');
  const shelf = new UnsentShelf(user, of);
  // Read before the server is asked: an entry goes only when the server has its text.
  const unsent = readOnly ? undefined : shelf.inherit();
  const { version, drafts } = await getActivity(of);
  const [latest, draft] = await Promise.all([
    version === 0 ? null : getVersion(of, version),
    !readOnly && drafts.some(({ author }) => author === user) ? getDraft(of) : null,
  ]);
  const work = unsent ?? draft ?? (latest && { text: latest.text, base: version });
  if (!work) throw new Error(`There is no ${kind} ${of.name}.`);
  const stored = draft && (!unsent || unsent.supersedes.includes(draft.revision)) ? draft : null;
  return {
    of,
    user,
    readOnly,
    text: work.text,
    base: work.base >= version ? asBase(latest) : await getBase(of, work.base),
    fallback: latest?.document ?? blankDocument(kind, of.name),
    stored,
    supersedes: unsent?.supersedes ?? (stored ? [stored.revision] : []),
    shelf,
  };
}
