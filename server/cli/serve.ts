import { DEMO_PASSWORD, demoAccounts, setupStatus } from '../accounts/accounts.ts';
import { startServer, type RunningServer } from '../server.ts';
import { loadSettings, type Flags } from '../settings.ts';
import { openLog } from './log.ts';
import { stopAsked } from './stop-signal.ts';

async function greeting({ url, opcuaUrl, site }: RunningServer): Promise<string> {
  const lines = [`Phaseline is running at ${url}`];
  if (opcuaUrl) lines.push(`OPC UA is at ${opcuaUrl}`);
  const demo = await demoAccounts(site.store.reads);
  if (demo.length > 0) lines.push(`Demo accounts: ${demo.join(', ')}. The password of each is: ${DEMO_PASSWORD}`);
  if ((await setupStatus(site.store.reads)).needed)
    lines.push('There is no account yet. Open that address to make the first admin.');
  return lines.join('\n');
}

/** Standard output gets the address, for people and scripts. The log goes to standard error. */
export async function serve(flags: Flags): Promise<number> {
  const settings = loadSettings(flags, process.env);
  const stopping = stopAsked();

  const server = await startServer(settings, openLog(settings.logLevel));
  console.log(await greeting(server));
  await stopping;
  await server.stop();
  return 0;
}
