/** The chains' entries, as the audit trail and the check of signatures read them. */
import type { BatchEntry } from '../../engine/batch/index.ts';
import type { SiteEntry } from '../store/chain.ts';
import { paged, PAGE_ROWS } from '../store/paged.ts';
import { fromJson, type Database, type Schema } from '../store/schema.ts';

/** What was tampered with may be no entry at all. The check of the chains names it, and the rest stays readable. */
function readable<Entry extends { at: string }>(json: string): Entry | undefined {
  try {
    const entry = fromJson<Partial<Entry>>(json);
    return typeof entry.at === 'string' ? (entry as Entry) : undefined;
  } catch {
    return undefined;
  }
}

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
