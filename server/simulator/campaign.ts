/** Many seeds, and what they came to together. */
import { COVERAGE, type Counts, type Occurrence, type Violation } from './findings.ts';
import { simulate } from './simulation.ts';

export { simulate };

export interface Campaign {
  seeds: number;
  counts: Counts;
  failures: (Violation & { seed: number })[];
}

const OCCURRENCES: Occurrence[] = Object.values(COVERAGE).flat();

export function emptyCampaign(): Campaign {
  return { seeds: 0, counts: {}, failures: [] };
}

export function addTo(total: Campaign, { seeds, counts, failures }: Campaign): void {
  total.seeds += seeds;
  total.failures.push(...failures);
  for (const each of OCCURRENCES) total.counts[each] = (total.counts[each] ?? 0) + (counts[each] ?? 0);
}

export async function runSeeds({ first, seeds }: { first: number; seeds: number }): Promise<Campaign> {
  const total = emptyCampaign();
  for (let seed = first; seed < first + seeds; seed++) {
    const { counts, violation } = await simulate(seed);
    addTo(total, { seeds: 1, counts, failures: violation ? [{ ...violation, seed }] : [] });
  }
  return total;
}

export function neverReached({ counts }: Campaign): Occurrence[] {
  return OCCURRENCES.filter((each) => !counts[each]);
}

export function describeFailure({ seed, check, text }: Campaign['failures'][number]): string {
  return `Seed ${seed} fails the check ${check}. ${text}\n  Replay it: npm run simulate -- --seed ${seed}`;
}

export function describeCounts({ counts }: Campaign): string {
  const count = (each: Occurrence): string =>
    `  ${each.padEnd(24)}${(counts[each] ?? 0).toLocaleString('en').padStart(14)}`;
  return Object.entries(COVERAGE)
    .flatMap(([group, occurrences]) => [group, ...occurrences.map(count)])
    .join('\n');
}
