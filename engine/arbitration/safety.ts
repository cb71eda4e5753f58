/** Deadlock is avoided rather than broken: units are only given out while every holder could still get to its end. */
import type { Claim } from './claim.ts';

export type Holder = Pick<Claim, 'id' | 'held' | 'ahead'>;

/** Those that could never finish, in whatever order the others did. This is the banker's test. */
export function stuckAmong(holders: Iterable<Holder>): Holder[] {
  let left = [...holders].filter(({ held, ahead }) => held.length > 0 && ahead.length > 0);
  const owners = new Map(left.flatMap(({ id, held }) => held.map((unit) => [unit, id] as const)));
  const canFinish = ({ id, ahead }: Holder): boolean =>
    ahead.every((need) => need.some((units) => units.every((unit) => (owners.get(unit) ?? id) === id)));
  for (;;) {
    const finishing = new Set(left.filter(canFinish));
    if (finishing.size === 0) return left;
    for (const { held } of finishing) for (const unit of held) owners.delete(unit);
    left = left.filter((holder) => !finishing.has(holder));
  }
}
