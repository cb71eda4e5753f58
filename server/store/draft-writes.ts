/** A draft never runs, so it stays out of the site chain. Each write is false if it would lose a revision unseen. */
import type { Draft } from '../protocol/index.ts';
import type { Database } from './schema.ts';

export type DraftKey = Pick<Draft, 'kind' | 'name' | 'author'>;

export async function discardDraft(db: Database, key: DraftKey, replaces: string | undefined): Promise<boolean> {
  const stored = await db
    .selectFrom('drafts')
    .select('revision')
    .where((row) => row.and(key))
    .executeTakeFirst();
  if (stored && stored.revision !== replaces) return false;
  await db
    .deleteFrom('drafts')
    .where((row) => row.and(key))
    .execute();
  return true;
}

export async function keepDraft(db: Database, draft: Draft, replaces: string | undefined): Promise<boolean> {
  const { kind, name, author } = draft;
  if (!(await discardDraft(db, { kind, name, author }, replaces))) return false;
  await db.insertInto('drafts').values(draft).execute();
  return true;
}
