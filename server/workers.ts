import { createRequire } from 'node:module';
import { Piscina } from 'piscina';

type Options = NonNullable<ConstructorParameters<typeof Piscina>[0]>;

/** Piscina tries `require` before `import`, and Node 20 aborts if a thread is ended while it requires an ES module. */
const IMPORT_ONLY = ['--no-experimental-require-module'];

/** Threads that run a module of the server, named from `server/`. They load the build, since they cannot load TypeScript. */
export function startWorkers(module: string, options: Options): Piscina {
  const filename = createRequire(import.meta.url).resolve(`#built/${module}`);
  return new Piscina({
    filename,
    execArgv: IMPORT_ONLY,
    minThreads: 1,
    idleTimeout: 60_000,
    recordTiming: false,
    ...options,
  });
}

/** The pool then starts another thread, and only the task at hand is lost. */
export function ranOutOfMemory(error: unknown): boolean {
  return error instanceof Error && 'code' in error && error.code === 'ERR_WORKER_OUT_OF_MEMORY';
}
