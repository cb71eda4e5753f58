import { backUp, restoreInto } from '../audit/backup.ts';
import { loadSettings, type Flags } from '../settings.ts';
import { nameOfPlace } from '../store/place.ts';
import { act, withStore } from './administer.ts';
import { verify } from './verify.ts';

export async function backup(file: string, flags: Flags): Promise<number> {
  const place = loadSettings(flags, process.env);
  await withStore(flags, 'existing', (store) => backUp(store, place, file, act()));
  console.log(`Backed up ${nameOfPlace(place)} to ${file}.`);
  return 0;
}

/** A backup whose chains are broken may be all that a site has, so it is restored, and then its faults are named. */
export async function restore(file: string, flags: Flags): Promise<number> {
  const place = loadSettings(flags, process.env);
  const target = nameOfPlace(place);
  await restoreInto(place, file, act());
  console.log(`Restored ${file} into ${target}. Phases that were running come back with a control gap.`);
  return verify(flags);
}
