/** A controller in memory, with a hand on its power and on its network. */
import type { Scalar } from '../../engine/documents/model.ts';
import type { TagReading } from '../../engine/phase/io.ts';
import type { UnitPlan } from '../../engine/simulation/plan.ts';
import type { Device } from '../plant/device.ts';
import type { MtpHandshakes } from '../plant/mtp-handshake.ts';
import type { Driver } from '../plant/real-equipment.ts';
import type { ProbeAnswer, ProbeRequest } from '../protocol/index.ts';

const DOWN = 'the controller does not answer';

export class Controller implements Driver {
  readonly tags = new Map<string, Scalar>();
  /** Each write and call that reached it, in order. */
  readonly received: string[] = [];
  readonly connected = new Set<UnitPlan>();
  /** Whether each probe came as that of an approved connection. */
  readonly probes: boolean[] = [];
  /** Its MTP service, where a test has given it one. */
  handshakes: MtpHandshakes | undefined;
  #session: number | null = 1;
  #sessions = 1;
  #network: Promise<unknown> = Promise.resolve();

  get endpoints(): (string | undefined)[] {
    return Array.from(this.connected, ({ connection }) => connection?.endpoint);
  }

  goDown(): void {
    this.#session = null;
  }

  comeUp(): void {
    this.#session = ++this.#sessions;
  }

  /** What is asked from now on waits in the driver until the result is called. */
  delay(): () => void {
    let release = () => {};
    this.#network = new Promise<void>((resolve) => (release = resolve));
    return release;
  }

  async #send(what: string, objection: () => string | undefined): Promise<string | undefined> {
    await this.#network;
    const failure = objection() ?? (this.#session === null ? DOWN : undefined);
    if (!failure) this.received.push(what);
    return failure;
  }

  open(plan: UnitPlan): Device {
    const session = () => this.#session?.toString() ?? null;
    const read = (address: string): TagReading => {
      const value = this.tags.get(address) ?? plan.tags.find((tag) => tag.address === address)?.initial;
      return session() === null || value === undefined ? { good: false, reason: DOWN } : { good: true, value };
    };
    this.connected.add(plan);
    return {
      get session() {
        return session();
      },
      get problem() {
        return session() === null ? DOWN : null;
      },
      read,
      readBack: (addresses) => this.#network.then(() => addresses.map(read)),
      write: async (address, value, objection) => {
        const failure = await this.#send(`${address} ${value}`, objection);
        if (!failure) this.tags.set(address, value);
        return failure;
      },
      call: async ({ unit, service, mtp }, objection) => {
        if (mtp && this.handshakes) return this.handshakes.run(mtp, objection);
        const failure = await this.#send(`${unit}/${service}`, objection);
        return failure ? { failure } : { value: 7 };
      },
      close: () => Promise.resolve(void this.connected.delete(plan)),
    };
  }

  probe(_: ProbeRequest, approved: boolean): Promise<ProbeAnswer> {
    this.probes.push(approved);
    return Promise.resolve({ ok: false, problem: DOWN });
  }

  close(): Promise<void> {
    return Promise.resolve();
  }
}
