/** The calls of a scope begin in the order of asking. Most need not wait for the one before to end. */
export class Lanes {
  readonly #gates = new Map<string, Promise<unknown>>();

  /** For work that takes its place in the write queue at once. */
  pass<Result>(scope: string, work: () => Promise<Result>): Promise<Result> {
    return (this.#gates.get(scope) ?? Promise.resolve()).then(work);
  }

  /** For work of several steps. The scope's later calls wait for all of them. */
  block<Result>(scope: string, work: () => Promise<Result>): Promise<Result> {
    const result = this.pass(scope, work);
    const open = (): void => {
      if (this.#gates.get(scope) === gate) this.#gates.delete(scope);
    };
    const gate = result.then(open, open);
    this.#gates.set(scope, gate);
    return result;
  }

  /** Resolves once every call so far has begun, and those of several steps have ended. */
  async idle(): Promise<void> {
    await Promise.all(this.#gates.values());
  }
}
