import { phaseStatus } from '../../engine/phase/index.ts';
import type { Request } from '../../engine/phase/io.ts';
import { Failure } from '../failure.ts';
import type { Plant } from '../plant/plant.ts';
import type { RunOrigin } from '../store/schema.ts';
import type { HostedRun } from './hosted-run.ts';

/** Whether the request would set a run that holds no unit to work on its equipment. */
export function needsUnits({ holdsUnits, plan: { plan }, run }: HostedRun, request: Request, plant: Plant): boolean {
  if (holdsUnits || request.kind !== 'command') return false;
  const { command } = request;
  const runsChart =
    command === 'Start' ||
    (command === 'Reset' && plan.charts.resettingChart) ||
    (command === 'Abort' && (plan.charts.abortingChart ?? plan.equipment?.safeState));
  return Boolean(runsChart) && phaseStatus(plan, run, plant).refusals[command] === null;
}

/** Which run holds which unit. The store's unique key has the last word. */
export class Ownership {
  readonly #owners = new Map<string, RunOrigin>();

  ownerOf(unit: string): RunOrigin | undefined {
    return this.#owners.get(unit);
  }

  checkFree(units: readonly string[]): void {
    for (const unit of units) {
      const owner = this.#owners.get(unit);
      if (owner) throw new Failure('unit-taken', `Unit ${unit} is in use by phase ${owner.template} (${owner.id})`);
    }
  }

  take(units: readonly string[], owner: RunOrigin): void {
    for (const unit of units) this.#owners.set(unit, owner);
  }

  free(units: readonly string[], owner: RunOrigin): void {
    for (const unit of units) if (this.#owners.get(unit)?.id === owner.id) this.#owners.delete(unit);
  }
}
