/** A simulated unit as a controller shows it: variables that know when they changed, and methods. */
import type { Scalar, ScalarType, UnitService } from '../../../engine/documents/model.ts';
import { zeroOf } from '../../../engine/documents/scalar.ts';
import { mtpVariables } from '../../../engine/mtp/index.ts';
import { simulatedReply, SimulatedUnit, type SavedUnit, type UnitPlan } from '../../../engine/simulation/index.ts';
import type { Clock } from '../../clock.ts';

export interface Point {
  /** The string of its node id. */
  id: string;
  /** The objects between the unit and it. */
  folder: string[];
  name: string;
  type: ScalarType;
  writable: boolean;
  value: Scalar;
  changedAtMs: number;
  /** Gives the reason if the write fails. */
  write(value: Scalar): string | undefined;
}

export interface Method {
  id: string;
  name: string;
  resultType: ScalarType;
  /** Undefined when it fails. One that hangs never settles. */
  call: () => Promise<Scalar | undefined>;
}

export interface Surroundings {
  clock: Clock;
  speed: number;
  /** Told of each write and call, before the client is answered. */
  acted(deed: string): void;
}

interface Source {
  read(): Scalar | undefined;
  write(value: Scalar): string | undefined;
}

function typeOf(value: Scalar): ScalarType {
  if (typeof value === 'number') return 'LREAL';
  return typeof value === 'string' ? 'STRING' : 'BOOL';
}

export class ServedUnit {
  readonly name: string;
  readonly simulation: SimulatedUnit;
  readonly methods: Method[];
  readonly #sources = new Map<Point, Source>();
  readonly #around: Surroundings;

  constructor(plan: UnitPlan, saved: SavedUnit | undefined, around: Surroundings) {
    this.name = plan.name;
    this.simulation = new SimulatedUnit(plan, saved);
    this.#around = around;
    for (const { address, path, type, writable } of plan.tags) {
      const read = (): Scalar | undefined => {
        const reading = this.simulation.read(address);
        return reading.good ? reading.value : undefined;
      };
      this.#add(path.split('.'), { type, writable }, { read, write: (value) => this.simulation.write(address, value) });
    }
    for (const offer of plan.offers) this.#addMtpService(offer);
    this.methods = plan.offers.filter(({ mtp }) => !mtp).map(({ name }) => this.#method(name, plan));
    this.publish();
  }

  get points(): Point[] {
    return [...this.#sources.keys()];
  }

  /** Brings the points up to date with the simulation. */
  publish(): void {
    const { wallMs } = this.#around.clock.now();
    for (const [point, source] of this.#sources) {
      const value = source.read() ?? point.value;
      if (value !== point.value) Object.assign(point, { value, changedAtMs: wallMs });
    }
  }

  #add(path: string[], kind: Pick<Point, 'type' | 'writable'>, source: Source): void {
    const id = `${this.name}/${path.join('.')}`;
    const write = (value: Scalar): string | undefined => {
      const failure = source.write(value);
      if (failure !== undefined) return failure;
      this.publish();
      this.#around.acted(`${id} := ${JSON.stringify(value)}`);
      return undefined;
    };
    const first = { value: zeroOf(kind.type), changedAtMs: this.#around.clock.now().wallMs };
    this.#sources.set({ id, folder: path.slice(0, -1), name: path.at(-1) ?? '', ...kind, ...first, write }, source);
  }

  #addMtpService(offer: UnitService): void {
    const service = this.simulation.mtp.get(offer.name);
    if (!service) return;
    for (const { name, browsePath, type, writable } of mtpVariables(offer)) {
      const write = (value: Scalar): undefined => {
        service.write(name, value);
      };
      const source: Source = { read: () => service.read(name), write };
      this.#add([offer.name, ...browsePath], { type, writable }, source);
    }
  }

  #method(name: string, { services }: UnitPlan): Method {
    const id = `${this.name}/${name}`;
    const { clock, speed } = this.#around;
    const reply = simulatedReply(services.findLast(({ key }) => key === id) ?? {});
    const call = (): Promise<Scalar | undefined> =>
      new Promise((resolve) => {
        this.#around.acted(`${id} called`);
        if (reply) clock.after(reply.afterMs / speed, () => resolve(reply.value));
      });
    return { id, name, resultType: typeOf(reply?.value ?? true), call };
  }
}
