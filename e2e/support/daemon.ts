/** Another program's server, as a child that does not outlive the tests. */
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { basename } from 'node:path';

export interface Daemon {
  /** Sends the signal, and waits for the exit. */
  end(signal: NodeJS.Signals): Promise<void>;
}

const children = new Map<ChildProcess, NodeJS.Signals>();
// Before their folders are removed.
process.prependListener('exit', () => children.forEach((signal, child) => child.kill(signal)));

/** Resolves once what it has piped matches `ready`. Rejects, with all that, if it exits first. */
export function daemonOf(child: ChildProcess, ready: RegExp, atExit: NodeJS.Signals = 'SIGKILL'): Promise<Daemon> {
  children.set(child, atExit);
  const closed = once(child, 'close').then(() => children.delete(child));
  const end = async (signal: NodeJS.Signals): Promise<void> => {
    child.kill(signal);
    await closed;
  };
  return new Promise((resolve, reject) => {
    let log = '';
    (child.stdout ?? child.stderr)?.on('data', (chunk) => ready.test((log += chunk)) && resolve({ end }));
    closed.then(() => reject(new Error(`${basename(child.spawnfile)} exited before it was ready:\n${log}`)), reject);
  });
}
