/** What is particular to hosting a lone phase, and to hosting a batch. */
import { arbitrate } from '../arbitration/index.ts';
import { advanceBatch, batchQuietForMs, batchStatus, claimOf, currentPhase, phaseAt } from '../batch/index.ts';
import type { BatchAdvance, BatchInput, BatchPhase, BatchPlan, BatchStatus, CurrentPhase } from '../batch/index.ts';
import { advance, phaseStatus, quietForMs } from '../phase/index.ts';
import type { Advance, Input, PhaseStatus, Plan, World } from '../phase/index.ts';
import { VirtualHost } from './virtual-host.ts';

export class PhaseHost extends VirtualHost<Plan, Advance, Input> {
  readonly kind = 'phase';

  get status(): PhaseStatus {
    return phaseStatus(this.plan, this.run, this.plant);
  }

  get phase(): CurrentPhase {
    return { path: '', plan: this.plan, run: this.run };
  }

  get phasePlans(): readonly Plan[] {
    return [this.plan];
  }

  phaseAt(): BatchPhase {
    return { plan: this.plan, run: this.run, unit: this.plan.equipment?.units[0] ?? null, status: () => this.status };
  }

  protected advance(input: Input, world: World): Advance {
    return advance(this.plan, this.run, input, world);
  }

  protected quietForMs(last: Advance, world: World): number {
    return quietForMs(this.plan, last, world);
  }

  protected ruling(): undefined {
    return undefined;
  }
}

export class BatchHost extends VirtualHost<BatchPlan, BatchAdvance, BatchInput> {
  readonly kind = 'batch';

  get status(): BatchStatus {
    return batchStatus(this.plan, this.run, this.plant);
  }

  /** The latest to have started. */
  get phase(): CurrentPhase | null {
    return currentPhase(this.plan, this.run);
  }

  get phasePlans(): readonly Plan[] {
    return this.plan.phases;
  }

  phaseAt(path: string): BatchPhase | undefined {
    return phaseAt(this.plan, this.run, path);
  }

  protected advance(input: BatchInput, world: World): BatchAdvance {
    return advanceBatch(this.plan, this.run, input, world);
  }

  protected quietForMs(last: BatchAdvance, world: World): number {
    return batchQuietForMs(this.plan, last, world);
  }

  /** It has the plant to itself, and still gets its units from the real arbiter. */
  protected ruling(): BatchInput | undefined {
    const id = 'scenario';
    return arbitrate([{ ...claimOf(this.plan, this.run), id }]).rulings.get(id);
  }
}

export type Host = PhaseHost | BatchHost;
