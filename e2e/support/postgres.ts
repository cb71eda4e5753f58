/** PostgreSQL as a real process on loopback, with an empty cluster and its default, durable settings. */
import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { freePort } from './brokers.ts';
import { programPath } from './programs.ts';
import { temporaryFolder } from './server.ts';

export interface TestPostgres {
  /** Of the database `postgres`, as its superuser. */
  url: string;
  stop(): Promise<void>;
  /** On the same port and data. */
  start(): Promise<void>;
}

/** It refuses to run as root. */
const NOBODY = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;

const children = new Set<ChildProcess>();
// SIGKILL would leave its own children, and its shared memory, behind.
process.on('exit', () => children.forEach((child) => child.kill('SIGQUIT')));

export async function startPostgres(): Promise<TestPostgres> {
  const program = realpathSync(programPath('postgres'));
  const [folder, port] = [temporaryFolder(), await freePort()];
  if (NOBODY) chownSync(folder, NOBODY.uid, NOBODY.gid);
  const options = { ...NOBODY, cwd: folder };
  const cluster = ['--username=postgres', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync', folder];
  await promisify(execFile)(join(dirname(program), 'initdb'), cluster, options);

  let stop: TestPostgres['stop'];
  const start = async (): Promise<void> => {
    const args = ['-D', folder, '-h', '127.0.0.1', '-p', String(port), '-k', ''];
    const child = spawn(program, args, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
    children.add(child);
    const closed = once(child, 'close').then(() => children.delete(child));
    stop = async () => {
      // Unlike SIGTERM, this does not wait for its clients to leave.
      child.kill('SIGINT');
      await closed;
    };
    await new Promise<void>((resolve, reject) => {
      let log = '';
      child.stderr.on('data', (chunk) => (log += chunk).includes('ready to accept connections') && resolve());
      closed.then(() => reject(new Error(`postgres exited before it was ready:\n${log}`)), reject);
    });
  };
  await start();
  return { url: `postgres://postgres@127.0.0.1:${port}/postgres`, start, stop: () => stop() };
}
