/** What happens as a phase goes from one state to the next. */
import { enter, take } from '../chart/movement.ts';
import type { PlanChart } from '../chart/plan.ts';
import { emptyPosition, findActive } from '../chart/position.ts';
import type { AlarmKind, Mode, PhaseState, StateCommand } from '../documents/model.ts';
import { showValue } from '../documents/scalar.ts';
import { newVariables } from '../st/index.ts';
import { breakContinuousDwells } from './clocks.ts';
import { Lane } from './lane.ts';
import { withdrawHandshake, withdrawWrite } from './outbox.ts';
import { beginReadBackAgain } from './posture.ts';
import type { Transitional } from './run.ts';
import type { Scan } from './scan.ts';
import { COMMAND_TABLE, hasEnded, isRunning, TRANSITIONAL_STATES } from './states.ts';
import { assignedOutputs } from './values.ts';

export function enterState(scan: Scan, state: PhaseState): void {
  changeState(scan, state);
  const transitional = TRANSITIONAL_STATES[state];
  if (!transitional) return;
  const chart = scan.plan.charts[transitional.chart];
  if (chart) startChart(scan, chart, { chart: transitional.chart, variables: null, endsIn: transitional.endsIn });
  else if (transitional.makesSafe) makeSafe(scan, transitional.endsIn);
  else enterState(scan, transitional.endsIn);
}

/** For a phase whose holding chart has run elsewhere. */
export function holdWithoutChart(scan: Scan): void {
  changeState(scan, 'Holding');
  changeState(scan, 'Held');
}

function changeState(scan: Scan, state: PhaseState): void {
  const { run, plan } = scan;
  const previous = run.state;
  cancelTransitional(scan);
  run.state = state;
  run.tripped = null;
  scan.hurry();
  scan.record(state, { type: 'state', state });
  if (!isRunning(state)) freezeActionChart(scan);

  if (state === 'Running' && previous === 'Idle') enter(new Lane(scan), plan.charts.actionChart.initial);
  else if (state === 'Running') resumeActionChart(scan, previous === 'Restarting');
  else if (state === 'Holding' || state === 'Paused') breakContinuousDwells(new Lane(scan));
  else if (state === 'Stopping' || state === 'Aborting') cancelActionChart(scan);
  else if (state === 'Idle') forget(scan);
  else if (hasEnded(state)) recordEnd(scan);
}

/** The engine's own Hold or Abort. Where the state does not take it, the cause is still kept. */
export function selfCommand(scan: Scan, command: StateCommand, cause: string, alarm?: AlarmKind): void {
  if (alarm) scan.raise(alarm, cause);
  scan.addCause(cause);
  const next = COMMAND_TABLE[scan.run.state][command];
  if (next) enterState(scan, next);
}

/** Gives up the transitional chart that is running. */
export function failTransitional(scan: Scan, cause: string, alarm: AlarmKind = 'action-fault'): void {
  const { run, plan } = scan;
  const state = TRANSITIONAL_STATES[run.state];
  if (!state || !run.transitional) return;
  const { chart, endsIn } = run.transitional;
  const text = `${chart} failed: ${cause}`;
  scan.raise(alarm, text);
  scan.addCause(text);
  cancelTransitional(scan);
  // Without an aborting chart, Aborting runs the safe-state chart itself, and once is enough.
  const safeNext = state.failsTo === 'Aborting' && !plan.charts.abortingChart;
  if (chart === 'safeStateChart') enterState(scan, endsIn === 'Stopped' ? state.failsTo : endsIn);
  else if (state.makesSafe && !safeNext) makeSafe(scan, state.failsTo);
  else enterState(scan, state.failsTo);
}

/** Something has gone wrong in `lane`: the action chart is held or aborted, and any other chart fails. */
export function failLane(lane: Lane, command: 'Hold' | 'Abort', cause: string, alarm: AlarmKind): void {
  if (lane.chart === 'actionChart') selfCommand(lane.scan, command, cause, alarm);
  else failTransitional(lane.scan, cause);
}

export function setMode(scan: Scan, mode: Mode, actor: string): void {
  if (scan.run.mode === mode) return;
  scan.run.mode = mode;
  scan.record(`Mode ${mode}, set by ${actor}`, { type: 'mode', mode, actor });
}

function startChart(scan: Scan, chart: PlanChart, about: Omit<Transitional, 'position' | 'spentMs'>): void {
  // The time apart so far was none of this chart's.
  if (scan.run.apart?.state === scan.run.state) scan.run.apart.countedMs = 0;
  scan.run.transitional = { ...about, position: emptyPosition(), spentMs: 0 };
  enter(new Lane(scan, scan.run.transitional), chart.initial);
}

function makeSafe(scan: Scan, endsIn: PhaseState): void {
  const safeState = scan.plan.equipment?.safeState;
  if (!safeState || !scan.run.hasWritten) return enterState(scan, endsIn);
  startChart(scan, safeState.chart, { chart: 'safeStateChart', variables: newVariables(safeState.program), endsIn });
}

function cancelTransitional(scan: Scan): void {
  if (!scan.run.transitional) return;
  const lane = new Lane(scan, scan.run.transitional);
  for (const step of lane.position.active) lane.cancelAction(step);
  scan.run.transitional = null;
}

/** The actions keep their place, their prompts and their calls, but nothing more of theirs goes out. */
function freezeActionChart(scan: Scan): void {
  for (const step of scan.run.position.active) {
    step.ready = false;
    if (!step.action) continue;
    withdrawWrite(scan, step.action);
    // A Pause runs no chart that a handshake could cross.
    if (scan.run.state !== 'Paused') withdrawHandshake(scan.run, step.action);
  }
  scan.noteProgress();
}

function resumeActionChart(scan: Scan, restarted: boolean): void {
  const { run } = scan;
  const lane = new Lane(scan);
  for (const step of run.position.active) {
    step.guardFailure = null;
    if (step.action) step.action.failure = null;
    if (restarted && step.overdue?.before) step.overdue.atMs = step.boundedMs + (lane.planned(step).holdAfterMs ?? 0);
  }
  beginReadBackAgain(run);
  for (const { from, target } of run.moves.splice(0)) {
    const step = findActive(run.position, from);
    if (step) take(lane, step, target, false);
  }
}

/** The position stays, for `STEP_ACTIVE` and for whoever asks where it ended. */
function cancelActionChart(scan: Scan): void {
  const lane = new Lane(scan);
  for (const step of lane.position.active) lane.cancelAction(step);
  scan.run.moves = [];
  scan.run.heldByGap = false;
}

function recordEnd(scan: Scan): void {
  const outputs = assignedOutputs(scan.plan, scan.run);
  const listed = Object.entries(outputs).map(([name, value]) => `${name} = ${showValue(value)}`);
  if (listed.length > 0) scan.record(`Outputs: ${listed.join(', ')}`, { type: 'outputs', outputs });
  scan.clearAlarms();
}

function forget(scan: Scan): void {
  const { run, plan } = scan;
  run.position = emptyPosition();
  run.variables.fill(null, plan.parameters.length);
  run.spentMs = 0;
  run.hasWritten = false;
  delete run.posture;
  delete run.mtp;
  scan.clearAlarms();
}
