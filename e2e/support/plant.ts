/** `phaseline plant` as a real process on loopback, and the steps that put its units into service. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { signedBy, type Client } from './api-client.ts';
import { launch, temporaryFolder } from './server.ts';

export interface PlantOptions {
  /** YAML with simulated Units. The examples by default. */
  documents?: string;
  /** The edge runtime that `units` name. */
  edge?: string;
  /** With one, the tags outlast a restart. */
  data?: string;
  speed?: number;
  /** A free one by default. */
  port?: number;
  /** Asks for this user, whose password is the secret `plant`. */
  user?: string;
  env?: Record<string, string>;
}

export interface PlantWrite {
  /** By the plant's own clock. */
  atMs: number;
  /** `unit/module.TAG` */
  address: string;
  value: unknown;
}

export interface RunningPlant {
  endpoint: string;
  port: number;
  pid: number;
  /** The connected twins of its Units, as YAML. */
  units: string;
  /** Every write that this process has taken from a client so far, oldest first. */
  writes(): PlantWrite[];
  /** SIGKILL, and waits for the exit. */
  kill(): Promise<void>;
  /** SIGTERM, and gives the exit code. */
  stop(): Promise<number | null>;
  /** On the same port, after a kill if this one still runs. */
  restart(changes?: PlantOptions): Promise<RunningPlant>;
}

export async function startPlant(options: PlantOptions = {}): Promise<RunningPlant> {
  const { documents, env, port = 0, ...flags } = options;
  const folder = temporaryFolder();
  const [source, twins] = [join(folder, 'source.yaml'), join(folder, 'twins.yaml')];
  const args = Object.entries({ ...flags, port, 'write-units': twins }).flatMap(([flag, value]) =>
    value === undefined ? [] : [`--${flag}`, String(value)],
  );
  if (documents !== undefined) writeFileSync(source, documents);
  const child = launch(['plant', ...(documents === undefined ? [] : [source]), ...args], { TMPDIR: folder, ...env });
  const [, endpoint = '', bound] = await child.prints(/(opc\.tcp:\/\/\S+:(\d+))\n/);
  return {
    endpoint,
    port: Number(bound),
    pid: child.pid,
    units: readFileSync(twins, 'utf8'),
    writes: () =>
      [...child.output().matchAll(/^(\S+Z) (\S+) := (.+)\n/gm)].map(([, at = '', address = '', value = '']) => ({
        atMs: Date.parse(at),
        address,
        value: JSON.parse(value),
      })),
    kill: child.kill,
    stop: child.stop,
    restart: (changes) => child.kill().then(() => startPlant({ ...options, port: Number(bound), ...changes })),
  };
}

/** Has the demo's supervisor sign. `client` is anybody who is signed in. */
export async function approve(client: Client, kind: string, name: string, version = 1): Promise<void> {
  const answer = await client.post(`/documents/${kind}/${name}/versions/${version}/approve`, signedBy('supervisor'));
  expect(answer.body).toMatchObject({ status: 'approved' });
}

/** Saves the documents, and has each one approved. */
export async function saveApproved(author: Client, yaml: string): Promise<void> {
  const { status, body } = await author.post('/documents', yaml);
  expect(status, JSON.stringify(body)).toBe(201);
  for (const { kind, name, version } of body.items) await approve(author, kind, name, version);
}

/** Waits until the server is connected to these units. */
export async function reachable(client: Client, ...units: string[]): Promise<void> {
  for (const unit of units) {
    await expect
      .poll(async () => (await client.get(`/units/${unit}`)).body, { timeout: 60_000, intervals: [100] })
      .toMatchObject({ link: { problem: null } });
  }
}
