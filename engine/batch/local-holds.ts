/** A local hold reaches a batch wherever that has got to, which may be past the phase that it was armed for. */
import type { LocalHold } from '../phase/index.ts';
import { describeLocalHold, recordLocalHold } from '../phase/local-holds.ts';
import { isOutOfWork } from '../phase/states.ts';
import { openPhase } from './elements.ts';
import type { BatchScan } from './scan.ts';

export function joinLocalHold(scan: BatchScan, hold: LocalHold): void {
  const { plan, run } = scan;
  const phase = openPhase(plan, run);
  if (phase) {
    if (run.joinedHolds?.includes(hold.id)) return;
    (run.joinedHolds ??= []).push(hold.id);
    scan.pass({ kind: 'local-hold', hold, earlier: hold.path !== phase.path });
    return;
  }
  if (!recordLocalHold(scan, run, hold)) return;
  const cause = describeLocalHold(hold);
  if (!isOutOfWork(run.state)) return scan.hold(cause, 'partition');
  scan.raise(cause, 'partition');
  scan.clearAlarms();
}
