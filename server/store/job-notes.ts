/** What the nodes of a cluster leave for each other about Job Control. */
import type { JobNoteRow } from './job-schema.ts';
import type { Database } from './schema.ts';

/** It replaces the note of the same kind and key. Those that have run out are swept with it. */
export async function leaveJobNote(db: Database, note: JobNoteRow, at: string): Promise<void> {
  await db
    .deleteFrom('jobNotes')
    .where((row) =>
      row.or([
        row.and({ kind: note.kind, key: note.key }),
        row('expiresAt', '<=', at),
        row.and([row('node', 'is not', null), row('node', 'not in', db.selectFrom('nodes').select('id'))]),
      ]),
    )
    .execute();
  await db.insertInto('jobNotes').values(note).execute();
}

/** Only one taker gets its JSON. */
export async function takeJobNote(
  db: Database,
  kind: JobNoteRow['kind'],
  key: string,
  at: string,
): Promise<string | undefined> {
  const note = await db
    .deleteFrom('jobNotes')
    .where((row) => row.and({ kind, key }))
    .returning(['json', 'expiresAt'])
    .executeTakeFirst();
  return note && (note.expiresAt === null || note.expiresAt > at) ? note.json : undefined;
}
