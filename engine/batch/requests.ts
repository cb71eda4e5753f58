/** What people and systems ask of a batch. It goes down to the open phase; between two phases the batch answers. */
import type { Mode, StateCommand } from '../documents/model.ts';
import { COMMAND_TABLE, hasEnded, phaseStatus, type Request } from '../phase/index.ts';
import { describeApart } from '../phase/apart.ts';
import { commandFact, DONE_TO_IT } from '../phase/commands.ts';
import { TRANSITIONAL_STATES, tableRefusal } from '../phase/states.ts';
import { ACCEPTED, refuse, type Refusal, type Verdict } from '../verdict.ts';
import { grantBudgetsAgain } from './budgets.ts';
import { openPhase, type CurrentPhase } from './elements.ts';
import type { BatchRequest } from './io.ts';
import type { BatchPlan } from './plan.ts';
import { isAwaited, keepResult } from './results.ts';
import type { BatchRun } from './run.ts';
import type { BatchScan } from './scan.ts';
import { holdConditionAhead, startElement } from './sequence.ts';
import { acquire } from './units.ts';

type Command = StateCommand | 'Advance';
type CommandRequest = Extract<Request, { kind: 'command' }>;

const NO_PROMPT = 'This prompt is no longer open: it has been answered or withdrawn.';

/** The batch's own reason to refuse `command`. An open phase may have another. */
export function commandRefusal(scan: BatchScan, command: Command): Refusal | null {
  const { plan, run } = scan;
  const betweenPhases = !openPhase(plan, run);
  if (command === 'Advance') {
    if (!betweenPhases || (run.awaitsAdvance && run.state === 'Running')) return null;
    return refuse('state-refuses', `Advance is refused: the batch is ${run.state}, and no phase is waiting for it.`);
  }
  if (command === 'Abort' && run.phase?.apart) return null;
  const refused = tableRefusal(run.state, command, 'batch');
  if (refused !== null) return refuse('state-refuses', refused);
  // It would otherwise be taken for a phase that has no pause point, and wait for the phase's end.
  if (command === 'Pause' && run.phase?.apart)
    return refuse('state-refuses', `Pause is refused. ${describeApart(run.phase.apart)}`);
  const condition = command === 'Restart' && betweenPhases ? holdConditionAhead(scan) : null;
  return condition === null ? null : refuse('hold-condition', `Restart is refused, as ${condition}`);
}

/** Those that a batch which has ended would take at once, to run a chart of the phase that was cut short. */
export function unitsNeededBy(plan: BatchPlan, run: BatchRun, request: BatchRequest): string[] {
  const phase = openPhase(plan, run);
  if (!phase || !hasEnded(run.state) || request.kind !== 'command') return [];
  const { charts, equipment } = phase.plan;
  const chart =
    (request.command === 'Reset' && charts.resettingChart) ||
    (request.command === 'Abort' && run.state === 'Stopped' && (charts.abortingChart ?? equipment?.safeState));
  return chart && (request.path ?? phase.path) === phase.path ? (equipment?.units ?? []) : [];
}

function recordCommand(scan: BatchScan, request: CommandRequest): void {
  const { command, actor, reason } = request;
  const by = `by ${actor}${reason ? `: ${reason}` : ''}`;
  scan.record(`${command} ${by}`, commandFact(request));
  const done = DONE_TO_IT[command];
  scan.run.causes = done ? [...scan.run.causes, `${done} ${by}`] : [];
}

function commandBetweenPhases(scan: BatchScan, request: CommandRequest): void {
  const { run } = scan;
  const { command } = request;
  recordCommand(scan, request);
  if (command === 'Advance') {
    run.awaitsAdvance = false;
    return;
  }
  if (command === 'Start') startElement(scan, run.parameters);
  if (command === 'Restart') grantBudgetsAgain(scan);
  run.pausing = false;
  const state = COMMAND_TABLE[run.state][command] ?? run.state;
  scan.enter(state === 'Pausing' ? 'Paused' : (TRANSITIONAL_STATES[state]?.endsIn ?? state));
}

function commandPhase(scan: BatchScan, phase: CurrentPhase, request: CommandRequest): Verdict {
  const { plan, run, world } = scan;
  if (request.command === 'Pause' && phaseStatus(phase.plan, phase.run, world.tags).refusals.Pause !== null) {
    recordCommand(scan, request);
    run.pausing = true;
    scan.enter('Pausing');
    return ACCEPTED;
  }
  acquire(scan, unitsNeededBy(plan, run, request));
  const verdict = scan.pass(request);
  if (verdict.ok && request.command === 'Restart') grantBudgetsAgain(scan);
  return verdict;
}

function setMode(scan: BatchScan, mode: Mode, actor: string): void {
  const { run } = scan;
  if (run.mode === mode) return;
  run.mode = mode;
  if (mode === 'Automatic') run.awaitsAdvance = false;
  scan.record(`Mode ${mode} for the whole batch, set by ${actor}`, { type: 'mode', mode, actor });
}

export function grant(scan: BatchScan, { path, ...request }: BatchRequest): Verdict {
  const phase = openPhase(scan.plan, scan.run);
  const { kind, actor } = request;
  const recorded = (verdict: Verdict): Verdict => {
    if (!verdict.ok) scan.record(`Refused for ${actor}: ${verdict.message}`, { type: 'refusal', request: kind, actor });
    return verdict;
  };
  if (request.veto !== undefined) return recorded(refuse('state-refuses', request.veto));
  if (!phase || (path ?? phase.path) !== phase.path) {
    if (kind === 'answer' || kind === 'countersign') return recorded(refuse('not-open', NO_PROMPT));
    if (path !== undefined || kind === 'force' || kind === 'move') {
      const message = path === undefined ? 'No phase of the batch is running.' : `The phase "${path}" is not running.`;
      return recorded(refuse(kind === 'result' ? 'not-open' : 'state-refuses', message));
    }
  }
  if (request.kind === 'command') {
    const refusal = commandRefusal(scan, request.command);
    if (refusal) return recorded(refusal);
    if (phase) return commandPhase(scan, phase, request);
    commandBetweenPhases(scan, request);
    return ACCEPTED;
  }
  if (path === undefined && request.kind === 'result' && !isAwaited(scan, request.name))
    return recorded(keepResult(scan, request));
  if (path === undefined && request.kind === 'mode') setMode(scan, request.mode, actor);
  return phase ? scan.pass(request) : ACCEPTED;
}
