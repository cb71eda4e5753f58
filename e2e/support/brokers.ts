/** Mosquitto and NATS as real processes on loopback. */
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { Kvm } from '@nats-io/kv';
import { connect } from '@nats-io/transport-node';
import { connectAsync } from 'mqtt';
import { daemonOf } from './daemon.ts';
import { programPath } from './programs.ts';
import { freePort, temporaryFolder } from './scratch.ts';

export { freePort };

export type BrokerKind = 'mqtt' | 'nats';

export interface BrokerOptions {
  /** The largest message. */
  maxBytes?: number;
  /** More lines for its config file, which win. */
  config?: string[];
}

export interface TestBroker {
  kind: BrokerKind;
  url: string;
  /** The settings that bind a server to it. */
  env: Record<string, string>;
  /** Gives the folder with what it had stored. */
  stop(): Promise<string>;
  /** On the same port: empty, or from a folder that `stop` gave. */
  start(folder?: string): Promise<void>;
  /** The state topics below the default prefix, written with `/`, and their payloads. */
  retained(): Promise<Map<string, unknown>>;
}

async function retainedOnMqtt(url: string): Promise<Map<string, unknown>> {
  const client = await connectAsync(url, {
    protocolVersion: 5,
    reconnectPeriod: 0,
    properties: { receiveMaximum: 65_535 },
  });
  const topics = new Map<string, unknown>();
  const end = `end/${client.options.clientId}`;
  const ended = new Promise<void>((resolve) =>
    client.on('message', (topic, payload, { retain }) => {
      if (topic === end) resolve();
      else if (retain) topics.set(topic, JSON.parse(String(payload)));
    }),
  );
  await client.subscribeAsync(['phaseline/jobs/#', end], { qos: 1 });
  await client.publishAsync(end, '', { qos: 1 });
  await ended;
  await client.endAsync();
  return topics;
}

async function retainedOnNats(url: string): Promise<Map<string, unknown>> {
  const nats = await connect({ servers: url });
  const topics = new Map<string, unknown>();
  const buckets = new Kvm(nats);
  for await (const { bucket: name } of buckets.list()) {
    const bucket = await buckets.open(name);
    const keys: string[] = [];
    for await (const key of await bucket.keys()) keys.push(key);
    for (const entry of await Promise.all(keys.map((key) => bucket.get(key)))) {
      if (entry?.operation === 'PUT') topics.set(entry.key.replaceAll('.', '/'), entry.json());
    }
  }
  await nats.close();
  return topics;
}

const KINDS = {
  mqtt: {
    program: 'mosquitto',
    ready: / running\n/,
    retained: retainedOnMqtt,
    config: (port: number, folder: string, maxBytes?: number) => [
      `listener ${port} 127.0.0.1`,
      `user ${userInfo().username}`,
      'allow_anonymous true',
      'persistence true',
      `persistence_location ${folder}/`,
      maxBytes ? `max_packet_size ${maxBytes}` : '',
    ],
  },
  nats: {
    program: 'nats-server',
    ready: /Server is ready/,
    retained: retainedOnNats,
    config: (port: number, folder: string, maxBytes?: number) => [
      `listen: "127.0.0.1:${port}"`,
      `jetstream: { store_dir: "${folder}" }`,
      maxBytes ? `max_payload: ${maxBytes}` : '',
    ],
  },
} as const;

export async function startBroker(kind: BrokerKind, options: BrokerOptions = {}): Promise<TestBroker> {
  const { program, ready, retained, config } = KINDS[kind];
  const port = await freePort();
  const url = `${kind}://127.0.0.1:${port}`;
  let stop: TestBroker['stop'];
  const start = async (folder = temporaryFolder()): Promise<void> => {
    const file = join(folder, 'broker.conf');
    writeFileSync(file, [...config(port, folder, options.maxBytes), ...(options.config ?? []), ''].join('\n'));
    const child = spawn(programPath(program), ['-c', file], { stdio: ['ignore', 'ignore', 'pipe'] });
    const daemon = await daemonOf(child, ready);
    stop = async () => {
      // Mosquitto forgets a signal that comes just as it says that it is running.
      const again = setInterval(() => child.kill('SIGTERM'), 500);
      await daemon.end('SIGTERM');
      clearInterval(again);
      return folder;
    };
  };
  await start();
  const env = { PHASELINE_BINDINGS__MACHINERY_JOBS__URL: url };
  return { kind, url, env, start, stop: () => stop(), retained: () => retained(url) };
}
