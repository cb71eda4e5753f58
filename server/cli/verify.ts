import { verifySite } from '../audit/verify.ts';
import { loadSettings, type Flags } from '../settings.ts';
import { readSnapshot } from '../store/snapshot.ts';
import { withStore } from './administer.ts';
import { printable } from './render-problem.ts';

export async function verify({ data, config, anchor }: Flags & { anchor?: string }): Promise<number> {
  const place = loadSettings({ data, config }, process.env);
  // Opening the store brings the tables of an earlier release up to date.
  const { faults, runs, journalEntries, siteEntries, head } = await withStore({ data, config }, 'existing', () =>
    readSnapshot(place, (db) => verifySite(db, anchor?.trim().toLowerCase())),
  );
  for (const fault of faults) console.log(`${printable(fault)}.`);
  if (faults.length > 0) return 1;
  console.log(
    `The chains are intact. Runs: ${runs}. Journal entries: ${journalEntries}. Site entries: ${siteEntries}.`,
  );
  if (siteEntries > 0) console.log(`Anchor: ${head}`);
  return 0;
}
