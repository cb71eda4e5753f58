import { verifySite } from '../audit/verify.ts';
import type { Verification } from '../records/verify.ts';
import type { Flags } from '../settings.ts';
import { readSnapshot } from '../store/snapshot.ts';
import { withStore } from './administer.ts';
import { printable } from './render-problem.ts';

/** Gives the exit code. */
export function report({ faults, runs, journalEntries, siteEntries, head }: Verification): number {
  for (const fault of faults) console.log(`${printable(fault)}.`);
  if (faults.length > 0) return 1;
  console.log(
    `The chains are intact. Runs: ${runs}. Journal entries: ${journalEntries}. Site entries: ${siteEntries}.`,
  );
  if (siteEntries > 0) console.log(`Anchor: ${head}`);
  return 0;
}

export async function verify(flags: Flags & { anchor?: string }): Promise<number> {
  const anchor = flags.anchor?.trim().toLowerCase();
  // Opening the store brings the tables of an earlier release up to date.
  return report(await withStore(flags, 'existing', (_, place) => readSnapshot(place, (db) => verifySite(db, anchor))));
}
