/** Several nodes of the built product, each a real process with its own data folder, on one database and one Valkey. */
import { createDatabase } from './postgres.ts';
import { launchServer, type RunningServer, type ServerOptions } from './server.ts';
import { startValkey, type TestValkey } from './valkey.ts';

export interface ClusterOptions extends Pick<ServerOptions, 'demo' | 'opcua' | 'env'> {
  /** Three by default. */
  nodes?: number;
  /** A new, empty one by default. */
  databaseUrl?: string;
}

export interface TestCluster {
  /** In the order of their starts. A node that is restarted keeps its place. */
  nodes: RunningServer[];
  databaseUrl: string;
  valkey: TestValkey;
  /** The settings that make a server a node of it, and a command work on it. */
  env: Record<string, string>;
  node(index: number): RunningServer;
  /** `env` goes over the cluster's own. */
  add(options?: ServerOptions): Promise<RunningServer>;
  /** On the same port, after a kill if it still runs. */
  restart(index: number): Promise<RunningServer>;
  /** Kills the nodes and Valkey. */
  close(): Promise<void>;
}

export async function startCluster(options: ClusterOptions = {}): Promise<TestCluster> {
  const [databaseUrl, valkey] = await Promise.all([options.databaseUrl ?? createDatabase(), startValkey()]);
  const env = { PHASELINE_DATABASE_URL: databaseUrl, PHASELINE_VALKEY_URL: valkey.url };
  const start = (own: ServerOptions = {}): Promise<RunningServer> =>
    launchServer({ ...options, ...own, env: { ...env, ...options.env, ...own.env } }).running;
  // The first loads the demo, which the others then find in place.
  const nodes = [await start()];
  nodes.push(...(await Promise.all(Array.from({ length: (options.nodes ?? 3) - 1 }, () => start()))));
  const node = (index: number): RunningServer => {
    if (!nodes[index]) throw new Error(`The cluster has no node ${index}`);
    return nodes[index];
  };
  return {
    nodes,
    databaseUrl,
    valkey,
    env,
    node,
    add: async (own) => node(nodes.push(await start(own)) - 1),
    restart: async (index) => (nodes[index] = await node(index).restart()),
    async close() {
      await Promise.all([...nodes.map((each) => each.kill()), valkey.stop()]);
    },
  };
}
