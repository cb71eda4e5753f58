import { LIMITS } from '../../engine/limits.ts';
import { Failure } from '../failure.ts';
import { ranOutOfMemory, startWorkers } from '../workers.ts';
import type * as Tasks from './admission-worker.ts';

type TaskName = keyof typeof Tasks;

const HEAP_MB = LIMITS.admissionHeapBytes / 2 ** 20;

function explain(error: unknown): never {
  if (!ranOutOfMemory(error)) throw error;
  const limit = `the limit of ${HEAP_MB} MB, or of Node's --max-old-space-size`;
  throw new Failure('limit-exceeded', `Checking these documents needs more memory than ${limit}. Nothing was changed`);
}

/** Two threads, so that one large document does not keep a phase from being created. */
export class AdmissionWorkers {
  readonly #pool = startWorkers('library/admission-worker', {
    maxThreads: 2,
    name: 'admitFiles',
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });

  run<Name extends TaskName>(
    name: Name,
    task: Parameters<(typeof Tasks)[Name]>[0],
  ): Promise<ReturnType<(typeof Tasks)[Name]>> {
    return this.#pool.run(task, { name }).catch(explain) as Promise<ReturnType<(typeof Tasks)[Name]>>;
  }

  close(): Promise<void> {
    return this.#pool.destroy();
  }
}
