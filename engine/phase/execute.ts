/** The body of a scan: actions and guards in turn, until nothing more can happen. */
import { isSettled, noteFirstWaits, runActions } from './actions.ts';
import { runGuards } from './guards.ts';
import { Lane, runningLane } from './lane.ts';
import { enterState, selfCommand } from './lifecycle.ts';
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
  const pausing = (): boolean => scan.run.state === 'Pausing' && active.every((step) => lane.planned(step).pausePoint);
  if (pausing() && active.every((step) => isSettled(lane, step))) {
    enterState(scan, 'Paused');
    return true;
  }
  return runActions(lane, active) || runGuards(lane, pausing()) || noteFirstWaits(lane);
}

function watchWhilePaused(lane: Lane): boolean {
  const { tripped } = lane.scan.run;
  if (!tripped) return runGuards(lane, true);
  const steps = lane.position.active.filter(({ id }) => tripped.steps.includes(id));
  if (runActions(lane, steps)) return true;
  if (!steps.every((step) => isSettled(lane, step))) return false;
  selfCommand(lane.scan, 'Hold', tripped.cause);
  return true;
}
