/** Who gets which unit: one owner at a time, first come first served, and never into a deadlock. */
import type { Arbitration, Claim, Obstacle, Option, Ruling } from './claim.ts';
import { stuckAmong, type Holder } from './safety.ts';

function granted(holders: Iterable<Holder>, { id, held }: Claim, { take, ahead }: Option): Holder[] {
  const others = [...holders].flatMap((holder) =>
    holder.id === id ? [] : [{ ...holder, held: holder.held.filter((unit) => !take.includes(unit)) }],
  );
  return [...others, { id, held: [...held, ...take], ahead }];
}

class Round implements Arbitration {
  readonly rulings = new Map<string, Ruling>();
  readonly waits = new Map<string, Obstacle[]>();
  readonly #asking: Map<string, Claim>;
  readonly #owners = new Map<string, string>();
  /** Only those with further needs can be part of a deadlock. */
  #holders: Holder[];
  readonly #waiting: Claim[] = [];
  readonly #promised = new Map<string, string>();
  #lastTicket = 0;

  constructor(claims: readonly Claim[]) {
    const place = ({ ticket }: Claim): number => ticket ?? Number.MAX_SAFE_INTEGER;
    const asking = claims.filter(({ options }) => options.length > 0).sort((one, other) => place(one) - place(other));
    this.#asking = new Map(asking.map((claim) => [claim.id, claim]));
    this.#holders = claims.filter(({ held, ahead }) => held.length > 0 && ahead.length > 0);
    for (const { id, held, ticket } of claims) {
      for (const unit of held) this.#owners.set(unit, id);
      this.#lastTicket = Math.max(this.#lastTicket, ticket ?? 0);
    }
    for (const claim of asking) this.#serveWithBlockers(claim);
    for (const { id, ticket } of asking) {
      if (ticket === null && this.waits.has(id)) this.rulings.set(id, { kind: 'queued', ticket: ++this.#lastTicket });
    }
  }

  /** Whoever stands in a claim's way shares its turn, or the queue itself would be the deadlock. */
  #serveWithBlockers(first: Claim): void {
    const turn = [first];
    const refused: Claim[] = [];
    for (const claim of turn) {
      if (!this.#asking.delete(claim.id)) continue;
      const obstacles = this.#serve(claim);
      if (obstacles.length === 0) continue;
      refused.push(claim);
      this.waits.set(claim.id, obstacles);
      turn.push(...obstacles.flatMap(({ by }) => this.#asking.get(by) ?? []));
    }
    for (const claim of refused) {
      this.#waiting.push(claim);
      for (const unit of claim.options.flatMap(({ take }) => take)) {
        if (!this.#promised.has(unit)) this.#promised.set(unit, claim.id);
      }
    }
  }

  #serve(claim: Claim): Obstacle[] {
    const all = new Map<string, Obstacle>();
    for (const option of claim.options) {
      const obstacles = this.obstacles(claim, option);
      if (obstacles.length === 0) {
        this.#holders = granted(this.#holders, claim, option);
        for (const unit of option.take) this.#owners.set(unit, claim.id);
        this.rulings.set(claim.id, { kind: 'granted', unit: option.unit });
        return [];
      }
      for (const obstacle of obstacles) all.set(`${obstacle.unit} ${obstacle.by}`, obstacle);
    }
    return [...all.values()];
  }

  obstacles(claim: Claim, option: Option): Obstacle[] {
    const taken = option.take.flatMap((unit): Obstacle[] => {
      const [owner, promisee] = [this.#owners.get(unit), this.#promised.get(unit)];
      if (owner !== undefined) return [{ unit, why: 'held', by: owner }];
      return promisee === undefined ? [] : [{ unit, why: 'promised', by: promisee }];
    });
    const [unit] = option.take;
    if (taken.length > 0 || unit === undefined || option.ahead.length === 0) return taken;

    const after = granted(this.#holders, claim, option);
    const stuck = stuckAmong(after);
    if (stuck.some(({ id }) => id === claim.id))
      return stuck.flatMap(({ id }) => (id === claim.id ? [] : [{ unit, why: 'deadlock', by: id }]));
    // Otherwise a stream of newcomers going the opposite way could keep an earlier claim unsafe for ever.
    const crossed = this.#waiting.find((earlier) =>
      earlier.options.every((its) => stuckAmong(granted(after, earlier, its)).some(({ id }) => id === claim.id)),
    );
    return crossed ? [{ unit, why: 'promised', by: crossed.id }] : [];
  }
}

export function arbitrate(claims: readonly Claim[]): Arbitration {
  const { rulings, waits } = new Round(claims);
  return { rulings, waits };
}

/** For one who wants `units` at once, needs no others and will not queue. Empty means that it may take them. */
export function obstaclesTo(claims: readonly Claim[], units: readonly string[]): Obstacle[] {
  const option = { unit: '', take: [...units], ahead: [] };
  return new Round(claims).obstacles({ id: '', held: [], ahead: [], ticket: null, options: [option] }, option);
}
