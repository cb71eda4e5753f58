/** After unscanned time or a reconnection, the equipment is asked whether it still has what the phase wrote. */
import { showValue } from '../documents/scalar.ts';
import { TIMING } from '../limits.ts';
import type { TagReading } from './io.ts';
import { selfCommand } from './lifecycle.ts';
import { withdrawWrite } from './outbox.ts';
import { awaitedReadBack, differs, doubtPosture, tagAt } from './posture.ts';
import type { Posture, ReadBack } from './run.ts';
import type { Scan } from './scan.ts';

export function watchSession(scan: Scan): void {
  const { plan, run, world } = scan;
  if (!plan.equipment?.real || !world.links) return;
  const session = world.links.session(plan.equipment.units);
  const posture = (run.posture ??= { written: [], session, readBack: null });
  if (session === null || session !== posture.session) doubtPosture(scan);
  posture.session = session;
  if (!awaitedReadBack(run)) return;
  for (const { action } of run.position.active) {
    const queued = run.writes.some(
      ({ seq, sent }) => !sent && action?.pending?.kind === 'write' && action.pending.seq === seq,
    );
    if (action && queued) withdrawWrite(scan, action);
  }
}

function pathOf({ plan }: Scan, address: string): string {
  return tagAt(plan, address)?.path ?? address;
}

/** Says whether any of `readings` is bad, and keeps the reason. */
function noteUnreadable(scan: Scan, readBack: ReadBack, readings: [string, TagReading | undefined][]): boolean {
  for (const [address, reading = { good: false, reason: 'there was no answer' } as const] of readings) {
    if (reading.good) continue;
    const message = `cannot read back ${pathOf(scan, address)}: ${reading.reason}`;
    if (message !== readBack.failure.message) [readBack.failure.message, scan.changed] = [message, true];
    return true;
  }
  return false;
}

/** Asks once nothing is in flight and the image has every tag good, so that a dead server is not asked in vain. */
export function askForReadBack(scan: Scan): void {
  const { run, world } = scan;
  const [posture, readBack] = [run.posture, awaitedReadBack(run)];
  if (!posture || !readBack || readBack.asked || run.writes.length > 0) return;
  const addresses = posture.written.map(({ address }) => address);
  if (addresses.length === 0) {
    [posture.readBack, scan.changed] = [null, true];
    return;
  }
  const image = addresses.map((address): [string, TagReading] => [address, world.tags.read(address)]);
  if (noteUnreadable(scan, readBack, image)) return;
  if (posture.session === null || readBack.failure.lastedMs < readBack.retryAtMs) return;
  readBack.asked = { seq: ++run.counters.effect, addresses };
  scan.effects.push({ kind: 'read', ...readBack.asked });
}

export function receiveReadBack(scan: Scan, seq: number, readings: readonly TagReading[]): void {
  const { run } = scan;
  const [posture, readBack] = [run.posture, awaitedReadBack(run)];
  if (!posture || readBack?.asked?.seq !== seq) return;
  const found = new Map(readBack.asked.addresses.map((address, index) => [address, readings[index]]));
  readBack.asked = null;
  readBack.retryAtMs = readBack.failure.lastedMs + TIMING.readBackRetryMs;
  scan.changed = true;
  if (noteUnreadable(scan, readBack, [...found])) return;
  const lost = compare(scan, posture, found);
  // It stays due, so that the one after the Restart shows which of them were put right.
  if (lost.length > 0)
    return selfCommand(scan, 'Hold', `The equipment has changed: ${lost.join('; ')}`, 'posture-lost');
  posture.readBack = null;
  scan.record('The tags that the phase wrote have been read back', { type: 'notice' });
}

/** Describes each new loss. One that a person has restarted from is accepted, and that tag is no longer watched. */
function compare(scan: Scan, posture: Posture, found: ReadonlyMap<string, TagReading | undefined>): string[] {
  const lost: string[] = [];
  posture.written = posture.written.flatMap((written) => {
    const { address, value, unconfirmed } = written;
    const [tag, reading] = [tagAt(scan.plan, address), found.get(address)];
    if (!tag || !reading?.good) return written;
    if (!differs(tag, value, reading.value)) return { address, value };
    if (unconfirmed !== undefined && !differs(tag, unconfirmed, reading.value)) return { address, value: unconfirmed };
    const text = `${tag.path} was written ${showValue(value)} and is ${showValue(reading.value)}`;
    if (written.lost) scan.record(`Accepted with the Restart: ${text}`, { type: 'notice' });
    else lost.push(text);
    return written.lost ? [] : { address, value, lost: true };
  });
  return lost;
}
