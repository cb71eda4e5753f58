import { stepOf } from '../chart/movement.ts';
import type { StateCommand } from '../documents/model.ts';
import { taskLine } from '../st/index.ts';
import { awaitedResults, openPrompts } from './answers.ts';
import { statusMessages } from './apart.ts';
import { commandRefusal, unknownCalls } from './commands.ts';
import { edgeNotice } from './edge.ts';
import { creditStamp } from './gaps.ts';
import type { Instant, TagImage } from './io.ts';
import { Lane } from './lane.ts';
import type { Plan } from './plan.ts';
import { awaitedReadBack } from './posture.ts';
import type { Run } from './run.ts';
import { Scan, timestamp } from './scan.ts';
import { isAbandoned } from './states.ts';
import type { ChartStatus, PhaseStatus } from './status-types.ts';
import { assignedOutputs, parameterValues } from './values.ts';
import { waitingFor } from './waiting.ts';

function chartStatus(lane: Lane, live: boolean): ChartStatus {
  return {
    activeSteps: lane.position.active.map((step) => ({
      name: lane.planned(step).name,
      elapsedSeconds: Math.round(step.elapsedMs) / 1_000,
      actionDone: step.stage !== 'action',
      line: step.action && taskLine(lane.set.program, step.action.task),
      waitingFor: live ? waitingFor(lane, step) : null,
      ready: step.ready,
    })),
    completedSteps: lane.position.completed.map((id) => stepOf(lane.set, id).name),
  };
}

/** For showing a copy of a stored run: moves its clocks on to the stamp that covers it, and runs nothing. */
export function catchUp(plan: Plan, run: Run, stamp: Instant, tags: TagImage): void {
  if (!run.apart) creditStamp(new Scan(plan, run, { ...stamp, tags }), stamp);
}

/** What the phase asks of people and systems just now. */
export function phaseRequests(run: Run): Pick<PhaseStatus, 'prompts' | 'awaitedResults'> {
  return {
    prompts: openPrompts(run).map(({ prompt }) => ({ ...prompt })),
    awaitedResults: awaitedResults(run).map(({ result }) => result),
  };
}

export function phaseMessage(run: Run): string {
  return statusMessages(run).join('; ');
}

/** Why the command would be refused, or null. */
export function phaseRefusal(plan: Plan, run: Run, command: StateCommand | 'Advance', tags: TagImage): string | null {
  const { wallMs, monotonicMs } = run.scannedAt;
  return commandRefusal(new Scan(plan, run, { wallMs, monotonicMs, tags }), command)?.message ?? null;
}

/** A snapshot that shares nothing that the run will change. `tags` is needed to say whether a Start would be refused. */
export function phaseStatus(plan: Plan, run: Run, tags: TagImage): PhaseStatus {
  const { wallMs, monotonicMs } = run.scannedAt;
  const scan = new Scan(plan, run, { wallMs, monotonicMs, tags });
  const refusal = (command: StateCommand | 'Advance'): string | null => commandRefusal(scan, command)?.message ?? null;
  const { transitional, apart } = run;
  const readBack = apart ? null : awaitedReadBack(run);
  const notice = edgeNotice(plan);
  return {
    state: run.state,
    mode: run.mode,
    message: phaseMessage(run),
    sfcStatus: chartStatus(new Lane(scan), !isAbandoned(run.state)),
    transitional: transitional && { chart: transitional.chart, ...chartStatus(new Lane(scan, transitional), true) },
    controlGap: run.controlGap,
    engineStalledSince: run.stalledSince,
    ...(notice && { edgeNotice: notice }),
    ...(apart && { apart: { cause: apart.cause, since: timestamp(apart.fromMs) } }),
    ...(readBack && { readBack: readBack.failure.message }),
    parameters: parameterValues(plan, run),
    outputs: assignedOutputs(plan, run),
    ...phaseRequests(run),
    refusals: {
      Start: refusal('Start'),
      Hold: refusal('Hold'),
      Restart: refusal('Restart'),
      Pause: refusal('Pause'),
      Resume: refusal('Resume'),
      Stop: refusal('Stop'),
      Abort: refusal('Abort'),
      Reset: refusal('Reset'),
      Advance: refusal('Advance'),
    },
    restartNeeds: {
      signature: run.heldByGap,
      unknownCalls: unknownCalls(run).map(({ call, resultUsed }) => ({ call, resultUsed })),
    },
  };
}
