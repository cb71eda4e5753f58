import { create } from 'zustand';
import type { DocumentActivity, DocumentVersion, Draft, DraftSummary } from '../../../server/protocol/index.ts';
import { get, post, postYaml } from '../../api/client.ts';
import { documentPath, type DocumentKey } from '../library/kinds.ts';

/** How many writes of drafts have ended. The editor's last one lands after the library has opened. */
export const useDraftWrites = create(() => 0);

function countWrite(): void {
  useDraftWrites.setState((count) => count + 1);
}

/** Not a UUID, which a browser makes only for pages that came over HTTPS. */
export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(2)).join('-');
}

export function getActivity(of: DocumentKey): Promise<DocumentActivity> {
  return get(`/documents${documentPath(of)}/activity`);
}

export function getVersion(of: DocumentKey, version: number): Promise<DocumentVersion> {
  return get(`/documents${documentPath(of)}/versions/${version}`);
}

export function getDraft(of: DocumentKey): Promise<Draft> {
  return get(`/drafts${documentPath(of)}`);
}

export function postDraft(
  of: DocumentKey,
  { text, base, revision = newId(), replaces }: { text: string; base: number; revision?: string; replaces?: string },
): Promise<DraftSummary> {
  const query = new URLSearchParams({ base: String(base), revision, ...(replaces && { replaces }) });
  return postYaml<DraftSummary>(`/drafts${documentPath(of)}?${query}`, text).finally(countWrite);
}

export function discardDraft(of: DocumentKey, replaces: string | undefined): Promise<void> {
  return post<void>(`/drafts${documentPath(of)}/discard?${new URLSearchParams(replaces ? { replaces } : {})}`).finally(
    countWrite,
  );
}
