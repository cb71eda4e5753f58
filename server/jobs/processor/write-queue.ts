import type { Logger } from 'pino';
import { LIMITS } from '../../../engine/limits.ts';
import { timestamp, type Clock } from '../../clock.ts';
import { Failure, messageOf } from '../../failure.ts';
import type { JobWrite, JobWrites } from '../../store/job-writes.ts';
import { StoreError, type Store } from '../../store/store.ts';
import type { JobAcceptance } from './contract.ts';

type Answer = JobWrites['answers'][number];

interface Waiting {
  write: JobWrite;
  resolve(answer: Answer): void;
  reject(failure: Failure): void;
}

interface QueueParts {
  store: Store;
  clock: Clock;
  log: Logger;
  acceptance: JobAcceptance;
}

/** Keeps one transaction in flight while the calls for the next gather. */
export class WriteQueue {
  readonly #parts: QueueParts;
  readonly #committed: (writes: JobWrites) => void;
  readonly #waiting: Waiting[] = [];
  #last: Promise<unknown> = Promise.resolve();
  #working = false;

  constructor(parts: QueueParts, committed: (writes: JobWrites) => void) {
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
    this.#working = true;
    while (this.#waiting.length > 0) {
      await this.#commit(this.#waiting.splice(0, LIMITS.jobCallsPerCommit)).catch((error: unknown) =>
        this.#parts.log.error({ err: error }, 'What follows a commit of job calls failed'),
      );
    }
    this.#working = false;
  }

  /** A write that meets a bug fails alone, and not as an outage, since a broker would deliver it again for ever. */
  async #commit(group: Waiting[]): Promise<void> {
    const { store, clock, acceptance } = this.#parts;
    const writes = group.map(({ write }) => write);
    let result: JobWrites;
    try {
      result = await store.write('applyJobWrites', writes, acceptance, timestamp(clock));
    } catch (error) {
      const isOutage = error instanceof StoreError;
      const failure = isOutage
        ? new Failure('unavailable', `The store failed: ${error.message}`)
        : new Failure('internal', `The server failed on this call: ${messageOf(error)}`);
      for (const waiting of group) {
        if (isOutage || group.length === 1) waiting.reject(failure);
        else await this.#commit([waiting]);
      }
      return;
    }
    // Callers resume only after this turn, and so after the listeners.
    result.answers.forEach((answer, index) => group[index]?.resolve(answer));
    this.#committed(result);
  }
}
