/** The builtins that wait or have an effect, as one step's action meets them. */
import type { ActiveStep, Pending, RunningAction } from '../chart/position.ts';
import { MODES, STATE_COMMANDS, type Scalar, type StateCommand } from '../documents/model.ts';
import { TIMING } from '../limits.ts';
import { type CallReply, type CallSite, type HostBuiltin, MOVES_THE_PLANT } from '../st/index.ts';
import { forgetSetting, mtpCommand, mtpSet } from './calls.ts';
import { faultReply, Observer } from './conditions.ts';
import type { Lane } from './lane.ts';
import { setMode } from './lifecycle.ts';
import { queueWrite, retryLater, sendCall } from './outbox.ts';
import { mayMovePlant } from './posture.ts';
import { RECORDED_COST, timestamp } from './scan.ts';
import type { Question } from './status-types.ts';
import { findTag, fitTag } from './tags.ts';

const SUSPEND: CallReply = { kind: 'suspend' };

export class ActionEnvironment extends Observer {
  /** A `COMMAND` that the action has stopped on, for the caller to carry out. */
  commanded: { command: StateCommand; reason: string | undefined } | null = null;
  private readonly action: RunningAction;
  private readonly step: ActiveStep;

  constructor(lane: Lane, step: ActiveStep, action: RunningAction) {
    super(lane);
    this.step = step;
    this.action = action;
  }

  override call(builtin: HostBuiltin, args: readonly Scalar[], site: CallSite): CallReply {
    const { action } = this;
    if (action.pending) {
      const outcome = this.resume(action.pending);
      if (builtin === 'MTP_SET' && outcome.kind === 'fault') forgetSetting(this.lane.scan.run, args);
      return outcome;
    }
    if (MOVES_THE_PLANT.has(builtin) && !mayMovePlant(this.lane, this.step)) return SUSPEND;
    const reply = this.begin(builtin, args, site);
    if (reply.kind !== 'suspend') action.failure = null;
    return reply;
  }

  protected override unreadable(message: string): CallReply {
    retryLater(this.action, message);
    return SUSPEND;
  }

  /** The machine makes the call that it stopped on again, and is only run once that call has its outcome. */
  private resume(pending: Pending): CallReply {
    this.action.pending = null;
    if (pending.kind === 'wait') return { kind: 'value' };
    if (pending.kind !== 'reply') return { kind: 'value', cost: RECORDED_COST };
    if (pending.failure !== undefined) return faultReply(pending.failure);
    return { kind: 'value', value: pending.value, cost: RECORDED_COST };
  }

  private begin(builtin: HostBuiltin, args: readonly Scalar[], site: CallSite): CallReply {
    const { scan } = this.lane;
    const [first = '', ...rest] = args;
    const text = String(first);
    switch (builtin) {
      case 'WRITE':
        return this.write(text, rest[0] ?? false);
      case 'WAIT':
        return this.wait(Number(first), site);
      case 'MESSAGE':
        scan.record(text, { type: 'message', step: this.stepName });
        return { kind: 'value', cost: RECORDED_COST };
      case 'PROMPT':
        return this.ask(text, { form: 'acknowledge' });
      case 'PROMPT_TEXT':
        return this.ask(text, { form: 'text' });
      case 'PROMPT_CHOICE':
        return this.ask(text, { form: 'choice', options: rest.map(String) });
      case 'PROMPT_VALUE':
      case 'AWAIT_RESULT':
        return this.askForNumber(builtin, text, rest);
      case 'CALL_SERVICE':
        return this.suspend(
          sendCall(scan, { unit: text, service: String(rest[0]), args: rest.slice(1) }, site.resultUsed),
        );
      case 'MTP_COMMAND':
        return this.suspend(sendCall(scan, mtpCommand(scan.run, args), false));
      case 'MTP_SET': {
        const call = mtpSet(scan.run, args);
        return call.ok ? this.suspend(sendCall(scan, call.value, false)) : faultReply(call.message);
      }
      case 'COMMAND':
        return this.command(text, rest[0]);
      case 'MODE': {
        const mode = MODES.find((each) => each === first);
        if (mode) setMode(scan, mode, `step "${this.stepName}"`);
        return { kind: 'value', value: scan.run.mode, cost: mode ? RECORDED_COST : 0 };
      }
      default:
        return super.call(builtin, args, site);
    }
  }

  private get stepName(): string {
    return this.lane.planned(this.step).name;
  }

  private suspend(pending: Pending): CallReply {
    this.action.pending = pending;
    return SUSPEND;
  }

  private write(path: string, value: Scalar): CallReply {
    const { tags, scan } = this.lane;
    if (!tags) return this.suspend(queueWrite(scan.run, path, path, value));
    const tag = findTag(tags, path);
    if (!tag) return faultReply(`cannot write ${path}: the phase's roles have no such tag`);
    if (!tag.writable) return faultReply(`cannot write ${path}: the tag is not writable`);
    const fitted = fitTag(tag, value);
    return fitted.ok ? this.suspend(queueWrite(scan.run, path, tag.address, fitted.value)) : faultReply(fitted.message);
  }

  private wait(ms: number, site: CallSite): CallReply {
    if (ms < 0) return faultReply(`WAIT cannot take a negative time (${ms / 1_000} s)`);
    if (ms === 0) return { kind: 'value' };
    return this.suspend({ kind: 'wait', remainingMs: ms, excused: ms >= TIMING.stallMs && !site.inLoop });
  }

  private command(name: string, reason: Scalar | undefined): CallReply {
    const command = STATE_COMMANDS.find((each) => each === name);
    if (!command) return faultReply(`"${name}" is not a command`);
    this.commanded = { command, reason: reason === undefined ? undefined : String(reason) };
    return this.suspend({ kind: 'command' });
  }

  private ask(text: string, question: Question): CallReply {
    const { scan } = this.lane;
    const { name: step, verifyPrompts: needsCountersign } = this.lane.planned(this.step);
    const number = ++scan.run.counters.prompt;
    scan.record(text, { type: 'prompt', prompt: number, step });
    const askedAt = timestamp(scan.world.wallMs);
    return this.suspend({ kind: 'prompt', prompt: { ...question, number, text, step, askedAt, needsCountersign } });
  }

  private askForNumber(builtin: HostBuiltin, text: string, [low, high, unit]: Scalar[]): CallReply {
    const bounds = { min: Number(low), max: Number(high), ...(unit ? { unit: String(unit) } : {}) };
    if (bounds.min > bounds.max)
      return faultReply(`${builtin} can accept nothing: ${bounds.min} is above ${bounds.max}`);
    if (builtin === 'PROMPT_VALUE') return this.ask(text, { form: 'value', ...bounds });
    const { scan } = this.lane;
    const step = this.stepName;
    scan.record(`Awaiting the result "${text}"`, { type: 'await-result', name: text, step });
    return this.suspend({
      kind: 'result',
      result: { name: text, ...bounds, step, askedAt: timestamp(scan.world.wallMs) },
    });
  }
}
