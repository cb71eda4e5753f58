/** Valkey as a real process on loopback, which keeps nothing on disk. */
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { programPath } from './programs.ts';
import { freePort, temporaryFolder } from './scratch.ts';

export interface TestValkey {
  url: string;
  port: number;
  /** SIGKILL, and waits for the exit. */
  stop(): Promise<void>;
  /** On the same port, and empty. */
  start(): Promise<void>;
}

const children = new Set<ChildProcess>();
process.on('exit', () => children.forEach((child) => child.kill('SIGKILL')));

export async function startValkey(): Promise<TestValkey> {
  const [cwd, port] = [temporaryFolder(), await freePort()];
  let stop: TestValkey['stop'];
  const start = async (): Promise<void> => {
    const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', ''];
    const child = spawn(programPath('valkey-server'), args, { cwd, stdio: ['ignore', 'pipe', 'ignore'] });
    children.add(child);
    const closed = once(child, 'close').then(() => children.delete(child));
    stop = async () => {
      child.kill('SIGKILL');
      await closed;
    };
    await new Promise<void>((resolve, reject) => {
      let log = '';
      child.stdout.on('data', (chunk) => (log += chunk).includes('Ready to accept connections') && resolve());
      closed.then(() => reject(new Error(`valkey-server exited before it was ready:\n${log}`)), reject);
    });
  };
  await start();
  return { url: `valkey://127.0.0.1:${port}`, port, start, stop: () => stop() };
}
