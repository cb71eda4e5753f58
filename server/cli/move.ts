import { moveSite } from '../audit/move.ts';
import { loadSettings, type Flags } from '../settings.ts';
import { nameOfPlace } from '../store/place.ts';
import { act } from './administer.ts';
import { report } from './verify.ts';

export async function move(flags: Flags): Promise<number> {
  const settings = loadSettings(flags, process.env);
  if (!settings.databaseUrl) throw new Error('Say where to move it, with --database-url or the setting databaseUrl');
  const verification = await moveSite(settings, act());
  console.log(`Moved ${settings.data} to ${nameOfPlace(settings)}. From now on, serve it with databaseUrl.`);
  return report(verification);
}
