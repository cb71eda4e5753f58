/** What authors are working on. Nothing here reads a draft's text, and nothing else reads a draft. */
import type { DocumentKey } from '../change/status.ts';
import { Failure } from '../failure.ts';
import type { DocumentActivity, Draft, DraftSummary } from '../protocol/index.ts';
import type { DraftKey } from '../store/draft-writes.ts';
import type { Database } from '../store/schema.ts';
import type { Store } from '../store/store.ts';
import { latestVersions } from './versions.ts';

export function listDrafts(db: Database, of?: DocumentKey): Promise<DraftSummary[]> {
  const all = db.selectFrom('drafts').select(['kind', 'name', 'author', 'base', 'revision', 'savedAt']);
  return (of ? all.where((row) => row.and(of)) : all).orderBy('kind').orderBy('name').orderBy('author').execute();
}

async function latestNumber(db: Database, { kind, name }: DocumentKey): Promise<number> {
  const latest = await latestVersions(db, [kind]).where('name', '=', name).select('version').executeTakeFirst();
  return latest?.version ?? 0;
}

export async function readActivity(db: Database, of: DocumentKey): Promise<DocumentActivity> {
  // In this order, a draft that becomes a version meanwhile is seen as one or both, and never as neither.
  const drafts = await listDrafts(db, of);
  return { version: await latestNumber(db, of), drafts };
}

export async function readDraft(db: Database, key: DraftKey): Promise<Draft> {
  const draft = await db
    .selectFrom('drafts')
    .selectAll()
    .where((row) => row.and(key))
    .executeTakeFirst();
  if (!draft) throw new Failure('not-found', `You have no draft of ${key.kind} ${key.name}`);
  return draft;
}

function conflict({ kind, name }: DocumentKey): Failure {
  return new Failure('draft-conflict', `You have another draft of ${kind} ${name}, which was left as it is`);
}

export async function keepDraft(store: Store, draft: Draft, replaces?: string): Promise<DraftSummary> {
  const { text: _text, ...summary } = draft;
  if (draft.base > (await latestNumber(store.reads, draft)))
    throw new Failure('invalid-request', `There is no version ${draft.base} of ${draft.kind} ${draft.name}`);
  if (!(await store.write('keepDraft', draft, replaces))) throw conflict(draft);
  return summary;
}

export async function discardDraft(store: Store, key: DraftKey, replaces?: string): Promise<void> {
  if (!(await store.write('discardDraft', key, replaces))) throw conflict(key);
}
