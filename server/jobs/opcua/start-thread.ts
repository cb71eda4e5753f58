import { createRequire } from 'node:module';
import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';
import { Worker } from 'node:worker_threads';
import type { Logger } from 'pino';

/** `module` is named from `server/`. node-opcua writes to the console, and standard output is for the greeting alone. */
export function startThread(module: string, log: Logger): Worker {
  const file = createRequire(import.meta.url).resolve(`#built/${module}`);
  const worker = new Worker(file, { stdout: true, stderr: true });
  for (const input of [worker.stdout, worker.stderr]) {
    createInterface({ input }).on('line', (line) => log.debug({ line: stripVTControlCharacters(line) }, 'node-opcua'));
  }
  return worker;
}
