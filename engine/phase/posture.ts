/** What a phase has left real equipment set to, and whether anything gives reason to doubt it. */
import { isInside } from '../chart/movement.ts';
import type { ActiveStep } from '../chart/position.ts';
import type { Scalar } from '../documents/model.ts';
import type { Lane } from './lane.ts';
import type { Equipment, Plan, TagBinding } from './plan.ts';
import type { ReadBack, Run } from './run.ts';
import type { Scan } from './scan.ts';
import { isRunning } from './states.ts';

/** A PLC's REAL has 32 bits. */
const RELATIVE_TOLERANCE = 1e-6;

const indexes = new WeakMap<Equipment, Map<string, TagBinding>>();

/** By its full path, in the phase's own words where it has any. */
export function tagAt({ equipment }: Plan, address: string): TagBinding | undefined {
  if (!equipment) return undefined;
  let index = indexes.get(equipment);
  if (!index) {
    const tags = [...(equipment.safeState?.tags ?? []), ...equipment.tags].filter(({ path }) => path.includes('.'));
    indexes.set(equipment, (index = new Map(tags.map((tag) => [tag.address, tag]))));
  }
  return index.get(address);
}

export function differs({ type }: TagBinding, written: Scalar, found: Scalar): boolean {
  if (typeof written !== 'number' || typeof found !== 'number' || !['REAL', 'LREAL', 'TIME'].includes(type)) {
    return written !== found;
  }
  return Math.abs(written - found) > RELATIVE_TOLERANCE * Math.max(Math.abs(written), Math.abs(found));
}

/** Until it is confirmed, a write may or may not have landed, and neither is a loss. */
export function noteSent({ posture }: Run, address: string, value: Scalar): void {
  const written = posture?.written.find((each) => each.address === address);
  if (written) written.unconfirmed = value;
}

export function noteWritten({ plan, run: { posture } }: Scan, address: string, value: Scalar): void {
  if (!posture || (tagAt(plan, address)?.momentary ?? true)) return;
  posture.written = [...posture.written.filter((each) => each.address !== address), { address, value }];
  // An answer that is on its way may be older than this write.
  if (posture.readBack) posture.readBack.asked = null;
}

/** Makes a read-back due, and disregards an answer that is on its way. */
export function doubtPosture(scan: Scan): void {
  const { posture, writes } = scan.run;
  if (!posture || (posture.written.length === 0 && writes.length === 0)) return;
  if (!posture.readBack || posture.readBack.asked) scan.changed = true;
  posture.readBack ??= newReadBack();
  posture.readBack.asked = null;
}

/** Like the other failure clocks, its own starts again with a Restart or Resume. */
export function beginReadBackAgain({ posture }: Run): void {
  if (posture?.readBack) posture.readBack = newReadBack();
}

function newReadBack(): ReadBack {
  const failure = { message: 'the tags that the phase wrote have not been read back', lastedMs: 0 };
  return { asked: null, failure, retryAtMs: 0, tripped: [] };
}

/** The read-back that the action chart is waiting for. No other chart ever does. */
export function awaitedReadBack({ posture, state }: Run): ReadBack | null {
  return posture?.readBack && isRunning(state) ? posture.readBack : null;
}

/** What an interlock leads to is there to protect the plant, so that alone may act on equipment that is in doubt. */
export function mayMovePlant(lane: Lane, step: ActiveStep): boolean {
  const readBack = awaitedReadBack(lane.scan.run);
  if (!readBack || lane.planned(step).onlyByInterlock) return true;
  return readBack.tripped.some((target) => target === step.id || isInside(lane.set, step.id, target));
}
