import type { UnitPlan } from '../../engine/simulation/plan.ts';
import type { Device } from './device.ts';

/** The device of a unit that this process connects to itself, through all the unit's versions. */
export class DirectUnit {
  /** Undefined while there is to be none, and while the last one is still closing. */
  device: Device | undefined;
  #plan: UnitPlan | undefined;
  #changes = Promise.resolve();
  readonly #open: (plan: UnitPlan) => Device;

  constructor(open: (plan: UnitPlan) => Device) {
    this.#open = open;
  }

  /** The next device opens only when the last has closed, so that no write of the last can land after one of its own. */
  use(plan: UnitPlan | undefined): Promise<void> {
    if (plan === this.#plan) return this.#changes;
    const closed = this.device?.close();
    [this.#plan, this.device] = [plan, undefined];
    this.#changes = Promise.all([this.#changes, closed]).then(() => {
      if (plan && plan === this.#plan) this.device ??= this.#open(plan);
    });
    return this.#changes;
  }
}
