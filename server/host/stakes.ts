/** What the runs of a tenure hold and ask for, as its ownership is told. */
import type { Need } from '../../engine/arbitration/index.ts';
import type { Plant } from '../plant/plant.ts';
import type { RunSummary } from '../protocol/index.ts';
import type { HostedRun } from './hosted-run.ts';
import type { Ownership } from './ownership.ts';
import { runSummary } from './summaries.ts';

export function summaryOf({ origin, committed }: HostedRun): RunSummary {
  return runSummary(origin, committed?.shown.headline ?? { state: 'Idle', message: '' });
}

export function stake(ownership: Ownership, hosted: HostedRun, plant: Plant): void {
  const { ahead, ticket, options } = hosted.execution.claim();
  const claim = { held: hosted.reservedUnits, ahead, ticket, options };
  const freed = ownership.update(summaryOf(hosted), claim, hosted.committed?.units ?? []);
  for (const unit of freed) plant.freed(unit);
}

/**
 * A run that nothing scans keeps the units that the store has for it, and asks for no more. Its needs still count,
 * or another could take a unit meanwhile that leaves the two in a deadlock once it is loaded again.
 */
export function strand(ownership: Ownership, run: RunSummary, units: string[], ahead: Need[]): void {
  ownership.update(run, { held: units, ahead, ticket: null, options: [] }, units);
}
