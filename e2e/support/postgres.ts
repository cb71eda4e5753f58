/** PostgreSQL as a real process on loopback, and databases on it. */
import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { chownSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { daemonOf } from './daemon.ts';
import { programPath } from './programs.ts';
import { freePort, temporaryFolder } from './scratch.ts';

export interface TestPostgres {
  /** Of the database `postgres`, as its superuser. */
  url: string;
  port: number;
  stop(): Promise<void>;
  /** On the same port and data. */
  start(): Promise<void>;
}

/** It refuses to run as root. */
const NOBODY = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;

/** With its default, durable settings, but for those given as `name=value`. */
export async function startPostgres(settings: string[] = []): Promise<TestPostgres> {
  const program = realpathSync(programPath('postgres'));
  const [folder, port] = [temporaryFolder(), await freePort()];
  if (NOBODY) chownSync(folder, NOBODY.uid, NOBODY.gid);
  const options = { ...NOBODY, cwd: folder };
  const cluster = ['--username=postgres', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync', folder];
  await promisify(execFile)(join(dirname(program), 'initdb'), cluster, options);

  let stop: TestPostgres['stop'];
  const start = async (): Promise<void> => {
    const args = [
      '-D',
      folder,
      '-h',
      '127.0.0.1',
      '-p',
      String(port),
      '-k',
      '',
      ...settings.flatMap((each) => ['-c', each]),
    ];
    const child = spawn(program, args, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
    // SIGKILL would leave its own children, and its shared memory, behind.
    const daemon = await daemonOf(child, /ready to accept connections/, 'SIGQUIT');
    // Unlike SIGTERM, this does not wait for its clients to leave.
    stop = () => daemon.end('SIGINT');
  };
  await start();
  return { url: `postgres://postgres@127.0.0.1:${port}/postgres`, port, start, stop: () => stop() };
}

/** For tests that never cut the database's own power. */
export function startSharedPostgres(): Promise<TestPostgres> {
  return startPostgres(['fsync=off', 'full_page_writes=off', 'max_connections=300']);
}

/** Behind the server's back. */
export async function query<Row extends object>(url: string, text: string, values: unknown[] = []): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query<Row>(text, values).finally(() => client.end())).rows;
}

let shared: Promise<TestPostgres> | undefined;

/** Its text sorts as English does, like that of most databases and unlike SQLite's. */
const ENGLISH = `template template0 locale_provider icu icu_locale 'en'`;

/** Gives the address of a new, empty database: by default on the server of this run of tests, or else of this process. */
export async function createDatabase(server?: TestPostgres, options = ENGLISH): Promise<string> {
  const url = server?.url ?? process.env.TEST_POSTGRES_URL ?? (await (shared ??= startSharedPostgres())).url;
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await query(url, `create database ${name} ${options}`);
  return new URL(name, url).href;
}

/** The same database by way of a proxy. */
export function throughPort(url: string, port: number): string {
  return Object.assign(new URL(url), { port }).href;
}
