/** The builtins that only look, and the evaluation of conditions, which may use no others. */
import { findActive, type Failure } from '../chart/position.ts';
import type { PlanCondition } from '../chart/plan.ts';
import type { Scalar } from '../documents/model.ts';
import { LIMITS } from '../limits.ts';
import { mtpStateAddress } from '../mtp/index.ts';
import { evaluateCondition } from '../st/index.ts';
import type { CallReply, CallSite, Environment, HostBuiltin, Outcome, Variables } from '../st/index.ts';
import type { Lane } from './lane.ts';
import { addressOf } from './tags.ts';

const TOO_LONG = `it needs more than ${LIMITS.instructionsPerScan} instructions`;

export function faultReply(message: string): CallReply {
  return { kind: 'fault', message };
}

export class Observer implements Environment {
  readonly lane: Lane;
  readonly variables: Variables;

  constructor(lane: Lane) {
    this.lane = lane;
    this.variables = lane.variables;
  }

  stepTimeMs(id: number): number {
    const { position, scan } = this.lane;
    const step = findActive(position, id);
    if (step) scan.readsClock = true;
    return (step ?? position.visits[id])?.elapsedMs ?? 0;
  }

  stepIsActive(id: number): boolean {
    return findActive(this.lane.position, id) !== undefined;
  }

  call(builtin: HostBuiltin, args: readonly Scalar[], _site: CallSite): CallReply {
    const { run } = this.lane.scan;
    switch (builtin) {
      case 'READ':
        return this.read(String(args[0]));
      case 'MODE':
        return { kind: 'value', value: run.mode };
      case 'STEP_ACTIVE':
        return { kind: 'value', value: findActive(run.position, Number(args[0])) !== undefined };
      case 'MTP_STATE':
        return this.serviceState(String(args[0]), String(args[1]));
      default:
        throw new Error(`${builtin} was admitted in a condition`);
    }
  }

  /** What a tag that cannot be read means: here, that the condition fails to evaluate. */
  protected unreadable(message: string): CallReply {
    return faultReply(message);
  }

  private read(path: string): CallReply {
    const address = addressOf(this.lane.tags, path);
    if (address === undefined) return faultReply(`cannot read ${path}: the phase's roles have no such tag`);
    return this.look(address, path);
  }

  /** Until a withdrawn handshake has answered, a chart could see Idle just before the module takes its Start. */
  private serviceState(unit: string, service: string): CallReply {
    const what = `the state of ${unit}/${service}`;
    const unsettled = this.lane.scan.run.calls.some(
      (call) => call.handshake === 'withdrawn' && call.unit === unit && call.service === service,
    );
    if (unsettled) return this.unreadable(`cannot read ${what}: a request to it is being withdrawn`);
    return this.look(mtpStateAddress(unit, service), what);
  }

  private look(address: string, what: string): CallReply {
    const reading = this.lane.scan.world.tags.read(address);
    return reading.good
      ? { kind: 'value', value: reading.value }
      : this.unreadable(`cannot read ${what}: ${reading.reason}`);
  }
}

/**
 * The condition's value, or else why it has none. An empty condition is true. If it was too long `before`, it is tried
 * again only out of the host's allowance.
 */
export function evaluate(lane: Lane, condition: PlanCondition | null, before: Failure | null = null): boolean | string {
  if (!condition) return true;
  const { scan } = lane;
  if (scan.work >= scan.allowance && before?.message.endsWith(TOO_LONG)) {
    scan.wantsMore = true;
    return TOO_LONG;
  }
  const outcome = evaluateCondition(
    lane.set.program,
    condition.routine,
    new Observer(lane),
    LIMITS.instructionsPerScan,
  );
  scan.work += LIMITS.instructionsPerScan - outcome.fuelLeft;
  return outcome.kind === 'done' ? outcome.value === true : whyNoValue(outcome);
}

export function whyNoValue(outcome: Outcome): string {
  return outcome.kind === 'fault' ? outcome.message : TOO_LONG;
}
