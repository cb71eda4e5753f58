import type { Clock } from '../clock.ts';
import { Failure } from '../failure.ts';
import { sha256 } from '../store/chain.ts';
import type { Store } from '../store/store.ts';
import { Turns } from '../turns.ts';

const RETRY_MS = 50;
/** Longer than it takes to expel a node that has died in its turn. */
const PATIENCE_MS = 60_000;

/** Work with the same key runs one at a time in the whole cluster. A turn ends with its work, or with its node's lease. */
export class ClusterTurns extends Turns {
  /** As the store has them. */
  readonly held = new Set<string>();
  readonly #store: Store;
  readonly #clock: Clock;
  readonly #node: () => string;

  constructor({ store, clock }: { store: Store; clock: Clock }, node: () => string) {
    super();
    this.#store = store;
    this.#clock = clock;
    this.#node = node;
  }

  override take<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    return super.take(key, async () => {
      const deadlineMs = this.#clock.now().monotonicMs + PATIENCE_MS;
      for (;;) {
        const end = await this.tryToTake(key);
        if (end) return work().finally(end);
        if (this.#clock.now().monotonicMs > deadlineMs)
          throw new Failure('unavailable', 'Another node is still busy with the same thing. Nothing was done');
        await new Promise<void>((resolve) => this.#clock.after(RETRY_MS, resolve));
      }
    });
  }

  /** Gives the function that ends the turn, or undefined if another node has it. Not for a key that is in use here. */
  async tryToTake(name: string): Promise<(() => void) | undefined> {
    const key = sha256(name);
    this.held.add(key);
    let taken = false;
    try {
      taken = await this.#store.write('takeTurn', key, this.#node());
    } finally {
      if (!taken) this.held.delete(key);
    }
    return taken ? () => this.#end(key) : undefined;
  }

  /** Should that fail, the next renewal of the lease ends it. */
  #end(key: string): void {
    this.held.delete(key);
    this.#store.write('endTurn', key, this.#node()).catch(() => {});
  }
}
