/** The engine's one entry point for a run: an input goes in, and what to store and to send comes out. */
import { TIMING } from '../limits.ts';
import { ACCEPTED, refuse, type Verdict } from '../verdict.ts';
import { answerPrompt, countersignPrompt, deliverResult } from './answers.ts';
import { passTimeApart, separationOf, settleApart } from './apart.ts';
import { noteHeldBack } from './clocks.ts';
import { applyCommand } from './commands.ts';
import { meetDeadline, nextDeadlineMs } from './deadlines.ts';
import { execute } from './execute.ts';
import { applyForce } from './forcing.ts';
import { passTime } from './gaps.ts';
import { watchHoldConditions } from './hold-conditions.ts';
import type { Input, Request, World } from './io.ts';
import { failTransitional, selfCommand, setMode } from './lifecycle.ts';
import { joinLocalHold } from './local-holds.ts';
import { actionAwaiting, confirmWrite, forgetWrites, receiveReply, sendWrites } from './outbox.ts';
import type { Plan } from './plan.ts';
import { awaitedReadBack, doubtPosture } from './posture.ts';
import { askForReadBack, receiveReadBack, watchSession } from './read-back.ts';
import type { Run } from './run.ts';
import { Scan, type Advance } from './scan.ts';
import { isAtRest } from './states.ts';

/**
 * Applies one input and scans the run. `run` is updated in place, since copying it would cost more than most scans;
 * a caller whose commit fails loads it again.
 */
export function advance(plan: Plan, run: Run, input: Input, world: World): Advance {
  const scan = new Scan(plan, run, world);
  run.counters.scan += scansIn(scan, input);
  // A gap's verdict may cancel the action that a lost call belongs to, and a person must still hear of that call.
  const lostCalls = input.kind === 'recover' ? run.calls.filter(({ seq }) => actionAwaiting(run, seq)) : null;
  const separation = separationOf(scan);
  if (!passTimeApart(scan, input, separation)) passTime(scan, input);
  if (lostCalls) recover(scan, lostCalls);
  watchSession(scan);
  const verdict = apply(scan, input);
  const aborted = verdict.ok && input.kind === 'command' && input.command === 'Abort';
  if (settleApart(scan, separation, aborted)) return scan.result(verdict);
  watchHoldConditions(scan);
  execute(scan);
  // With a write just out the actions have not had their whole turn, so deadlines wait for its confirmation.
  if (!sendWrites(scan) && meetDeadline(scan)) {
    execute(scan);
    sendWrites(scan);
  }
  askForReadBack(scan);
  noteHeldBack(scan);
  if (scan.effects.length > 0) scan.changed = true;
  return scan.result(verdict);
}

/** How long after `last` further scans would change nothing, as long as no tag changes and nothing arrives. */
export function quietForMs(plan: Plan, last: Advance, world: World): number {
  const waitsForLink = last.run.apart !== undefined || awaitedReadBack(last.run) !== null;
  return last.changed || last.readsClock || waitsForLink ? 0 : nextDeadlineMs(new Scan(plan, last.run, world));
}

function scansIn({ run, world }: Scan, { kind }: Input): number {
  // A write's confirmation continues the scan that made it, on the same instructions.
  if (kind === 'write-done') return 0;
  // Scans that were left out are numbered too, so that the run is the same whichever were.
  return kind === 'coast' ? Math.round((world.monotonicMs - run.scannedAt.monotonicMs) / TIMING.scanMs) : 1;
}

function apply(scan: Scan, input: Input): Verdict {
  if (input.kind === 'write-done') confirmWrite(scan, input.seq, input.failure);
  else if (input.kind === 'call-done' && input.unknown) loseReply(scan, input.seq, input.failure ?? 'no reply came');
  else if (input.kind === 'call-done') receiveReply(scan, input.seq, input.value, input.failure);
  else if (input.kind === 'read-done') receiveReadBack(scan, input.seq, input.readings);
  else if (input.kind === 'local-hold') joinLocalHold(scan, input.hold, input.earlier ?? false);
  else if (input.kind === 'hold') selfCommand(scan, 'Hold', input.cause, input.alarm);
  else if ('actor' in input) {
    const verdict = grant(scan, input);
    const { kind: request, actor } = input;
    if (!verdict.ok) scan.record(`Refused for ${actor}: ${verdict.message}`, { type: 'refusal', request, actor });
    return verdict;
  }
  return ACCEPTED;
}

function grant(scan: Scan, request: Request): Verdict {
  if (request.veto !== undefined) return refuse('state-refuses', request.veto);
  switch (request.kind) {
    case 'command':
      return applyCommand(scan, request);
    case 'mode':
      setMode(scan, request.mode, request.actor);
      return ACCEPTED;
    case 'force':
    case 'move':
      return applyForce(scan, request);
    case 'answer':
      return answerPrompt(scan, request);
    case 'countersign':
      return countersignPrompt(scan, request.prompt, request.signature);
    case 'result':
      return deliverResult(scan, request);
  }
}

/** Gives up what the lost process had under way. A service call is never sent again unasked. */
function recover(scan: Scan, awaited: Run['calls']): void {
  const { run } = scan;
  // Its clocks now follow another process's stamp, which must be stored even if nothing else came of the outage.
  if (!isAtRest(run.state) || run.writes.length > 0) scan.changed = true;
  doubtPosture(scan);
  forgetWrites(scan, 'the outage');
  for (const call of run.calls.splice(0)) {
    const cause = `the outcome of the call to ${call.unit}/${call.service} is unknown, as an outage came before its reply`;
    markUnknown(scan, call.seq, cause, awaited.includes(call));
  }
}

function loseReply(scan: Scan, seq: number, reason: string): void {
  const { run } = scan;
  const call = run.calls.find((each) => each.seq === seq);
  if (!call) return;
  run.calls.splice(run.calls.indexOf(call), 1);
  const cause = `the outcome of the call to ${call.unit}/${call.service} is unknown: ${reason}`;
  markUnknown(scan, seq, cause, actionAwaiting(run, seq) !== undefined);
}

function markUnknown(scan: Scan, seq: number, cause: string, awaited: boolean): void {
  const { run } = scan;
  const action = actionAwaiting(run, seq);
  scan.changed = true;
  if (!awaited) scan.record(cause, { type: 'notice' });
  else if (action?.pending?.kind !== 'call') scan.raise('outcome-unknown', cause);
  else if (run.position.active.some((step) => step.action === action)) {
    action.pending.unknown = true;
    selfCommand(scan, 'Hold', cause, 'outcome-unknown');
  } else failTransitional(scan, cause, 'outcome-unknown');
}
