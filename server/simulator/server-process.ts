import { TIMING } from '../../engine/limits.ts';
import type { Effect, TagReading } from '../../engine/phase/io.ts';
import { Host } from '../host/host.ts';
import { Edges } from '../plant/edge/edges.ts';
import type { Lease } from '../plant/plant-unit.ts';
import { Plant } from '../plant/plant.ts';
import { RealEquipment } from '../plant/real-equipment.ts';
import type { UnitStateRow } from '../store/schema.ts';
import { StoreError } from '../store/store.ts';
import { connectEquipment } from './equipment.ts';
import { PROVOKED } from './faults.ts';
import { FaultyStore, type StoreOwner } from './faulty-store.ts';
import type { Occurrence } from './findings.ts';
import { Machine } from './machine.ts';
import type { Surroundings } from './surroundings.ts';

/** Says whether the effect gets out of the process. */
type Gate = (effect: Effect, lease: Lease) => boolean;

class GatedPlant extends Plant {
  /** Called once, from within whatever next reads a tag. */
  onRead: (() => void) | undefined;
  readonly #gate: Gate;

  constructor(real: RealEquipment, gate: Gate) {
    super(real);
    this.#gate = gate;
  }

  override read(address: string): TagReading {
    const { onRead } = this;
    this.onRead = undefined;
    onRead?.();
    return super.read(address);
  }

  override deliver(...args: Parameters<Plant['deliver']>): ReturnType<Plant['deliver']> {
    return this.#gate(args[0], args[1]) ? super.deliver(...args) : null;
  }

  override deliverReal(...args: Parameters<Plant['deliverReal']>): ReturnType<Plant['deliverReal']> {
    return this.#gate(args[0], args[1]) ? super.deliverReal(...args) : new Promise(() => {});
  }
}

/**
 * The real host from one start to one death. A crash can come in the middle of its code, which then runs on to the end
 * of its turn, but reaches neither the store, the plant nor a caller.
 */
export class ServerProcess implements StoreOwner {
  readonly machine: Machine;
  readonly host: Host;
  recovering = true;
  readonly #around: Surroundings;
  readonly #plant: GatedPlant;
  readonly #onDeath: () => void;
  #sentSinceAnswer = 0;

  constructor(around: Surroundings, onDeath: () => void) {
    const { timeline, faults, disk, workload, log } = around;
    this.#around = around;
    this.#onDeath = onDeath;
    const clock = (this.machine = new Machine(timeline, faults.random));
    const real = new RealEquipment({ edges: new Edges(clock), driver: connectEquipment(around, clock), clock });
    const plant = (this.#plant = new GatedPlant(real, (effect, lease) => this.#letOut(effect, lease)));
    for (const unit of workload.units)
      plant.restore(unit, disk.rows<UnitStateRow>('select * from unitStates where unit = ?', unit.plan.name)[0]);
    if (!workload.real) around.ledger.restored(plant);
    this.host = new Host({ store: new FaultyStore(around, this), plant, clock, log, thresholds: TIMING });
    clock.post(0, () => this.#start());
    this.#awaitUpset();
  }

  async #start(): Promise<void> {
    try {
      await this.host.start();
      this.recovering = false;
    } catch (error) {
      if (!(error instanceof StoreError)) throw error;
      this.#around.findings.note('the server gives up starting');
      this.#die();
    }
  }

  answering(): void {
    this.#sentSinceAnswer = 0;
  }

  #letOut(effect: Effect, { run }: Lease): boolean {
    const { faults, ledger } = this.#around;
    if (!this.machine.alive || effect.kind === 'read') return this.machine.alive;
    const first = this.#sentSinceAnswer++ === 0;
    // Few commits have a second effect.
    if (faults.strikes(first ? 0.3 : 5)) {
      this.crash(first ? 'answered-unsent' : 'partly-sent');
      return false;
    }
    ledger.sent(run, effect);
    if (faults.strikes(0.3)) this.machine.post(0, () => this.crash('sent-unconfirmed'));
    return true;
  }

  crash(point: Occurrence): void {
    const { findings } = this.#around;
    if (!this.machine.alive) return;
    if (this.recovering) findings.count('during-recovery');
    findings.inject(point, this.recovering ? 'while recovering' : '');
    this.#die();
  }

  #die(): void {
    if (!this.machine.alive) return;
    this.machine.alive = false;
    this.#onDeath();
  }

  #provoke(): void {
    this.#around.findings.inject('engine-throws');
    throw new Error(PROVOKED);
  }

  #awaitUpset(): void {
    this.machine.post(this.#around.faults.random.between(50, 5_000), () => {
      this.#upset();
      this.#awaitUpset();
    });
  }

  #upset(): void {
    const { faults, findings, ledger, disk, timeline, workload } = this.#around;
    const upset = faults.upset();
    if (upset === 'between-commits') this.crash(upset);
    else if (upset === 'clean-stop') void this.host.stop().then(() => this.crash(upset));
    else if (upset === 'engine-throws') this.#plant.onRead = () => this.#provoke();
    else if (upset === 'link-lost') {
      if (workload.real) faults.cutLink();
    } else if (upset === 'freeze' || upset === 'suspend') {
      const ms = faults.lengthMs();
      findings.inject(upset, `for ${ms} ms`);
      // Not from within this turn, which would then seem to have been taken after the clocks had moved.
      timeline.at(timeline.nowMs, () => this.machine[upset](ms));
    } else if (upset === 'takeover') {
      if (ledger.runs.length === 0) return;
      const { id, lot } = faults.random.pick(ledger.runs);
      findings.note(`* another process claims ${lot}`);
      timeline.at(timeline.nowMs, () => disk.write('claim', [id]));
    } else if (upset) timeline.at(timeline.nowMs, () => faults.moveWall(upset));
  }
}
