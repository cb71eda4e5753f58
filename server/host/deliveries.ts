import type { Effect } from '../../engine/phase/index.ts';
import type { Clock } from '../clock.ts';
import type { Objection } from '../plant/device.ts';
import type { Plant } from '../plant/plant.ts';
import type { Reply } from '../plant/replies.ts';
import type { HostedRun, PlacedEffect } from './hosted-run.ts';

/** What deliveries need of their tenure. */
export interface Addressees {
  /** False for good once the tenure has ended or dropped the run. */
  hosts(hosted: HostedRun): boolean;
  apply(hosted: HostedRun, reply: Reply): void;
  flush(): unknown;
  /** `work` follows once the unit is simulated here, or it is clear that it cannot be. */
  borrow(unit: string, work: () => void): void;
}

/** Carries committed effects to the plant, and its replies back to the very run that asked. */
export class Deliveries {
  readonly #plant: Plant;
  readonly #clock: Clock;
  readonly #tenure: Addressees;
  readonly #timers = new Set<() => void>();

  constructor(parts: { plant: Plant; clock: Clock }, tenure: Addressees) {
    this.#plant = parts.plant;
    this.#clock = parts.clock;
    this.#tenure = tenure;
  }

  send(hosted: HostedRun, { effect, home, real }: PlacedEffect): void {
    if (real) {
      hosted.awaitedReplies++;
      const replied = this.#plant.deliverReal(effect, hosted.lease, home, this.#objectionTo(effect, hosted, home));
      return void replied.then((reply) => this.#receive(hosted, reply));
    }
    if (effect.kind !== 'call' || !effect.mtp || !this.#plant.unit(effect.unit)?.mirrored)
      return this.#simulate(hosted, effect, home);
    hosted.awaitedReplies++;
    this.#tenure.borrow(effect.unit, () => {
      hosted.awaitedReplies--;
      if (this.#tenure.hosts(hosted)) this.#simulate(hosted, effect, home);
    });
  }

  #simulate(hosted: HostedRun, effect: Effect, home: string): void {
    const reply = this.#plant.deliver(effect, hosted.lease, home);
    if (!reply) return;
    if (reply.afterMs === 0) return this.#tenure.apply(hosted, reply.input);
    hosted.awaitedReplies++;
    const cancel = this.#clock.after(reply.afterMs, () => {
      this.#timers.delete(cancel);
      this.#receive(hosted, reply.input);
    });
    this.#timers.add(cancel);
  }

  #objectionTo(effect: Effect, hosted: HostedRun, home: string): Objection {
    return (purpose) => {
      if (!this.#tenure.hosts(hosted)) return 'the server no longer scans the run that sent it';
      if (purpose === 'take-back') return undefined;
      const calls = effect.kind === 'call' ? hosted.execution.currentPhase()?.run?.calls : undefined;
      if (calls?.find(({ seq }) => seq === effect.seq)?.handshake === 'withdrawn') return 'the phase withdrew it';
      return hosted.reservedUnits.includes(home) ? undefined : `the run that sent it has given up ${home}`;
    };
  }

  #receive(hosted: HostedRun, reply: Reply): void {
    hosted.awaitedReplies--;
    if (!this.#tenure.hosts(hosted)) return;
    this.#tenure.apply(hosted, reply);
    this.#tenure.flush();
  }

  cancel(): void {
    for (const cancel of this.#timers) cancel();
  }
}
