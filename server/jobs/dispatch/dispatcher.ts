import type { Logger } from 'pino';
import type { JobState } from '../../../engine/jobs/index.ts';
import { TIMING } from '../../../engine/limits.ts';
import { isPassing, QUEUED_STATES, ScopeQueue, type QueueParts } from './scope-queue.ts';

/** Gives each scope's queue a pass when one is due, at most one a scan, however fast its orders come. */
export class Dispatcher {
  readonly #parts: QueueParts & { log: Logger };
  readonly #reasonsChanged: (scope: string) => void;
  readonly #queues = new Map<string, ScopeQueue>();
  readonly #passes = new Map<string, Promise<void>>();
  #cancelTimer: (() => void) | undefined;
  #stopped = false;

  constructor(parts: QueueParts & { log: Logger }, reasonsChanged: (scope: string) => void) {
    this.#parts = parts;
    this.#reasonsChanged = reasonsChanged;
  }

  start(scopes: Iterable<string>): void {
    for (const scope of scopes) this.wake(scope);
    if (!this.#stopped) this.#tickSoon();
  }

  stop(): Promise<void> {
    this.#stopped = true;
    this.#cancelTimer?.();
    return this.settle();
  }

  async settle(): Promise<void> {
    await Promise.all(this.#passes.values());
  }

  wake(scope: string): void {
    const queue = this.#queues.get(scope) ?? new ScopeQueue(this.#parts, scope);
    this.#queues.set(scope, queue);
    queue.wake();
  }

  /** Every scope, unless one is named. */
  replan(scope?: string): void {
    for (const queue of scope === undefined ? this.#queues.values() : [this.#queues.get(scope)]) queue?.replan();
  }

  whyWaiting(scope: string, id: string, state: JobState): string | null {
    if (!QUEUED_STATES.includes(state)) return null;
    return this.#parts.host.outage ?? this.#queues.get(scope)?.reasons.get(id) ?? 'Waiting for its turn';
  }

  #tickSoon(): void {
    this.#cancelTimer = this.#parts.clock.after(TIMING.scanMs, () => {
      this.#tickSoon();
      if (this.#parts.host.outage) return;
      for (const [scope, queue] of this.#queues) {
        if (queue.isDue && !this.#passes.has(scope)) this.#passes.set(scope, this.#pass(scope, queue));
      }
    });
  }

  async #pass(scope: string, queue: ScopeQueue): Promise<void> {
    try {
      if (await queue.pass()) this.#reasonsChanged(scope);
    } catch (error) {
      if (!isPassing(error) && !this.#stopped)
        this.#parts.log.error({ scope, err: error }, 'An order could not be started');
      queue.retrySoon();
    }
    this.#passes.delete(scope);
  }
}
