/** What stands in a run's way that the engine cannot know: other runs, equipment that has changed, and review. */
import type { Ruling } from '../../engine/arbitration/index.ts';
import type { BatchInput } from '../../engine/batch/index.ts';
import type { Request } from '../../engine/phase/index.ts';
import { Failure } from '../failure.ts';
import type { Plant } from '../plant/plant.ts';
import { refusalsUnder } from '../review/seal.ts';
import type { HostedRun } from './hosted-run.ts';
import type { Ownership } from './ownership.ts';
import { describeWait } from './summaries.ts';

function changeOn(units: string[], { execution, origin }: HostedRun, plant: Plant): string | undefined {
  const tags = execution.tags().filter(({ address }) => units.some((unit) => address.startsWith(`${unit}/`)));
  const gone = new Set(tags.flatMap((tag) => (plant.has(tag) ? [] : tag.address)));
  if (gone.size === 0) return undefined;
  return `The equipment has changed since this ${origin.kind} was created, at ${[...gone].join(', ')}`;
}

/** Why the request cannot have the units that it would take at once. */
export function vetoOf(hosted: HostedRun, request: Request, ownership: Ownership, plant: Plant): Failure | undefined {
  const units = hosted.execution.unitsNeededBy(request, plant);
  if (units.length === 0) return undefined;
  // Those that it has given up, but not yet durably, are still its own.
  const reserved = hosted.reservedUnits;
  const [wait] = ownership.obstaclesTo(units.filter((unit) => !reserved.includes(unit)));
  if (wait) return new Failure('unit-taken', `Unit ${describeWait(wait)} (${wait.run.id})`);
  const change = changeOn(units, hosted, plant);
  return change ? new Failure('unit-changed', `${change}. Create the ${hosted.origin.kind} again`) : undefined;
}

export function objectionOfReview({ seal, execution }: HostedRun, request: Request): string | undefined {
  return request.kind === 'command' ? refusalsUnder(seal, execution.run.state)[request.command] : undefined;
}

/** A batch must not begin on a unit where it could open a valve and then not find it again, so it holds instead. */
export function inputFor(hosted: HostedRun, ruling: Ruling, plant: Plant): BatchInput {
  if (ruling.kind !== 'granted') return ruling;
  const option = hosted.execution.claim().options.find(({ unit }) => unit === ruling.unit);
  const change = changeOn(option?.take ?? [], hosted, plant);
  return change ? { kind: 'hold', cause: change, alarm: 'action-fault' } : ruling;
}
