/** The library as it is listed: stored documents, and new ones that exist only as drafts. */
import type { DocumentVersion, DraftSummary, WithStatus } from '../../../server/protocol/index.ts';
import { getAll } from '../../api/client.ts';
import { documentPath, kindOf, type DocumentKey } from './kinds.ts';

export interface Entry extends DocumentKey {
  latest: (DocumentVersion & WithStatus) | null;
  drafts: DraftSummary[];
}

export async function getEntries(): Promise<Entry[]> {
  const [versions, drafts] = await Promise.all([
    getAll<DocumentVersion & WithStatus>('/documents?content=true'),
    getAll<DraftSummary>('/drafts'),
  ]);
  const entries = new Map<string, Entry>();
  const entryOf = ({ kind, name }: DocumentKey): Entry => {
    const entry = entries.get(documentPath({ kind, name })) ?? { kind, name, latest: null, drafts: [] };
    entries.set(documentPath(entry), entry);
    return entry;
  };
  for (const version of versions) entryOf(version).latest = version;
  for (const draft of drafts) entryOf(draft).drafts.push(draft);
  return [...entries.values()].sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
}

export function findEntry(entries: readonly Entry[], { kind, name }: DocumentKey): Entry | undefined {
  return entries.find((entry) => entry.kind === kind && entry.name === name);
}

export function matches({ kind, name, latest, drafts }: Entry, search: string): boolean {
  const words = [
    kindOf(kind).one,
    name,
    latest?.description,
    latest?.author,
    ...drafts.map(({ author }) => `draft ${author}`),
  ];
  const text = words.join(' ').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
