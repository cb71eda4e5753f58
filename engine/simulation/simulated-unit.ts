import type { Scalar } from '../documents/model.ts';
import { LIMITS } from '../limits.ts';
import type { TagReading } from '../phase/io.ts';
import type { TagBinding } from '../phase/plan.ts';
import { findTag, fitTag } from '../phase/tags.ts';
import { newVariables, runTask, startTask, taskLine } from '../st/index.ts';
import type { CallReply, Environment, HostBuiltin, Program, Variables } from '../st/index.ts';
import type { UnitPlan } from './plan.ts';

/** By name rather than by slot, so that a new version of the unit takes over whatever still fits. */
export interface SavedUnit {
  format: 1;
  tags: [address: string, value: Scalar][];
  variables: [name: string, value: Scalar][];
}

/** A unit's tags, and the model that moves them. */
export class SimulatedUnit {
  /** Grows whenever `save` would give something else. */
  revision = 0;
  /** Why the model's last step stopped short. The next step tries again. */
  fault: string | null = null;
  private readonly plan: UnitPlan;
  private readonly tags = new Map<string, { binding: TagBinding; value: Scalar }>();
  private readonly variables: Variables;

  constructor(plan: UnitPlan, saved?: SavedUnit) {
    this.plan = plan;
    for (const tag of plan.tags) this.tags.set(tag.address, { binding: tag, value: tag.initial });
    for (const [address, value] of saved?.tags ?? []) this.write(address, value);
    const kept = new Map(saved?.variables);
    this.variables = plan.model ? newVariables(plan.model) : [];
    plan.model?.variables.forEach(({ name }, slot) => (this.variables[slot] = kept.get(name) ?? null));
    this.revision = 0;
  }

  read(address: string): TagReading {
    const tag = this.tags.get(address);
    return tag ? { good: true, value: tag.value } : { good: false, reason: `${this.plan.name} has no such tag` };
  }

  /** Gives the reason if the write fails. */
  write(address: string, value: Scalar): string | undefined {
    const tag = this.tags.get(address);
    if (!tag) return `${this.plan.name} has no such tag`;
    const fitted = fitTag(tag.binding, value);
    if (!fitted.ok) return fitted.message;
    if (tag.value !== fitted.value) this.revision++;
    tag.value = fitted.value;
    return undefined;
  }

  /** Runs the model once. */
  step(seconds: number): void {
    const { model } = this.plan;
    if (!model) return;
    this.variables[0] = seconds;
    const before = [...this.variables];
    this.fault = this.runModel(model);
    if (this.variables.some((value, slot) => typeof value !== 'object' && value !== before[slot])) this.revision++;
  }

  save(): SavedUnit {
    const variables = (this.plan.model?.variables ?? []).flatMap(({ name }, slot): SavedUnit['variables'] => {
      const value = this.variables[slot];
      return slot === 0 || value === undefined || typeof value === 'object' ? [] : [[name, value]];
    });
    return { format: 1, tags: [...this.tags].map(([address, { value }]) => [address, value]), variables };
  }

  private runModel(model: Program): string | null {
    const environment: Environment = {
      variables: this.variables,
      stepTimeMs: () => 0,
      stepIsActive: () => false,
      call: (builtin, args) => this.call(builtin, args),
    };
    const task = startTask(model, 0);
    const outcome = runTask(model, task, environment, LIMITS.instructionsPerScan);
    if (outcome.kind === 'done') return null;
    const cause =
      outcome.kind === 'fault' ? outcome.message : `it needs more than ${LIMITS.instructionsPerScan} instructions`;
    return `modelST, line ${taskLine(model, task)}: ${cause}`;
  }

  private call(builtin: HostBuiltin, [path, value = false]: readonly Scalar[]): CallReply {
    const address = findTag(this.plan.paths, String(path))?.address;
    if (address === undefined) return { kind: 'fault', message: `${this.plan.name} has no tag ${String(path)}` };
    if (builtin === 'READ') return { kind: 'value', value: this.tags.get(address)?.value };
    const failure = this.write(address, value);
    return failure === undefined ? { kind: 'value' } : { kind: 'fault', message: failure };
  }
}
