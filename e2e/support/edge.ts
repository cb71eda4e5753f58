/** `phaseline edge` as a real process. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launch, phaseline, temporaryFolder, type Launched, type RunningServer } from './server.ts';

export interface RunningEdge extends Launched {
  data: string;
  /** On the same data, after a kill if this one still runs. It does not wait for a connection. */
  restart(): Promise<RunningEdge>;
}

/** Makes the token `name`, and waits until the runtime has connected. `url` is for one that dials through a proxy, and `env` names a cluster's database. */
export async function startEdge(
  server: RunningServer,
  name: string,
  { url = server.url, env = {} } = {},
): Promise<RunningEdge> {
  const folder = temporaryFolder();
  const [data, tokenFile] = [join(folder, 'data'), join(folder, 'token')];
  const { stdout } = await phaseline(['token', 'create', name, '--role', 'system', '--data', server.data], { env });
  writeFileSync(tokenFile, stdout);
  const start = (): RunningEdge => {
    const child = launch(['edge', '--server', url, '--token-file', tokenFile, '--data', data]);
    return { ...child, data, restart: () => child.kill().then(start) };
  };
  const edge = start();
  await edge.prints(/is connected to/);
  return edge;
}
