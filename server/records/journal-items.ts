/** Stored entries as people are shown them. One that was damaged must not hide the rest. */
import type { BatchEntry } from '../../engine/batch/index.ts';
import type { JournalItem } from '../protocol/index.ts';
import { fromJson, type Schema } from '../store/schema.ts';

const NO_TIME = new Date(0).toISOString();

/** Undefined for what is no entry at all. The check of the chains names it. */
export function readable<Entry extends { at: string }>(json: string): Entry | undefined {
  try {
    const entry = fromJson<Partial<Entry>>(json);
    return typeof entry.at === 'string' ? (entry as Entry) : undefined;
  } catch {
    return undefined;
  }
}

/** An entry that cannot be read becomes a notice that says so, at the time of its neighbour. */
export function journalItems(rows: Pick<Schema['journal'], 'seq' | 'entry' | 'hash'>[]): JournalItem[] {
  const entries = rows.map(({ entry }) => readable<BatchEntry>(entry));
  let at = entries.find((entry) => entry)?.at ?? NO_TIME;
  return rows.map(({ seq, hash }, index) => {
    const entry = entries[index];
    at = entry?.at ?? at;
    if (entry) return { ...entry, hash };
    const text = `Journal entry ${seq} cannot be read, so the hash chain is broken.`;
    return { seq, at, text, type: 'notice', hash, damaged: true };
  });
}
