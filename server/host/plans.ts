import type { RunOrigin } from '../store/schema.ts';
import type { Store } from '../store/store.ts';
import { loadBatchPlan } from './batch-execution.ts';
import type { LoadedPlan } from './execution.ts';
import { loadPhasePlan } from './phase-execution.ts';

/** A plan on its way into the store. */
export interface PlanText {
  hash: string;
  text: string;
}

const LOADERS = { phase: loadPhasePlan, batch: loadBatchPlan };

/** The stored plans that runs have asked for. All runs of a plan share one copy. */
export class Plans {
  readonly #store: Store;
  readonly #stored = new Map<string, LoadedPlan>();
  /** An order that waits for a unit is tried again and again with a plan that is not stored yet. */
  readonly #parsed = new WeakMap<PlanText, LoadedPlan>();

  constructor(store: Store) {
    this.#store = store;
  }

  isStored(hash: string): boolean {
    return this.#stored.has(hash);
  }

  parse(kind: RunOrigin['kind'], text: PlanText): LoadedPlan {
    const plan = this.#stored.get(text.hash) ?? this.#parsed.get(text) ?? LOADERS[kind](text.text);
    this.#parsed.set(text, plan);
    return plan;
  }

  markStored(hash: string, plan: LoadedPlan): void {
    this.#stored.set(hash, plan);
  }

  /** Fails only if the store does. A plan that is missing or damaged throws later, against the run that needs it. */
  async fetch({ kind, planHash: hash }: Pick<RunOrigin, 'kind' | 'planHash'>): Promise<() => LoadedPlan> {
    const row = this.isStored(hash)
      ? undefined
      : await this.#store.reads.selectFrom('plans').select('plan').where('hash', '=', hash).executeTakeFirst();
    return () => {
      const plan = this.#stored.get(hash) ?? (row && this.parse(kind, { hash, text: row.plan }));
      if (!plan) throw new Error(`its plan ${hash} is missing from the store`);
      this.markStored(hash, plan);
      return plan;
    };
  }
}
