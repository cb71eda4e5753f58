/** The chains' entries, as the audit trail and the check of signatures read them. */
import type { BatchEntry } from '../../engine/batch/index.ts';
import { readable } from '../records/journal-items.ts';
import type { SiteEntry } from '../store/chain.ts';
import { paged, PAGE_ROWS } from '../store/paged.ts';
import type { Database, Schema } from '../store/schema.ts';

export async function* siteEntries(db: Database): AsyncGenerator<{ seq: number; entry: SiteEntry }> {
  const rows = paged<Schema['siteChain']>((last) =>
    db
      .selectFrom('siteChain')
      .selectAll()
      .where('seq', '>', last?.seq ?? 0)
      .orderBy('seq')
      .limit(PAGE_ROWS)
      .execute(),
  );
  for await (const { seq, entry: json } of rows) {
    const entry = readable<SiteEntry>(json);
    if (entry) yield { seq, entry };
  }
}

/** The entries that have one of these fields, of one run or of all, run by run. */
export async function* journalEntries(
  db: Database,
  fields: string[],
  only?: string,
): AsyncGenerator<{ run: string; seq: number; entry: BatchEntry }> {
  const rows = paged<Schema['journal']>((last) => {
    const query = db
      .selectFrom('journal')
      .selectAll()
      .where((row) => row.or(fields.map((field) => row('entry', 'like', `%"${field}":%`))))
      .orderBy('runId')
      .orderBy('seq')
      .limit(PAGE_ROWS);
    if (only !== undefined)
      return query
        .where('runId', '=', only)
        .where('seq', '>', last?.seq ?? 0)
        .execute();
    return query
      .where((row) => row(row.refTuple('runId', 'seq'), '>', row.tuple(last?.runId ?? '', last?.seq ?? 0)))
      .execute();
  });
  for await (const { runId, seq, entry: json } of rows) {
    const entry = readable<BatchEntry>(json);
    if (entry) yield { run: runId, seq, entry };
  }
}
