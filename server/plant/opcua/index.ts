/** Real equipment over OPC UA, for the server and the edge runtime alike. Only `client/` loads node-opcua, in a thread. */
import type { Logger } from 'pino';
import type { UnitPlan } from '../../../engine/simulation/plan.ts';
import type { ProbeAnswer, ProbeRequest } from '../../protocol/equipment.ts';
import type { Device } from '../device.ts';
import { Dialler } from './dialler.ts';
import { OpcuaDevice } from './opcua-device.ts';
import { Probes } from './probes.ts';

export interface ClientOptions {
  dataFolder: string;
  log: Logger;
  /** A write or call that has not left this long after its objection was last asked is not sent. */
  sendWithinMs?: number;
}

export class OpcuaClients {
  readonly #log: Logger;
  readonly #dialler: Dialler;
  readonly #probes: Probes;
  readonly #devices = new Set<Device>();
  readonly #sendWithinMs: number | undefined;
  #closed = false;

  constructor({ dataFolder, log, sendWithinMs }: ClientOptions) {
    this.#sendWithinMs = sendWithinMs;
    this.#log = log;
    this.#dialler = new Dialler(dataFolder, log);
    this.#probes = new Probes(this.#dialler);
  }

  open(plan: UnitPlan): Device {
    const device = new OpcuaDevice(
      plan,
      this.#dialler,
      this.#log,
      () => this.#devices.delete(device),
      this.#sendWithinMs,
    );
    this.#devices.add(device);
    return device;
  }

  /** `approved` says that an approved unit has this endpoint and secret. */
  async probe(request: ProbeRequest, approved: boolean): Promise<ProbeAnswer> {
    return this.#closed ? { ok: false, problem: 'Phaseline is stopping' } : this.#probes.probe(request, approved);
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#devices].map((device) => device.close()));
    await this.#dialler.close();
  }
}
