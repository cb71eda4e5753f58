import { isDeepStrictEqual } from 'node:util';
import { arbitrate, obstaclesTo, type Claim, type Obstacle, type Ruling } from '../../engine/arbitration/index.ts';
import type { RunSummary, UnitWait } from '../protocol/index.ts';

/** A run that holds a unit or waits for one. */
interface Stake {
  run: RunSummary;
  /** For deciding. It takes in what is not yet committed. */
  claim: Claim;
  /** For showing: what it holds as committed. */
  owned: readonly string[];
}

/**
 * Who holds which unit, and who waits. All of it follows from the stored runs, so it is the same after a crash.
 * The store's unique key has the last word.
 */
export class Ownership {
  readonly #stakes = new Map<string, Stake>();
  readonly #owners = new Map<string, RunSummary>();
  #waits = new Map<string, Obstacle[]>();
  #arbitrated = true;

  /** Returns the units that the run has given up for good. */
  update(run: RunSummary, wants: Omit<Claim, 'id'>, owned: readonly string[]): string[] {
    const { id } = run;
    const before = this.#stakes.get(id);
    const matters = wants.held.length > 0 || wants.options.length > 0 || wants.ticket !== null;
    const claim = matters ? { id, ...wants } : undefined;
    if (!isDeepStrictEqual(claim, before?.claim)) this.#arbitrated = false;
    if (claim) this.#stakes.set(id, { run, claim, owned });
    else this.#stakes.delete(id);
    for (const unit of before?.owned ?? []) this.#owners.delete(unit);
    for (const unit of owned) this.#owners.set(unit, run);
    return before?.claim.held.filter((unit) => !wants.held.includes(unit)) ?? [];
  }

  /** What follows from the claims that have changed. Ask again after giving each to its run, until there are none. */
  rulings(): Map<string, Ruling> {
    if (this.#arbitrated) return new Map();
    const claims = this.#claims();
    const { rulings, waits } = arbitrate(claims.some(({ options }) => options.length > 0) ? claims : []);
    [this.#waits, this.#arbitrated] = [waits, true];
    return rulings;
  }

  /** For a run that wants the units at once, and will not queue. */
  obstaclesTo(units: string[]): UnitWait[] {
    return this.#named(obstaclesTo(this.#claims(), units));
  }

  /** For a run that is yet to be, and would go to the back of the queue. Empty if it would have its units at once. */
  waitsOfNewcomer(wants: Omit<Claim, 'id'>): UnitWait[] {
    const newcomer = { id: '', ...wants };
    return this.#named(arbitrate([...this.#claims(), newcomer]).waits.get(newcomer.id) ?? []);
  }

  inUse(unit: string): boolean {
    return this.#claims().some(({ held }) => held.includes(unit));
  }

  ownerOf(unit: string): RunSummary | undefined {
    return this.#owners.get(unit);
  }

  waitsOf(id: string): UnitWait[] {
    return this.#named(this.#waits.get(id) ?? []);
  }

  /** The runs that ask for the unit, next first. */
  queueFor(unit: string): RunSummary[] {
    return [...this.#waits.keys()].flatMap((id) => {
      const stake = this.#stakes.get(id);
      return stake?.claim.options.some(({ take }) => take.includes(unit)) ? stake.run : [];
    });
  }

  #claims(): Claim[] {
    return Array.from(this.#stakes.values(), ({ claim }) => claim);
  }

  #named(obstacles: readonly Obstacle[]): UnitWait[] {
    return obstacles.flatMap(({ unit, why, by }) => {
      const run = this.#stakes.get(by)?.run;
      return run ? { unit, why, run } : [];
    });
  }
}
