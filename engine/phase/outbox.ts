/** Writes and service calls, from the action that asks for one to the reply that lets it go on. */
import type { Pending, RunningAction } from '../chart/position.ts';
import type { Scalar } from '../documents/model.ts';
import { showValue } from '../documents/scalar.ts';
import { urgencyOf } from '../mtp/index.ts';
import { describeCall } from './calls.ts';
import type { ServiceCall } from './io.ts';
import { noteSent, noteWritten } from './posture.ts';
import type { Run } from './run.ts';
import type { Scan } from './scan.ts';
import { findTag } from './tags.ts';

/** Every unfinished action of the run, the action chart's first. */
export function allActions(run: Run): RunningAction[] {
  const { position, transitional } = run;
  const steps = transitional ? [...position.active, ...transitional.position.active] : position.active;
  return steps.map(({ action }) => action).filter((action) => action !== null);
}

export function actionAwaiting(run: Run, seq: number): RunningAction | undefined {
  return allActions(run).find(({ pending }) => pending !== null && 'seq' in pending && pending.seq === seq);
}

export function queueWrite(run: Run, path: string, address: string, value: Scalar): Pending {
  const seq = ++run.counters.effect;
  run.writes.push({ seq, path, address, value, sent: false });
  return { kind: 'write', seq };
}

/**
 * Parts an action from its write, which it asks for again when it next runs. One that has gone out still lands, but
 * the chart that follows may undo it. A momentary one that has gone out is left alone, since twice is two pulses.
 */
export function withdrawWrite({ plan, run }: Scan, action: RunningAction): void {
  const { pending } = action;
  const write = pending?.kind === 'write' ? run.writes.find(({ seq }) => seq === pending.seq) : undefined;
  if (!write || (write.sent && plan.equipment && findTag(plan.equipment.tags, write.path)?.momentary)) return;
  if (!write.sent) run.writes.splice(run.writes.indexOf(write), 1);
  action.pending = null;
}

/**
 * Sends queued writes in order, up to the first whose tag has one in flight: a late "open" must never overtake the
 * "shut" behind it. Says whether any went out.
 */
export function sendWrites({ run, effects }: Scan): boolean {
  if (run.writes.length === 0) return false;
  const inFlight = new Set<string>();
  const before = effects.length;
  for (const write of run.writes) {
    const { seq, address, value } = write;
    if (!write.sent) {
      if (inFlight.has(address)) break;
      write.sent = run.hasWritten = true;
      noteSent(run, address, value);
      effects.push({ kind: 'write', seq, address, value });
    }
    inFlight.add(address);
  }
  return effects.length > before;
}

/** Marks a `READ` or `WRITE` as failed, to be tried again in the next scan. The failure clock keeps running. */
export function retryLater(action: RunningAction, message: string): void {
  action.pending = null;
  action.fuel = 0;
  if (action.failure) action.failure.message = message;
  else action.failure = { message, lastedMs: 0 };
}

export function confirmWrite(scan: Scan, seq: number, failure: string | undefined): void {
  const { run } = scan;
  const write = run.writes.find((each) => each.seq === seq);
  if (!write) return;
  run.writes.splice(run.writes.indexOf(write), 1);
  scan.changed = true;
  const action = actionAwaiting(run, seq);
  const fact = { type: 'write', tag: write.path, value: write.value } as const;
  if (failure === undefined) {
    scan.record(`${write.path} := ${showValue(write.value)}`, fact);
    noteWritten(scan, write.address, write.value);
    const { transitional, posture } = run;
    if (posture && action && transitional?.position.active.some((step) => step.action === action)) {
      transitional.wrote = [...new Map(transitional.wrote).set(write.address, write.value)];
    }
    if (action) [action.pending, action.failure] = [{ kind: 'reply' }, null];
    return;
  }
  const message = `cannot write ${write.path}: ${failure}`;
  if (!action?.failure) scan.record(message, { ...fact, failure });
  if (action) retryLater(action, message);
}

/** After a crash or a local hold no confirmation will come. Each write goes out again only when its action next runs. */
export function forgetWrites(scan: Scan, event: string): void {
  const { run } = scan;
  for (const { seq, path, value, sent } of run.writes) {
    const action = actionAwaiting(run, seq);
    if (action) action.pending = null;
    if (sent) scan.record(`${path} := ${showValue(value)} was not confirmed before ${event}`, { type: 'notice' });
  }
  run.writes = [];
}

export function sendCall(scan: Scan, call: ServiceCall, resultUsed: boolean): Pending {
  const seq = ++scan.run.counters.effect;
  const { unit, service, args } = call;
  // A Hold, Stop or Abort is there to protect the plant, so it goes on whatever becomes of its action.
  const withdrawable = scan.plan.equipment?.real && call.mtp && urgencyOf(call.mtp) === 0;
  scan.run.calls.push({ seq, unit, service, ...(withdrawable && { handshake: 'awaited' }) });
  scan.effects.push({ kind: 'call', seq, ...call });
  scan.record(`Called ${describeCall(call)}`, { type: 'call', unit, service, args });
  return { kind: 'call', seq, call: `${unit}/${service}`, resultUsed, unknown: false };
}

/** A handshake takes time, so its command could land after those of the chart that follows. Its reply still comes. */
export function withdrawHandshake({ calls }: Run, { pending }: RunningAction): void {
  const call = pending?.kind === 'call' ? calls.find(({ seq }) => seq === pending.seq) : undefined;
  if (call?.handshake) call.handshake = 'withdrawn';
}

/** The reply is recorded in any case, and kept for the action if that is still there. */
export function receiveReply(scan: Scan, seq: number, value: Scalar | undefined, failure: string | undefined): void {
  const { run } = scan;
  const call = run.calls.find((each) => each.seq === seq);
  if (!call) return;
  run.calls.splice(run.calls.indexOf(call), 1);
  const { unit, service } = call;
  const outcome = failure === undefined ? { value: value ?? true } : { failure };
  const text = `${unit}/${service} ${failure === undefined ? `returned ${showValue(value ?? true)}` : `failed: ${failure}`}`;
  scan.record(text, { type: 'call-reply', unit, service, ...outcome });
  const action = actionAwaiting(run, seq);
  if (!action) return;
  if (failure === undefined) action.pending = { kind: 'reply', ...outcome };
  // What was withdrawn before the module acted is no fault, and is asked for again when the action next runs.
  else action.pending = call.handshake === 'withdrawn' ? null : { kind: 'reply', failure: text };
}
