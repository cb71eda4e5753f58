import { systemClock as clock } from '../clock.ts';
import { Addresses } from '../edge/addresses.ts';
import { connectorFor } from '../edge/connection.ts';
import { Dialler } from '../edge/dialler.ts';
import { EdgeStore, readLog } from '../edge/edge-store.ts';
import { logText } from '../edge/log-text.ts';
import { EdgeRuntime } from '../edge/runtime.ts';
import { OpcuaClients } from '../plant/opcua/index.ts';
import { openLog } from './log.ts';
import { stopAsked } from './stop-signal.ts';
import { readToken } from './token-file.ts';

export interface EdgeFlags {
  server?: string[];
  tokenFile?: string;
  data?: string;
  log?: boolean;
}

function serverUrl(given: string): string {
  const url = URL.parse(given);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw new Error('--server must be the address of the server, such as https://phaseline.example:4080, and no more');
}

/** Standard output says when it is connected, for people and scripts. The log goes to standard error. */
export async function edge({ server, tokenFile, data = 'phaseline-edge', log: printLog }: EdgeFlags): Promise<number> {
  if (printLog) {
    console.log(logText(readLog(data)));
    return 0;
  }
  const urls = (server ?? ['']).map(serverUrl);
  const stopping = stopAsked();

  const log = openLog('info');
  const store = new EdgeStore(data, log);
  const devices = new OpcuaClients({ dataFolder: data, log });
  const runtime = new EdgeRuntime({ store, devices, clock, log });
  const token = (): Promise<string> => readToken(tokenFile);
  try {
    // A runtime that has units to guard runs even without its token.
    if (runtime.guarded.length === 0) await token();
    else log.warn(`Still armed: ${runtime.guarded.join(', ')}`);
    const onConnected = (url: string): void => console.log(`The edge runtime is connected to ${url}`);
    const [addresses, connect] = [new Addresses(store, urls), connectorFor({ runtime, clock, log })];
    const dialler = new Dialler({ addresses, token, connect, clock, log, onConnected });
    await stopping;
    dialler.close();
    if (runtime.guarded.length > 0) log.warn(`Nothing guards ${runtime.guarded.join(', ')} until the next start`);
    return 0;
  } finally {
    await runtime.close();
    await devices.close();
    store.close();
  }
}
