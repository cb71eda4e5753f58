import type { Scalar } from '../documents/model.ts';
import { LIMITS } from '../limits.ts';
import { isMtpStateAddress, mtpStateAddress, type SavedMtpService, SimulatedMtpService } from '../mtp/index.ts';
import type { CallOutcome, MtpRequest, TagReading } from '../phase/io.ts';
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
  mtp?: [service: string, saved: SavedMtpService][];
}

/** A unit's tags and MTP services, and the model that moves them. */
export class SimulatedUnit {
  /** By the service's name. */
  readonly mtp = new Map<string, SimulatedMtpService>();
  /** Why the model's last step stopped short. The next step tries again. */
  fault: string | null = null;
  /** That was for lack of instructions. */
  overran = false;
  private readonly plan: UnitPlan;
  private readonly tags = new Map<string, { binding: TagBinding; value: Scalar }>();
  private readonly variables: Variables;
  private changes = 0;

  constructor(plan: UnitPlan, saved?: SavedUnit) {
    this.plan = plan;
    for (const tag of plan.tags) this.tags.set(tag.address, { binding: tag, value: tag.initial });
    for (const [address, value] of saved?.tags ?? []) this.write(address, value);
    const kept = new Map(saved?.variables);
    this.variables = plan.model ? newVariables(plan.model) : [];
    plan.model?.variables.forEach(({ name }, slot) => (this.variables[slot] = kept.get(name) ?? null));
    const keptServices = new Map(saved?.mtp);
    for (const { name, mtp } of plan.offers) {
      const behaviour = plan.services.findLast(({ key }) => key === `${plan.name}/${name}`);
      if (mtp) this.mtp.set(name, new SimulatedMtpService(mtp, behaviour, keptServices.get(name)));
    }
    this.changes = 0;
  }

  /** Grows whenever `save` would give something else. */
  get revision(): number {
    let sum = this.changes;
    for (const { revision } of this.mtp.values()) sum += revision;
    return sum;
  }

  /** Whether a step can change anything. */
  get moves(): boolean {
    return this.plan.model !== null || this.mtp.size > 0;
  }

  read(address: string): TagReading {
    const tag = this.tags.get(address);
    if (tag) return { good: true, value: tag.value };
    for (const [name, { state }] of this.mtp)
      if (address === mtpStateAddress(this.plan.name, name)) return { good: true, value: state };
    return {
      good: false,
      reason: `${this.plan.name} has no such ${isMtpStateAddress(address) ? 'MTP service' : 'tag'}`,
    };
  }

  /** Null when the service never answers. */
  commandMtp(name: string, request: MtpRequest): CallOutcome | null {
    const service = this.mtp.get(name);
    return service ? service.request(request) : { failure: `${this.plan.name} has no MTP service "${name}"` };
  }

  /** Gives the reason if the write fails. */
  write(address: string, value: Scalar): string | undefined {
    const tag = this.tags.get(address);
    if (!tag) return `${this.plan.name} has no such tag`;
    const fitted = fitTag(tag.binding, value);
    if (!fitted.ok) return fitted.message;
    if (tag.value !== fitted.value) this.changes++;
    tag.value = fitted.value;
    return undefined;
  }

  /** Runs the model once. */
  step(seconds: number): void {
    for (const service of this.mtp.values()) service.step(seconds);
    const { model } = this.plan;
    if (!model) return;
    this.variables[0] = seconds;
    const before = [...this.variables];
    this.fault = this.runModel(model);
    if (this.variables.some((value, slot) => typeof value !== 'object' && value !== before[slot])) this.changes++;
  }

  save(): SavedUnit {
    const variables = (this.plan.model?.variables ?? []).flatMap(({ name }, slot): SavedUnit['variables'] => {
      const value = this.variables[slot];
      return slot === 0 || value === undefined || typeof value === 'object' ? [] : [[name, value]];
    });
    const saved: SavedUnit = {
      format: 1,
      tags: [...this.tags].map(([address, { value }]) => [address, value]),
      variables,
    };
    if (this.mtp.size > 0) saved.mtp = [...this.mtp].map(([name, service]) => [name, service.save()]);
    return saved;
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
    this.overran = outcome.kind === 'out-of-fuel';
    if (outcome.kind === 'done') return null;
    const cause =
      outcome.kind === 'fault' ? outcome.message : `it needs more than ${LIMITS.instructionsPerScan} instructions`;
    return `modelST, line ${taskLine(model, task)}: ${cause}`;
  }

  private call(builtin: HostBuiltin, [path, value = false]: readonly Scalar[]): CallReply {
    if (builtin === 'MTP_STATE') {
      const service = path === this.plan.name ? this.mtp.get(String(value)) : undefined;
      if (service) return { kind: 'value', value: service.state };
      return { kind: 'fault', message: `${String(path)}/${value} is not an MTP service of ${this.plan.name}` };
    }
    const address = findTag(this.plan.paths, String(path))?.address;
    if (address === undefined) return { kind: 'fault', message: `${this.plan.name} has no tag ${String(path)}` };
    if (builtin === 'READ') return { kind: 'value', value: this.tags.get(address)?.value };
    const failure = this.write(address, value);
    return failure === undefined ? { kind: 'value' } : { kind: 'fault', message: failure };
  }
}
