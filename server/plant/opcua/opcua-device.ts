import { setTimeout as pause } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Scalar, UnitConnection, UnitService } from '../../../engine/documents/model.ts';
import { LIMITS, TIMING } from '../../../engine/limits.ts';
import type { CallOutcome, ServiceCall, TagReading } from '../../../engine/phase/io.ts';
import type { UnitPlan } from '../../../engine/simulation/plan.ts';
import { systemClock } from '../../clock.ts';
import type { Device, Objection } from '../device.ts';
import { MtpHandshakes } from '../mtp-handshake.ts';
import type { Dialler } from './dialler.ts';
import type { Link } from './link.ts';
import { mtpPoints, watchedIn } from './points.ts';
import { UnitSession } from './unit-session.ts';

/** Keeps a unit connected. Nothing that was asked of one session is sent on the next. */
export class OpcuaDevice implements Device {
  readonly #plan: UnitPlan;
  readonly #connection: UnitConnection;
  readonly #log: Logger;
  readonly #sendWithinMs: number | undefined;
  readonly #closing = new AbortController();
  #link: Link | undefined;
  #current: { session: UnitSession; handshakes: Map<string, MtpHandshakes> } | undefined;
  #problem: string;

  constructor(plan: UnitPlan, dialler: Dialler, log: Logger, onClose: () => void, sendWithinMs?: number) {
    if (!plan.connection) throw new Error(`${plan.name} has no connection`);
    this.#plan = plan;
    this.#connection = plan.connection;
    this.#log = log.child({ unit: plan.name });
    this.#problem = `Connecting to ${plan.connection.endpoint}`;
    this.#closing.signal.addEventListener('abort', onClose);
    this.#sendWithinMs = sendWithinMs;
    void this.#stayConnected(dialler);
  }

  get session(): string | null {
    return this.#live?.id ?? null;
  }

  get problem(): string | null {
    return this.#live ? null : this.#problem;
  }

  get #live(): UnitSession | undefined {
    return this.#current?.session.alive ? this.#current.session : undefined;
  }

  read(address: string): TagReading {
    return this.#live?.read(address) ?? { good: false, reason: this.#problem };
  }

  async readBack(addresses: readonly string[]): Promise<TagReading[]> {
    return this.#live?.readBack(addresses) ?? addresses.map((address) => this.read(address));
  }

  async write(address: string, value: Scalar, objection: Objection): Promise<string | undefined> {
    const session = this.#live;
    return session ? (await session.write(address, value, objection)).failure : this.#problem;
  }

  async call({ service: name, args, mtp }: ServiceCall, objection: Objection): Promise<CallOutcome> {
    const service = this.#plan.offers.find((each) => each.name === name);
    if (!service) return { failure: `${this.#plan.name} has no service ${name}` };
    const session = this.#live;
    if (!session) return { failure: this.#problem };
    const handshakes = this.#current?.handshakes.get(name);
    if (!handshakes && !mtp) return session.callMethod(service, args, objection);
    if (!handshakes || !mtp)
      return { failure: `${name} is ${mtp ? 'a method, not an MTP service' : 'an MTP service'}` };
    await session.inTurn(() => {});
    const outcome = await handshakes.run(mtp, objection);
    // `MTP_STATE` must not show the state from before the command.
    await session.refresh();
    return outcome;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    this.#problem = `The connection to ${this.#connection.endpoint} is closed`;
    await this.#link?.close();
  }

  async #stayConnected(dialler: Dialler): Promise<void> {
    const { signal } = this.#closing;
    while (!signal.aborted) {
      const { link, dialled } = dialler.dial(this.#connection);
      this.#link = link;
      const outcome = await dialled;
      if (outcome.ok) await this.#serve(link);
      if (signal.aborted) return;
      const problem = outcome.ok ? `Lost ${this.#connection.endpoint}: ${link.problem}` : outcome.problem;
      if (problem !== this.#problem) this.#log.warn(problem);
      this.#problem = problem;
      const waitMs = !outcome.ok && outcome.signInRefused ? LIMITS.equipmentRefusedRedialMs : LIMITS.equipmentRedialMs;
      await pause(waitMs, undefined, { signal }).catch(() => {});
    }
  }

  async #serve(link: Link): Promise<void> {
    const { endpoint, staleSeconds = TIMING.defaultStaleMs / 1_000 } = this.#connection;
    const session = new UnitSession(link, watchedIn(this.#plan), staleSeconds * 1_000, this.#sendWithinMs);
    await session.start();
    if (!session.alive) return;
    const services = this.#plan.offers.filter(({ mtp }) => mtp);
    const handshakes = new Map(services.map((each) => [each.name, handshakesOf(each, session)]));
    for (const [name, each] of handshakes) await each.takeOver(this.#current?.handshakes.get(name));
    this.#current = { session, handshakes };
    if (!session.alive) return;
    this.#problem = `Lost ${endpoint}`;
    this.#log.info(`Connected to ${endpoint}`);
    await link.ended;
  }
}

function handshakesOf(service: UnitService, session: UnitSession): MtpHandshakes {
  const points = mtpPoints(service);
  return new MtpHandshakes(
    service,
    {
      async read(variable) {
        const target = points.get(variable);
        return target && session.readPoint(target);
      },
      async write(variable, value, objection) {
        const target = points.get(variable);
        return target ? session.writePoint(target, value, objection) : { failure: `${variable} has no node id` };
      },
    },
    systemClock,
  );
}
