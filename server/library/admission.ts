import { startWorkers } from '../workers.ts';
import type * as Tasks from './admission-worker.ts';

type TaskName = keyof typeof Tasks;

/** Two threads, so that one large document does not keep a phase from being created. */
export class AdmissionWorkers {
  readonly #pool = startWorkers('library/admission-worker', { maxThreads: 2, name: 'admitFiles' });

  run<Name extends TaskName>(
    name: Name,
    task: Parameters<(typeof Tasks)[Name]>[0],
  ): Promise<ReturnType<(typeof Tasks)[Name]>> {
    return this.#pool.run(task, { name }) as Promise<ReturnType<(typeof Tasks)[Name]>>;
  }

  close(): Promise<void> {
    return this.#pool.destroy();
  }
}
