/** An asyncua server. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Scalar } from '../../../../engine/documents/model.ts';
import { programPath } from '../../../../e2e/support/programs.ts';

export interface Peer {
  port: number;
  get(name: string): Promise<unknown>;
  put(name: string, value: Scalar, status?: string): Promise<unknown>;
  /** Lets the method `Linger` return. */
  release(): Promise<unknown>;
  signal(name: 'SIGSTOP' | 'SIGCONT'): void;
  kill(): Promise<unknown>;
}

/** `otherNamespaces` are registered before its own, and so move its index. */
export async function startPeer(folder: string, port = 0, otherNamespaces = 0): Promise<Peer> {
  const args = [join(import.meta.dirname, 'peer.py'), folder, String(port), String(otherNamespaces)];
  const child = spawn(programPath('python'), args, { stdio: ['pipe', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const answer = async (): Promise<unknown> => JSON.parse(String((await lines.next()).value));
  const ask = (...request: Scalar[]): Promise<unknown> => {
    child.stdin.write(`${JSON.stringify(request)}\n`);
    return answer();
  };
  return {
    port: Number(await answer()),
    get: (name) => ask('get', name),
    put: (name, value, status = 'Good') => ask('put', name, value, status),
    release: () => ask('release'),
    signal: (name) => void child.kill(name),
    kill: () => (child.kill('SIGKILL'), exited),
  };
}
