/** What keeps a run from its units that the engine cannot know: other runs, and equipment that has changed. */
import type { Ruling } from '../../engine/arbitration/index.ts';
import type { BatchInput } from '../../engine/batch/index.ts';
import type { Request } from '../../engine/phase/index.ts';
import { Failure } from '../failure.ts';
import type { Plant } from '../plant/plant.ts';
import type { HostedRun } from './hosted-run.ts';
import type { Ownership } from './ownership.ts';
import { describeWait } from './summaries.ts';

function changeOn(unit: string, { execution, origin }: HostedRun, plant: Plant): string | undefined {
  const gone = new Set(execution.tagsOn(unit).flatMap((tag) => (plant.has(tag) ? [] : tag.address)));
  if (gone.size === 0) return undefined;
  return `The equipment has changed since this ${origin.kind} was created, at ${[...gone].join(', ')}`;
}

/** Why the request cannot have the units that it would take at once. */
export function vetoOf(hosted: HostedRun, request: Request, ownership: Ownership, plant: Plant): Failure | undefined {
  const units = hosted.execution.unitsNeededBy(request, plant);
  const [home] = units;
  if (home === undefined) return undefined;
  // Those that it has given up, but not yet durably, are still its own.
  const reserved = hosted.reservedUnits;
  const [wait] = ownership.obstaclesTo(units.filter((unit) => !reserved.includes(unit)));
  if (wait) return new Failure('unit-taken', `Unit ${describeWait(wait)} (${wait.run.id})`);
  const change = changeOn(home, hosted, plant);
  return change ? new Failure('unit-changed', `${change}. Create the ${hosted.origin.kind} again`) : undefined;
}

/** A batch must not begin on a unit where it could open a valve and then not find it again, so it holds instead. */
export function inputFor(hosted: HostedRun, ruling: Ruling, plant: Plant): BatchInput {
  const change = ruling.kind === 'granted' && changeOn(ruling.unit, hosted, plant);
  return change ? { kind: 'hold', cause: change, alarm: 'action-fault' } : ruling;
}
