/** What stands in a run's way that the engine cannot know: other runs, equipment that has changed or is out of reach, and review. */
import type { Ruling } from '../../engine/arbitration/index.ts';
import type { BatchInput } from '../../engine/batch/index.ts';
import type { Request } from '../../engine/phase/index.ts';
import { Failure } from '../failure.ts';
import type { Plant } from '../plant/plant.ts';
import { refusalsUnder } from '../review/seal.ts';
import type { HostedRun } from './hosted-run.ts';
import type { Ownership } from './ownership.ts';
import { describeWait } from './summaries.ts';
import { pinsOf } from './targets.ts';

export const NO_ENGINE = 'No node with the engine role is running';

type Asker = Pick<HostedRun, 'origin' | 'plan' | 'execution'>;

/** Real equipment runs only the very version that the run was made for, and a simulation only a run made for one. */
function isAnother(name: string, { origin, plan }: Asker, plant: Plant): boolean {
  const version = plant.unit(name)?.version;
  if (!plan.realUnits.has(name)) return version?.plan.simulated === false;
  const pin = pinsOf(origin).find((each) => each.kind === 'Unit' && each.name === name);
  return !version?.approved || version.version !== pin?.version;
}

function changeOn(units: string[], asker: Asker, plant: Plant): string | undefined {
  const { execution, origin } = asker;
  const others = units.filter((unit) => isAnother(unit, asker, plant));
  const tags = execution.tags().filter(({ address }) => units.some((unit) => address.startsWith(`${unit}/`)));
  const gone = new Set(others.length > 0 ? others : tags.flatMap((tag) => (plant.has(tag) ? [] : tag.address)));
  if (gone.size === 0) return undefined;
  return `The equipment has changed since this ${origin.kind} was created, at ${[...gone].join(', ')}`;
}

/** Why none of these sets of units can be reached as a whole. */
export function outOfReach(choices: string[][], plant: Plant): string | undefined {
  const problems = choices.map((units) =>
    units.flatMap((unit) => {
      const problem = plant.link(unit)?.problem;
      return problem ? `Unit ${unit} cannot be reached: ${problem}` : [];
    }),
  );
  if (problems.length === 0 || problems.some((each) => each.length === 0)) return undefined;
  return [...new Set(problems.flat())].join('; ');
}

/** The real units that the request would set to work: any one of these sets. Stop and Abort are always tried. */
export function unitsSetToWork({ execution, plan }: Asker, request: Request): string[][] {
  if (request.kind !== 'command' || plan.realUnits.size === 0) return [];
  const { state } = execution.run;
  if (request.command === 'Start' && state === 'Idle') return execution.firstRealUnits();
  if (request.command !== 'Restart' || state !== 'Held') return [];
  const used = execution.currentPhase()?.plan.equipment?.units ?? [];
  return [used.filter((unit) => execution.units.includes(unit))];
}

export function vetoOf(hosted: HostedRun, request: Request, ownership: Ownership, plant: Plant): Failure | undefined {
  const veto = vetoOfTaking(hosted, request, ownership, plant);
  if (veto) return veto;
  const problem = outOfReach(unitsSetToWork(hosted, request), plant);
  return problem ? new Failure('unit-unreachable', problem) : undefined;
}

/** Why the request cannot have the units that it would take at once. */
function vetoOfTaking(hosted: HostedRun, request: Request, ownership: Ownership, plant: Plant): Failure | undefined {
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
  const units = option?.take ?? [];
  // A phase that begins apart from its edge runtime just waits for it.
  const cause = changeOn(units, hosted, plant) ?? (plant.real.apart(units) ? undefined : outOfReach([units], plant));
  return cause ? { kind: 'hold', cause, alarm: 'action-fault' } : ruling;
}
