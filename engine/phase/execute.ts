/** The body of a scan: actions and guards in turn, until nothing more can happen. */
import { isInside } from '../chart/movement.ts';
import type { ActiveStep } from '../chart/position.ts';
import { isAboutToPause, isSettled, isWriting, noteFirstWaits, runActions } from './actions.ts';
import { runGuards, tripBeforeActions } from './guards.ts';
import { Lane, runningLane } from './lane.ts';
import { enterState, selfCommand } from './lifecycle.ts';
import { awaitedReadBack } from './posture.ts';
import type { Scan } from './scan.ts';

export function execute(scan: Scan): void {
  while (scan.run.state === 'Paused' ? watchWhilePaused(new Lane(scan)) : runOnce(scan));
}

function runOnce(scan: Scan): boolean {
  const lane = runningLane(scan);
  if (!lane) return false;
  const { active } = lane.position;
  if (active.length === 0) {
    enterState(scan, scan.run.transitional?.endsIn ?? 'Complete');
    return true;
  }
  // A pause point's action first gets to its next wait, since it may be the one that makes the plant safe to leave.
  // While a write of its fails or waits for a read-back, the plant is not yet as the author meant it to be left.
  const canPause = isAboutToPause(lane) && !awaitedReadBack(scan.run);
  if (canPause && active.every((step) => isSettled(lane, step) && !step.action?.failure)) {
    enterState(scan, 'Paused');
    return true;
  }
  return takeTurn(lane, active);
}

/** Says whether anything happened. */
function takeTurn(lane: Lane, steps: readonly ActiveStep[]): boolean {
  // The operator's Advance lasts only for this input, so it does not wait for a confirmation.
  if (!lane.scan.released && steps.some((step) => isWriting(lane, step))) return false;
  return (
    tripBeforeActions(lane, steps) ||
    runActions(lane, steps) ||
    runGuards(lane, steps, isAboutToPause(lane)) ||
    noteFirstWaits(lane)
  );
}

function watchWhilePaused(lane: Lane): boolean {
  const { tripped } = lane.scan.run;
  const { active } = lane.position;
  if (!tripped) return runGuards(lane, active, true);
  const targets = active.filter(({ id }) => tripped.steps.includes(id));
  const inner = active.filter(({ id }) => tripped.steps.some((target) => isInside(lane.set, id, target)));
  if (runActions(lane, targets) || takeTurn(lane, inner)) return true;
  if (![...targets, ...inner].every((step) => isSettled(lane, step))) return false;
  selfCommand(lane.scan, 'Hold', tripped.cause);
  return true;
}
