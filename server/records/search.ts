/** Finds runs by words. It is done here and not in SQL, where SQLite knows the letter case of ASCII alone. */
import { setImmediate } from 'node:timers/promises';
import type { RunRow } from '../store/schema.ts';
import type { Paging } from './page.ts';

export const SEARCHED_COLUMNS = ['siteSeq', 'lotId', 'template', 'unit', 'jobOrderId'] as const;
type Searched = Pick<RunRow, (typeof SEARCHED_COLUMNS)[number]>;

export type RunSearch = Paging<number> & { search?: string };

const ROWS_AT_A_TIME = 500;

function folded(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

/** Up to one more than the limit, of those that have every word. `older` gives the runs before one, newest first. */
export async function searchRuns<Row extends Searched>(
  { search = '', after, limit }: RunSearch,
  older: (thanSiteSeq: number, count: number) => Promise<Row[]>,
): Promise<Row[]> {
  const words = folded(search).match(/\S+/g);
  let last = after ?? Number.MAX_SAFE_INTEGER;
  if (!words) return older(last, limit + 1);
  const found: Row[] = [];
  while (found.length <= limit) {
    const rows = await older(last, ROWS_AT_A_TIME);
    for (const row of rows) {
      const text = folded([row.lotId, row.template, row.unit, row.jobOrderId].join(' '));
      if (words.every((word) => text.includes(word))) found.push(row);
      last = row.siteSeq;
    }
    if (rows.length < ROWS_AT_A_TIME) break;
    // Reads are synchronous underneath, and the scans must have their turn.
    await setImmediate();
  }
  return found.slice(0, limit + 1);
}
