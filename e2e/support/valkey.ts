/** Valkey as a real process on loopback, which keeps nothing on disk. */
import { spawn } from 'node:child_process';
import { daemonOf } from './daemon.ts';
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

export async function startValkey(): Promise<TestValkey> {
  const [cwd, port] = [temporaryFolder(), await freePort()];
  let stop: TestValkey['stop'];
  const start = async (): Promise<void> => {
    const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', ''];
    const child = spawn(programPath('valkey-server'), args, { cwd, stdio: ['ignore', 'pipe', 'ignore'] });
    const daemon = await daemonOf(child, /Ready to accept connections/);
    stop = () => daemon.end('SIGKILL');
  };
  await start();
  return { url: `valkey://127.0.0.1:${port}`, port, start, stop: () => stop() };
}
