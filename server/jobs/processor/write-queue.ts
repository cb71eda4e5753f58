import { LIMITS } from '../../../engine/limits.ts';
import { timestamp, type Clock } from '../../clock.ts';
import { Failure, messageOf } from '../../failure.ts';
import type { JobWrite, JobWrites } from '../../store/job-writes.ts';
import type { Store } from '../../store/store.ts';
import type { JobAcceptance } from './contract.ts';

type Answer = JobWrites['answers'][number];

interface Waiting {
  write: JobWrite;
  resolve(answer: Answer): void;
  reject(failure: Failure): void;
}

/** Keeps one transaction in flight while the calls for the next gather. */
export class WriteQueue {
  readonly #parts: { store: Store; clock: Clock; acceptance: JobAcceptance };
  readonly #committed: (writes: JobWrites) => void;
  readonly #waiting: Waiting[] = [];
  #last: Promise<unknown> = Promise.resolve();
  #working = false;

  constructor(
    parts: { store: Store; clock: Clock; acceptance: JobAcceptance },
    committed: (writes: JobWrites) => void,
  ) {
    this.#parts = parts;
    this.#committed = committed;
  }

  add(write: JobWrite): Promise<Answer> {
    const answer = new Promise<Answer>((resolve, reject) => this.#waiting.push({ write, resolve, reject }));
    this.#last = answer.catch(() => undefined);
    if (!this.#working) void this.#work();
    return answer;
  }

  /** Resolves once all that was added so far has its answer. */
  drained(): Promise<unknown> {
    return this.#last;
  }

  async #work(): Promise<void> {
    const { store, clock, acceptance } = this.#parts;
    this.#working = true;
    while (this.#waiting.length > 0) {
      const group = this.#waiting.splice(0, LIMITS.jobCallsPerCommit);
      const writes = group.map(({ write }) => write);
      try {
        const result = await store.write('applyJobWrites', writes, acceptance, timestamp(clock));
        // Callers resume only after this turn, and so after the listeners.
        result.answers.forEach((answer, index) => group[index]?.resolve(answer));
        this.#committed(result);
      } catch (error) {
        for (const waiting of group)
          waiting.reject(new Failure('unavailable', `The store failed: ${messageOf(error)}`));
      }
    }
    this.#working = false;
  }
}
