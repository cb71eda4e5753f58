import { createRequire } from 'node:module';
import { Piscina } from 'piscina';

type Options = NonNullable<ConstructorParameters<typeof Piscina>[0]>;

/** Threads that run a module of the server, named from `server/`. They load the build, since they cannot load TypeScript. */
export function startWorkers(module: string, options: Options): Piscina {
  const filename = createRequire(import.meta.url).resolve(`#built/${module}`);
  return new Piscina({ filename, minThreads: 1, idleTimeout: 60_000, recordTiming: false, ...options });
}
