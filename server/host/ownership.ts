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
  /** Of those that ask in the same scan, the one that had a stake first is served first. */
  order: number;
}

function onlyHolds({ ahead, ticket, options }: Claim): boolean {
  return ahead.length === 0 && ticket === null && options.length === 0;
}

function askedFor({ options }: Claim): string[] {
  return options.flatMap(({ take }) => take);
}

function sameUnits(one: readonly string[], other: readonly string[]): boolean {
  return one.length === other.length && one.every((unit, index) => unit === other[index]);
}

function isSame(one: Claim | undefined, other: Claim | undefined): boolean {
  if (!one || !other) return one === other;
  return onlyHolds(one) && onlyHolds(other) ? sameUnits(one.held, other.held) : isDeepStrictEqual(one, other);
}

/**
 * Who holds which unit, and who waits. All of it follows from the stored runs, so it is the same after a crash.
 * The store's unique key has the last word.
 */
export class Ownership {
  readonly #stakes = new Map<string, Stake>();
  /** Those that do more than hold. */
  readonly #contenders = new Set<Stake>();
  readonly #holders = new Map<string, Stake[]>();
  readonly #owners = new Map<string, RunSummary>();
  #waits = new Map<string, Obstacle[]>();
  #arbitrated = true;
  #staked = 0;

  /** Returns the units that the run has given up for good. */
  update(run: RunSummary, { held, ahead, ticket, options }: Omit<Claim, 'id'>, owned: readonly string[]): string[] {
    const { id } = run;
    const before = this.#stakes.get(id);
    const matters = held.length > 0 || options.length > 0 || ticket !== null;
    const claim = matters ? { id, held, ahead, ticket, options } : undefined;
    const changed = !isSame(claim, before?.claim);
    // Most changes of a run change nothing here but how it is shown.
    if (before && !changed && sameUnits(owned, before.owned)) {
      before.run = run;
      for (const unit of owned) this.#owners.set(unit, run);
      return [];
    }
    if (changed) this.#arbitrated = false;
    if (before) this.#remove(before);
    if (claim) this.#add({ run, claim, owned, order: before?.order ?? this.#staked++ });
    for (const unit of owned) this.#owners.set(unit, run);
    return before?.claim.held.filter((unit) => !held.includes(unit)) ?? [];
  }

  forget(run: RunSummary): string[] {
    return this.update(run, { held: [], ahead: [], ticket: null, options: [] }, []);
  }

  staked(): RunSummary[] {
    return Array.from(this.#stakes.values(), ({ run }) => run);
  }

  /** The last rulings were not all given. */
  reconsider(): void {
    this.#arbitrated = false;
  }

  #add(stake: Stake): void {
    const { claim } = stake;
    this.#stakes.set(claim.id, stake);
    if (!onlyHolds(claim)) this.#contenders.add(stake);
    for (const unit of claim.held) this.#holders.set(unit, [...(this.#holders.get(unit) ?? []), stake]);
  }

  #remove(stake: Stake): void {
    this.#stakes.delete(stake.claim.id);
    this.#contenders.delete(stake);
    // News of other nodes' runs can name a unit's next owner first.
    for (const unit of stake.owned) if (this.#owners.get(unit)?.id === stake.claim.id) this.#owners.delete(unit);
    for (const unit of stake.claim.held) {
      const others = this.#holders.get(unit)?.filter((each) => each !== stake) ?? [];
      if (others.length > 0) this.#holders.set(unit, others);
      else this.#holders.delete(unit);
    }
  }

  /** What follows from the claims that have changed. Ask again after giving each to its run, until there are none. */
  rulings(): Map<string, Ruling> {
    if (this.#arbitrated) return new Map();
    const anyAsks = [...this.#contenders].some(({ claim }) => claim.options.length > 0);
    const { rulings, waits } = arbitrate(anyAsks ? this.#claimsOver([]) : []);
    [this.#waits, this.#arbitrated] = [waits, true];
    return rulings;
  }

  /** For a run that wants the units at once, and will not queue. */
  obstaclesTo(units: string[]): UnitWait[] {
    return this.#named(obstaclesTo(this.#claimsOver(units), units));
  }

  /** For a run that is yet to be, and would go to the back of the queue. Empty if it would have its units at once. */
  waitsOfNewcomer(wants: Omit<Claim, 'id'>): UnitWait[] {
    const newcomer = { id: '', ...wants };
    const claims = [...this.#claimsOver(askedFor(newcomer)), newcomer];
    return this.#named(arbitrate(claims).waits.get(newcomer.id) ?? []);
  }

  inUse(unit: string): boolean {
    return this.#holders.has(unit);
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

  /** All that bear on who gets `units`. A run that only holds counts only where somebody asks for what it holds. */
  #claimsOver(units: string[]): Claim[] {
    const stakes = new Set(this.#contenders);
    const asked = new Set([...units, ...[...stakes].flatMap(({ claim }) => askedFor(claim))]);
    for (const unit of asked) for (const holder of this.#holders.get(unit) ?? []) stakes.add(holder);
    return [...stakes].sort((one, other) => one.order - other.order).map(({ claim }) => claim);
  }

  #named(obstacles: readonly Obstacle[]): UnitWait[] {
    return obstacles.flatMap(({ unit, why, by }) => {
      const run = this.#stakes.get(by)?.run;
      return run ? { unit, why, run } : [];
    });
  }
}
