/** What is kept outside the chains, checked against them. */
import { gapId } from '../host/journal-records.ts';
import type { Database } from '../store/schema.ts';
import { journalEntries } from './entries.ts';

export async function checkSiteLength(db: Database): Promise<string[]> {
  const { entries } = await db.selectFrom('siteLength').selectAll().executeTakeFirstOrThrow();
  const last = await db.selectFrom('siteChain').select('seq').orderBy('seq', 'desc').limit(1).executeTakeFirst();
  const found = last?.seq ?? 0;
  if (found < entries) return [`The site chain was cut short after entry ${found} of ${entries}`];
  return found > entries ? [`The site chain has entries past its end, which is entry ${entries}`] : [];
}

/** A supervisor rules on the queue's row, so that must be the journal's entry. */
export async function checkGaps(db: Database): Promise<string[]> {
  const faults: string[] = [];
  const rows = await db.selectFrom('controlGaps').select(['id', 'runId', 'entry']).execute();
  const unseen = new Map(rows.map((row) => [row.id, row]));
  for await (const { run, seq, entry } of journalEntries(db, ['dwells'])) {
    if (entry.type !== 'control-gap') continue;
    const row = unseen.get(gapId(run, seq));
    unseen.delete(gapId(run, seq));
    if (row?.runId !== run || row.entry !== JSON.stringify(entry))
      faults.push(`Run ${run}: the control gap of journal entry ${seq} is not in the queue as the journal has it`);
  }
  for (const { id, runId } of unseen.values()) faults.push(`Run ${runId}: the control gap ${id} is not in its journal`);
  return faults;
}
