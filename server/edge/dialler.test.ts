import { setImmediate } from 'node:timers/promises';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../testing/rig.ts';
import { VirtualClock } from '../virtual-clock.ts';
import { addressOf, Addresses } from './addresses.ts';
import type { Connect, ConnectionListener } from './connection.ts';
import { Dialler } from './dialler.ts';
import { EdgeStore } from './edge-store.ts';

const at = (host: string): string => `https://${host}.example`;

/** Nodes in memory, each at the address of its name. The address `balancer` leads to each in turn. */
class Network {
  readonly clock = new VirtualClock(Date.UTC(2030, 0, 1));
  readonly dialled: string[] = [];
  readonly warnings: string[] = [];
  readonly links = new Map<string, { instance: string; listener: ConnectionListener }>();
  clustered = true;
  nodes = ['a', 'b', 'c'];
  urlOf = at;
  #turn = 0;

  readonly #connect: Connect = (url, { instance }, listener) => {
    this.dialled.push(url);
    const node =
      url === at('balancer') ? this.nodes[this.#turn++ % this.nodes.length] : this.nodes.find((id) => at(id) === url);
    const cancel = this.clock.after(10, () => {
      if (!node) return listener.ended({ problem: `Cannot reach ${url}` });
      const occupied = this.links.get(node);
      if (occupied) return listener.ended({ problem: 'Occupied', refused: true, occupied });
      this.links.set(node, { instance, listener });
      listener.connected();
      return this.#tell(node);
    });
    return () => {
      cancel();
      if (node && this.links.get(node)?.listener === listener) this.links.delete(node);
    };
  };

  #tell(node: string): void {
    const members = this.nodes.map((id) => ({ id, url: this.urlOf(id) }));
    if (this.clustered) this.links.get(node)?.listener.told({ node, members });
  }

  change(nodes: string[]): void {
    this.nodes = nodes;
    for (const [node, { listener }] of this.links) {
      if (nodes.includes(node)) continue;
      this.links.delete(node);
      listener.ended({ problem: 'Ended' });
    }
    for (const node of nodes) this.#tell(node);
  }

  /** Returns what stops it. */
  start(hosts: string[], folder = temporaryFolder()): () => void {
    const log = pino({ level: 'warn' }, { write: (line) => void this.warnings.push(line) });
    const store = new EdgeStore(folder, log);
    const addresses = new Addresses(store, hosts.map(at));
    const parts = { token: () => Promise.resolve('token'), connect: this.#connect, onConnected: () => {} };
    let dialler: Dialler | undefined = new Dialler({ ...parts, addresses, clock: this.clock, log });
    const stop = (): void => {
      dialler?.close();
      if (dialler) store.close();
      dialler = undefined;
    };
    onTestFinished(stop);
    return stop;
  }

  /** Gives the nodes that have a link afterwards. */
  async pass(ms = 5_000): Promise<string[]> {
    this.dialled.length = 0;
    await this.clock.run(ms, () => setImmediate());
    return [...this.links.keys()].toSorted();
  }

  /** The links that it comes to, and whatever it goes on dialling. */
  async settled(): Promise<{ linked: string[]; dialled: string[] }> {
    await this.pass();
    return { linked: await this.pass(), dialled: this.dialled };
  }
}

test('one address leads to every node, and to those that come, and not to those that have gone', async () => {
  const network = new Network();
  network.start(['a']);
  expect(await network.settled()).toEqual({ linked: ['a', 'b', 'c'], dialled: [] });
  expect(network.warnings).toEqual([]);
  network.change(['c', 'd']);
  expect(await network.settled()).toEqual({ linked: ['c', 'd'], dialled: [] });
});

test('the nodes are remembered over a restart with the same addresses, and only then', async () => {
  const [network, folder] = [new Network(), temporaryFolder()];
  let stop = network.start(['a'], folder);
  await network.pass();
  stop();
  network.change(['b', 'c']);
  stop = network.start(['other-site'], folder);
  expect(await network.pass()).toEqual([]);
  stop();
  network.start(['a'], folder);
  expect(await network.settled()).toEqual({ linked: ['b', 'c'], dialled: [] });
});

test.each([
  ['its address', () => at('balancer')],
  ['one that cannot be reached', (id: string) => at(`private-${id}`)],
])('a load balancer leads to nodes that give %s', async (_case, urlOf) => {
  const network = Object.assign(new Network(), { urlOf });
  network.start(['balancer']);
  expect(await network.settled()).toEqual({ linked: ['a', 'b', 'c'], dialled: [] });
});

test.each([true, false])('two addresses of one server make one link, silently (cluster: %s)', async (clustered) => {
  const network = Object.assign(new Network(), { clustered, nodes: ['a'] });
  network.start(['a', 'balancer']);
  expect(await network.settled()).toEqual({ linked: ['a'], dialled: [] });
  expect(network.warnings).toEqual([]);
});

test('an address without HTTPS is not dialled, and the log says so once', async () => {
  const network = Object.assign(new Network(), { nodes: ['a', 'b'], urlOf: (id: string) => `http://${id}.example` });
  network.start(['a']);
  expect([await network.pass(), new Set(network.dialled)]).toEqual([['a'], new Set([at('a')])]);
  expect(network.warnings.filter((line) => /b\.example.*it is not HTTPS/.test(line))).toHaveLength(1);
});

test.each([
  ['http://127.0.0.1:4080', 'http://a.example', { problem: 'it is an address only on its own machine' }],
  ['http://127.0.0.1:4080', 'http://localhost:4081', { url: 'http://127.0.0.1:4080' }],
  ['https://b.example/phaseline', 'http://a.example', { url: 'https://b.example' }],
  ['', 'http://a.example', { problem: 'it is no HTTP address' }],
])('the address "%s", told by %s, gives %j', (told, via, expected) => {
  expect(addressOf(told, via)).toEqual(expected);
});

test('of two runtimes under one name, the older ends up with every node', async () => {
  const network = new Network();
  network.start(['a']);
  await network.pass(1);
  network.start(['c']);
  await network.pass(15);
  expect(new Set([...network.links.values()].map(({ instance }) => instance)).size).toBe(2);
  const older = network.links.get('a')?.instance;
  await network.pass();
  expect([...network.links.values()].map(({ instance }) => instance)).toEqual([older, older, older]);
});
