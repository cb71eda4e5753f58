/** Three nodes that each reach the database through a proxy of their own, and all that can befall them. */
import { randomInt } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { createDatabase, query, startPostgres, throughPort } from '../support/postgres.ts';
import { startProxy, type Proxy } from '../support/proxy.ts';
import { launchServer, type RunningServer } from '../support/server.ts';
import { startValkey } from '../support/valkey.ts';

const POLL = { intervals: [100], timeout: 60_000 };
/** So that some spells end within a lease, some just as it lapses, and some after the node has been expelled. */
const SPELL_MS = [2_000, 12_000] as const;

interface Node {
  server: RunningServer;
  proxy: Proxy;
}

export async function startTroubledCluster(settings: Record<string, string>) {
  const [postgres, valkey] = await Promise.all([startPostgres(), startValkey()]);
  const databaseUrl = await createDatabase(postgres);
  const start = async (): Promise<Node> => {
    const proxy = await startProxy(postgres.port);
    const env = { PHASELINE_DATABASE_URL: throughPort(databaseUrl, proxy.port), PHASELINE_VALKEY_URL: valkey.url };
    return { proxy, server: await launchServer({ env: { ...settings, ...env } }).running };
  };
  const nodes = await Promise.all([start(), start(), start()]);
  const failoverMs: number[] = [];
  const ended: RunningServer[] = [];

  const some = (count: number): Node[] => {
    const first = randomInt(nodes.length);
    return [...nodes, ...nodes].slice(first, first + count);
  };
  const restart = async (node: Node): Promise<void> => {
    ended.push(node.server);
    node.server = await node.server.restart();
  };

  async function kill(victims: Node[]): Promise<void> {
    const urls = victims.map(({ server }) => server.url);
    const rows = await query<{ id: string }>(databaseUrl, 'select id from nodes where url = any($1)', [urls]);
    const stranded = () =>
      query(databaseUrl, `select id from runs where state = 'Running' and owner = any($1)`, [rows.map(({ id }) => id)]);
    const killedMs = Date.now();
    await Promise.all(victims.map(({ server }) => server.kill()));
    const restarted = Promise.all(victims.map(restart));
    if ((await stranded()).length > 0) {
      await expect.poll(stranded, POLL).toEqual([]);
      failoverMs.push(Date.now() - killedMs);
    }
    await restarted;
  }

  async function terminate(node: Node): Promise<void> {
    expect(await node.server.stop(), node.server.log()).toBe(0);
    await restart(node);
  }

  async function freeze({ server }: Node): Promise<void> {
    process.kill(server.pid, 'SIGSTOP');
    await pause(randomInt(...SPELL_MS));
    process.kill(server.pid, 'SIGCONT');
  }

  async function silence({ proxy }: Node): Promise<void> {
    proxy.cut();
    await pause(randomInt(...SPELL_MS));
    proxy.release();
  }

  async function terminateInSilence(node: Node): Promise<void> {
    node.proxy.cut();
    await node.server.stop();
    node.proxy.release();
    await restart(node);
  }

  const troubles: Record<string, () => Promise<unknown>> = {
    'kill -9': () => kill(some(1)),
    'kill -9 of two': () => kill(some(2)),
    'kill -9 of all': () => kill(nodes),
    SIGTERM: () => Promise.all(some(1).map(terminate)),
    'SIGTERM of all': () => Promise.all(nodes.map(terminate)),
    'SIGTERM with a silent database': () => Promise.all(some(1).map(terminateInSilence)),
    SIGSTOP: () => Promise.all(some(1).map(freeze)),
    'a silent database for one': () => Promise.all(some(1).map(silence)),
    'a silent database for all': () => Promise.all(nodes.map(silence)),
  };

  return {
    databaseUrl,
    troubles,
    /** From a kill until every running run of the dead has another owner. */
    failoverMs,
    ports: nodes.map(({ server }) => server.port),
    logs: () => [...ended, ...nodes.map(({ server }) => server)].map((server) => server.log()).join('\n'),
    async allReady(): Promise<void> {
      const statuses = () => Promise.all(nodes.map(async ({ server }) => (await fetch(`${server.url}/readyz`)).status));
      await expect.poll(statuses, POLL).toEqual([200, 200, 200]);
    },
    async close(): Promise<void> {
      await Promise.all(nodes.map(({ server }) => server.kill()));
      for (const { proxy } of nodes) proxy.close();
      await Promise.all([postgres.stop(), valkey.stop()]);
    },
  };
}
