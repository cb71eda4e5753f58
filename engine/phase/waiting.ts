import type { ActiveStep, RunningAction } from '../chart/position.ts';
import { formatDuration } from '../documents/duration.ts';
import type { Lane } from './lane.ts';
import { awaitedReadBack } from './posture.ts';

function actionWaitsFor(lane: Lane, { pending, failure }: RunningAction): string | null {
  if (failure) return `the plant (${failure.message})`;
  switch (pending?.kind) {
    case 'wait':
      return `a WAIT with ${formatDuration(Math.max(0, Math.ceil(pending.remainingMs / 1_000)) * 1_000)} to go`;
    case 'prompt':
      return `${pending.prompt.answered ? 'a countersignature on' : 'an answer to'} "${pending.prompt.text}"`;
    case 'result':
      return `the result "${pending.result.name}"`;
    case 'call':
      return pending.unknown ? `a decision on the call to ${pending.call}` : `a reply from ${pending.call}`;
    case 'write':
      return `the write to ${lane.scan.run.writes.find(({ seq }) => seq === pending.seq)?.path} to be confirmed`;
    default:
      return null;
  }
}

/** What keeps a step where it is, in words that follow "waiting for". */
export function waitingFor(lane: Lane, step: ActiveStep): string | null {
  const { guards, waitForAction } = lane.planned(step);
  const { run } = lane.scan;
  if (run.apart) return `the link to the equipment (${run.apart.cause})`;
  const readBack = awaitedReadBack(run);
  if (readBack && !step.guardFailure) return `the plant (${readBack.failure.message})`;
  if (step.ready) return run.mode === 'Manual' ? 'the operator to force a transition' : "the operator's Advance";
  if (step.guardFailure) return `the plant (${step.guardFailure.message})`;
  const conditions = guards.flatMap(({ interlock, condition }) =>
    interlock || !condition ? [] : [condition.text.trim()],
  );
  if (conditions.length > 0 && (step.stage === 'done' || !waitForAction)) return conditions.join(', or ');
  if (step.stage === 'subChart') return 'its sub-chart to end';
  return step.action && actionWaitsFor(lane, step.action);
}
