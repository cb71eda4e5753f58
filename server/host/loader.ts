import type { Cluster } from '../cluster/cluster.ts';
import { Failure } from '../failure.ts';
import type { ClaimedRun } from '../store/claim.ts';
import { DORMANT_STATES } from '../store/run-writes.ts';
import type { RunRow } from '../store/schema.ts';
import { Turns } from '../turns.ts';
import type { LoadedPlan } from './execution.ts';
import type { HostedRun } from './hosted-run.ts';
import type { HostParts } from './parts.ts';
import type { Plans } from './plans.ts';
import type { Tenure } from './tenure.ts';

export type Whereabouts = 'loaded' | 'missing' | 'elsewhere';

/** Brings runs from the store into a tenure. */
export class Loader {
  /** By run. */
  readonly turns = new Turns();
  readonly #parts: HostParts;
  readonly #plans: Plans;
  readonly #current: () => Tenure;
  #adopting: Promise<unknown> | undefined;

  /** `current` throws while there is no tenure. */
  constructor(parts: HostParts, plans: Plans, current: () => Tenure) {
    this.#parts = parts;
    this.#plans = plans;
    this.#current = current;
  }

  hosted(run: string): HostedRun | undefined {
    try {
      return this.#current().runs.get(run);
    } catch {
      return undefined;
    }
  }

  /** Claims the live runs that a new tenure begins with, or the ones named. They are adopted by calling the result. */
  async claim(ids: string[] | null): Promise<(tenure: Tenure) => void> {
    const { store, cluster } = this.#parts;
    const claimed = await (cluster ? store.write('claimFor', cluster.id, ids) : store.write('claim', ids?.[0] ?? null));
    const plans = new Map<string, () => LoadedPlan>();
    const adoptions: [ClaimedRun, () => LoadedPlan][] = [];
    for (const stored of claimed) {
      const plan = plans.get(stored.planHash) ?? (await this.#plans.fetch(stored));
      plans.set(stored.planHash, plan);
      adoptions.push([stored, plan]);
    }
    return (tenure) => adoptions.forEach((adoption) => tenure.adopt(...adoption));
  }

  /** Live runs whose owner is gone. */
  async adoptOrphans(ids: string[]): Promise<void> {
    const adopted = this.#adopt(this.#current(), ids);
    this.#adopting = adopted.catch(() => {});
    await adopted;
  }

  async #adopt(tenure: Tenure, ids: string[]): Promise<void> {
    const adoptInto = await this.claim(ids);
    if (this.#current() !== tenure) throw new Failure('unavailable', 'The store failed meanwhile. Nothing was done');
    adoptInto(tenure);
  }

  load(run: string): Promise<Whereabouts> {
    return this.turns.take(run, async () => {
      const tenure = this.#current();
      if (tenure.runs.has(run)) return 'loaded';
      const { cluster } = this.#parts;
      if (cluster) {
        const before = await this.#standing(run);
        if (before && !this.#mayLoad(before, cluster, tenure)) return 'elsewhere';
        // It can be this node's because a round is just taking it over.
        await this.#adopting;
      }
      if (!tenure.runs.has(run)) await this.#adopt(tenure, [run]);
      if (tenure.runs.has(run)) return 'loaded';
      const after = await this.#standing(run);
      if (!after) return 'missing';
      return cluster && after.owner !== cluster.id ? 'elsewhere' : 'loaded';
    });
  }

  /** A live orphan is left to the rounds, which bring its simulated units along. */
  #mayLoad({ owner, state }: Pick<RunRow, 'owner' | 'state'>, cluster: Cluster, tenure: Tenure): boolean {
    if (owner !== cluster.id)
      return tenure.takesRuns && DORMANT_STATES.includes(state) && !cluster.membership.has(owner);
    if (!tenure.takesRuns) throw new Failure('unavailable', 'This node is stopping. Nothing was done');
    return true;
  }

  async ownerIsAnother(run: string): Promise<boolean> {
    const { cluster } = this.#parts;
    return cluster !== undefined && (await this.#standing(run))?.owner !== cluster.id;
  }

  #standing(run: string): Promise<Pick<RunRow, 'owner' | 'state'> | undefined> {
    return this.#parts.store.reads
      .selectFrom('runs')
      .select(['owner', 'state'])
      .where('id', '=', run)
      .executeTakeFirst();
  }
}
