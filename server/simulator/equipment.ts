import type { CallOutcome, TagReading } from '../../engine/phase/io.ts';
import type { Device } from '../plant/device.ts';
import type { Driver } from '../plant/real-equipment.ts';
import type { Machine } from './machine.ts';
import type { Surroundings } from './surroundings.ts';
import { SWING_SECONDS } from './workload.ts';

const SWING_MS = SWING_SECONDS * 1_000;
const LOST = 'the link is lost';

/** One process's connection to real equipment, which goes on without it, answers late, and at times fails. */
export function connectEquipment({ timeline, outputs, faults }: Surroundings, machine: Machine): Driver {
  const { random } = faults;
  const bornMs = timeline.nowMs;
  const delayMs = (): number => random.between(1, random.pick([5, 5, 40, 400]));
  const read = (address: string): TagReading => {
    const value = address.endsWith('.PV') ? (timeline.nowMs % SWING_MS) / SWING_MS : (outputs.get(address) ?? 0);
    return faults.link === null ? { good: false, reason: LOST } : { good: true, value };
  };
  const outcome = (): CallOutcome =>
    faults.link === null || faults.strikes(2)
      ? { failure: 'the service did not answer well', unknown: random.chance(0.5) }
      : { value: true };
  const device: Device = {
    get session() {
      return faults.link && `${faults.link}, of the process that began at ${bornMs}`;
    },
    get problem() {
      return faults.link === null ? LOST : null;
    },
    read,
    readBack: (addresses) => machine.later(delayMs(), () => addresses.map(read)),
    write(address, value, objection) {
      const failure = objection() ?? device.problem ?? (faults.strikes() ? 'the controller is busy' : undefined);
      if (failure === undefined) outputs.set(address, value);
      return machine.later(delayMs(), () => failure);
    },
    call: () => machine.later(4 * delayMs(), outcome),
    close: () => Promise.resolve(),
  };
  return {
    open: () => device,
    probe: () => Promise.resolve({ ok: false, problem: 'the simulator answers no probe' }),
    close: () => Promise.resolve(),
  };
}
