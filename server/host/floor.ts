import type { Failure } from '../failure.ts';

/**
 * The right to take units. The only server always has it. In a cluster one node has it at a time, from a look at what
 * all runs hold until what it decided on that is durable.
 */
export class Floor {
  open: boolean;
  wanted = false;
  readonly #ask: (() => void) | undefined;
  #waiting: { work: () => void; reject: (failure: Failure) => void }[] = [];
  #closed: Failure | undefined;

  /** `ask` leads to a call of `use`. */
  constructor(ask: (() => void) | undefined) {
    this.#ask = ask;
    this.open = !ask;
  }

  want(): void {
    if (this.wanted) return;
    this.wanted = true;
    this.#ask?.();
  }

  /** `work` has the floor until it first awaits. */
  run<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.open) return work();
    if (this.#closed) return Promise.reject(this.#closed);
    return new Promise((resolve, reject) => {
      this.#waiting.push({ work: () => resolve((async () => work())()), reject });
      this.want();
    });
  }

  use(first: () => void): void {
    [this.open, this.wanted] = [true, false];
    try {
      first();
      for (const { work } of this.#waiting.splice(0)) work();
    } finally {
      this.open = false;
    }
  }

  close(failure: Failure): void {
    this.#closed = failure;
    for (const { reject } of this.#waiting.splice(0)) reject(failure);
  }
}
