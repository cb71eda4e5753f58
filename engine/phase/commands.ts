/** State commands, from a person or from an action, and the operator's Advance. */
import type { RunningAction } from '../chart/position.ts';
import type { StateCommand } from '../documents/model.ts';
import { showValue } from '../documents/scalar.ts';
import { ACCEPTED, refuse, type Refusal, type Verdict } from '../verdict.ts';
import { describeApart } from './apart.ts';
import { edgeNotice } from './edge.ts';
import { standingHoldCondition } from './hold-conditions.ts';
import type { JournalFact, Request } from './io.ts';
import { enterState } from './lifecycle.ts';
import { allActions } from './outbox.ts';
import { awaitedReadBack } from './posture.ts';
import type { Run } from './run.ts';
import type { Scan } from './scan.ts';
import { COMMAND_TABLE, isRunning, tableRefusal } from './states.ts';

type CommandRequest = Extract<Request, { kind: 'command' }>;

/** The commands that take a phase out of its work, and so give it a status message. */
export const DONE_TO_IT: Partial<Record<StateCommand | 'Advance', string>> = {
  Hold: 'Held',
  Pause: 'Paused',
  Stop: 'Stopped',
  Abort: 'Aborted',
};

/** Service calls that a crash cut off from their replies. */
export function unknownCalls(run: Run): { action: RunningAction; call: string; resultUsed: boolean }[] {
  return allActions(run).flatMap((action) => {
    const { pending } = action;
    return pending?.kind === 'call' && pending.unknown
      ? [{ action, call: pending.call, resultUsed: pending.resultUsed }]
      : [];
  });
}

function advanceRefusal(run: Run): string | null {
  const { state, mode, position } = run;
  const readBack = run.apart ? null : awaitedReadBack(run);
  if (readBack) return `Advance is refused while ${readBack.failure.message}.`;
  if (!isRunning(state)) return `Advance is refused while the phase is ${state}.`;
  if (mode !== 'SemiAutomatic') return `Advance is for SemiAutomatic mode, and the phase is in ${mode}.`;
  return position.active.some((step) => step.ready)
    ? null
    : 'No transition is ready: none of their conditions is true yet.';
}

/** Why `command` cannot be given now, whatever comes with it. The same answer enables the buttons. */
export function commandRefusal(scan: Scan, command: StateCommand | 'Advance'): Refusal | null {
  const { plan, run } = scan;
  // Even a phase that is Aborting already takes one, or nothing could free it from a runtime that never returns.
  if (run.apart && command === 'Abort') return null;
  const refused = command === 'Advance' ? advanceRefusal(run) : tableRefusal(run.state, command);
  if (refused !== null) return refuse('state-refuses', refused);
  if (run.apart && command !== 'Hold' && command !== 'Stop')
    return refuse('state-refuses', `${command} is refused. ${describeApart(run.apart)}`);
  const { first, end } = plan.charts.actionChart;
  if (command === 'Pause' && !plan.steps.slice(first, end).some((step) => step.pausePoint)) {
    return refuse('state-refuses', 'Pause is refused: this phase drives equipment and has no pause point. Use Hold.');
  }
  if (command === 'Resume' && run.tripped) return refuse('state-refuses', `Resume is refused. ${run.tripped.cause}`);
  const standing = command === 'Start' || command === 'Restart' ? standingHoldCondition(scan) : null;
  return standing === null ? null : refuse('hold-condition', `${command} is refused while ${standing}`);
}

function restartRefusal(run: Run, { signature, resolve, value }: CommandRequest): Refusal | null {
  if (run.heldByGap && !signature)
    return refuse('signature-required', 'A Restart after a control gap needs a signature.');
  const unknown = unknownCalls(run);
  if (unknown.length > 0 && !resolve) {
    const calls = unknown.map(({ call }) => call).join(', ');
    return refuse(
      'resolution-required',
      `The outcome of the call to ${calls} is unknown. Restart with resolve: Retry or Skip.`,
    );
  }
  const used = resolve === 'Skip' && value === undefined && unknown.find(({ resultUsed }) => resultUsed);
  return used
    ? refuse('resolution-required', `The action uses the result of ${used.call}, so Skip needs a value.`)
    : null;
}

function resolveCalls(scan: Scan, { resolve, value = true, actor }: CommandRequest): void {
  for (const { action, call, resultUsed } of unknownCalls(scan.run)) {
    action.pending = resolve === 'Skip' ? { kind: 'reply', value } : null;
    const skipped = `skipped${resultUsed ? `, with ${showValue(value)} as its result` : ''}`;
    scan.record(`The call to ${call} is ${resolve === 'Skip' ? skipped : 'to be made again'}, as ${actor} decided`, {
      type: 'notice',
    });
  }
}

/** It holds all that the command's signature covers, so that the one can be checked against the other. */
export function commandFact({ command, actor, reason, resolve, value, signature }: CommandRequest): JournalFact {
  return {
    type: 'command',
    command,
    actor,
    ...(reason && { reason }),
    ...(resolve && { resolve }),
    ...(value !== undefined && { value }),
    ...(signature && { signature }),
  };
}

export function applyCommand(scan: Scan, request: CommandRequest): Verdict {
  const { run } = scan;
  const { command, actor, reason } = request;
  const refusal = commandRefusal(scan, command) ?? (command === 'Restart' ? restartRefusal(run, request) : null);
  if (refusal) return refusal;
  const because = reason ? `: ${reason}` : '';
  scan.record(`${command} by ${actor}${because}`, commandFact(request));
  if (command === 'Advance') {
    scan.released = new Set(run.position.active.filter((step) => step.ready));
    return ACCEPTED;
  }

  const done = DONE_TO_IT[command];
  if (done) scan.addCause(`${done} by ${actor}${because}`);
  else {
    run.causes = [];
    run.watchFailures.fill(null);
  }
  if (command === 'Restart') {
    run.heldByGap = false;
    resolveCalls(scan, request);
    scan.clearAlarms();
  }
  const notice = command === 'Start' && edgeNotice(scan.plan);
  if (notice) scan.record(notice, { type: 'notice' });
  const next = COMMAND_TABLE[run.state][command];
  if (next) enterState(scan, next);
  return ACCEPTED;
}

/** A `COMMAND` that is refused is recorded, and the action goes on. */
export function commandFromAction(scan: Scan, command: StateCommand, reason: string | undefined, step: string): void {
  const actor = `step "${step}"`;
  const verdict = applyCommand(scan, { kind: 'command', command, reason, actor });
  if (!verdict.ok)
    scan.record(`${verdict.message} (asked by ${actor})`, { type: 'refusal', request: 'command', actor });
}
