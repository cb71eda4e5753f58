import { isDeepStrictEqual } from 'node:util';
import { LIMITS, TIMING } from '../../../engine/limits.ts';
import type { Clock } from '../../clock.ts';
import type { ArmOrder, Authority, EdgeUnit, EdgeUnitState, UnitWishes } from '../../edge/protocol.ts';
import type { Lease } from '../plant-unit.ts';
import { EdgeLink, type EdgeSocket } from './link.ts';

const ARM_AGAIN_MS = 1_000;

/** What a run wants armed. */
export interface Charge {
  lease: Lease;
  /** Null once it wants nothing, until the runtime has disarmed. */
  order: ArmOrder | null;
  /** When the last heartbeat that is known to have reached the order was sent. */
  fedMs: number;
  /** The last attempt to arm it. */
  attempt?: { link: EdgeLink; sentMs: number; refusal?: string };
}

/** Whether a run of this node holds the unit, or another's. */
export type HolderOf = (unit: string) => 'own' | 'foreign' | undefined;

/** What a later owner of the run has armed is not this one's. */
function isArmedFor({ armed }: EdgeUnitState, { run, epoch }: Lease): boolean {
  return armed?.run === run && armed.epoch <= epoch;
}

export function heartbeatMsOf({ plan }: EdgeUnit): number {
  return (plan.connection?.edge?.heartbeatSeconds ?? TIMING.defaultHeartbeatMs / 1_000) * 1_000;
}

/** Well within the time-out, so that a phase always stands still before the runtime can act on its own. */
function trustedMsOf(unit: EdgeUnit): number {
  const staleMs = (unit.plan.connection?.staleSeconds ?? TIMING.defaultStaleMs / 1_000) * 1_000;
  return Math.min(staleMs, heartbeatMsOf(unit) / 2);
}

/** The server's side of one edge runtime, through all its connections: its units, and what is to be armed on them. */
export class EdgeRuntime {
  readonly name: string;
  /** By run. */
  readonly charges = new Map<string, Charge>();
  link: EdgeLink | undefined;
  readonly #clock: Clock;
  readonly #clustered: boolean;
  #units = new Map<string, EdgeUnit>();
  #wished: { link: EdgeLink; units: Map<string, EdgeUnit>; use: UnitWishes } | undefined;
  #beating: EdgeLink | undefined;

  constructor(name: string, clock: Clock, clustered: boolean) {
    this.name = name;
    this.#clustered = clustered;
    this.#clock = clock;
  }

  get #nowMs(): number {
    return this.#clock.now().monotonicMs;
  }

  owns(unit: string): boolean {
    return this.#units.has(unit);
  }

  setUnits(units: EdgeUnit[]): void {
    const same = ({ plan, version }: EdgeUnit): boolean => this.#units.get(plan.name)?.version === version;
    if (units.length === this.#units.size && units.every(same)) return;
    this.#units = new Map(units.map((unit) => [unit.plan.name, unit]));
    if (!this.#clustered) void this.link?.ask('units', units);
  }

  /** In a cluster. It goes with the scans, so that a node that has lost the store, and may be behind, has no say. */
  wish(holderOf: HolderOf): void {
    const { link } = this;
    if (!link || link.ageMs === Infinity) return;
    const names = [...new Set([...this.#units.keys(), ...link.units.keys()])];
    const [own, foreign] = [
      names.filter((name) => holderOf(name) === 'own'),
      names.filter((name) => holderOf(name) === 'foreign'),
    ];
    const use = { own, foreign };
    const knowsUnits = this.#wished?.link === link && this.#wished.units === this.#units;
    if (knowsUnits && isDeepStrictEqual(use, this.#wished?.use)) return;
    this.#wished = { link, units: this.#units, use };
    void link.ask('wishes', knowsUnits ? use : { ...use, units: [...this.#units.values()] });
  }

  /** Returns what to call when the socket has closed. */
  attach(socket: EdgeSocket): () => void {
    this.link?.close();
    const link = (this.link = new EdgeLink(socket, this.#clock));
    if (!this.#clustered) void link.ask('units', [...this.#units.values()]);
    return () => this.#drop(link);
  }

  #drop(link: EdgeLink): void {
    if (this.link === link) this.link = undefined;
    link.close();
  }

  /** Why nothing that is known of the unit can be believed. */
  silence(name: string): string | undefined {
    const [{ link }, unit] = [this, this.#units.get(name)];
    if (!link || !unit) return `the edge runtime ${this.name} is not connected`;
    if (link.ageMs > trustedMsOf(unit)) return `the edge runtime ${this.name} does not answer`;
    if (link.units.get(name)?.version === unit.version) return undefined;
    return `the edge runtime ${this.name} has not yet taken version ${unit.version} of ${name}`;
  }

  /** Why the server cannot act on the unit. */
  obstacle(name: string): string | undefined {
    const holding = this.link?.units.get(name)?.term === null;
    return this.silence(name) ?? (holding ? `the edge runtime ${this.name} is making ${name} safe` : undefined);
  }

  /** Why the runtime may be about to act on its own, though it answers. */
  starvation(name: string): string | undefined {
    const unit = this.#units.get(name);
    const charge = [...this.charges.values()].find(({ order }) => order?.units.includes(name));
    if (!unit || !charge || this.#nowMs - charge.fedMs <= trustedMsOf(unit)) return undefined;
    const refusal = charge.attempt?.refusal;
    return `the edge runtime ${this.name} ${refusal ? `could not be armed: ${refusal}` : 'has had no heartbeat'}`;
  }

  /** `shared` is a unit that the run calls, and need not hold. */
  authority(lease: Lease, units: readonly string[], shared?: string): Authority {
    const known = this.link?.units;
    const all = [...new Set([shared ?? [], units].flat())];
    const authority: Authority = { ...lease, terms: all.map((unit) => [unit, known?.get(unit)?.term ?? '']) };
    if (this.#clustered) authority.seen = units.map((unit) => [unit, known?.get(unit)?.tenancy ?? null]);
    return authority;
  }

  /** A run that has just `recovered` may still have an order here that its last host did not get to disarm. */
  want(lease: Lease, order: ArmOrder | null, recovered: boolean): void {
    const charge = this.charges.get(lease.run);
    if (charge?.order?.id === order?.id && charge?.lease.epoch === lease.epoch) return;
    // A run whose last commit was in doubt never gave up its order, and that must not starve the unit's next run.
    for (const [run, other] of this.charges) {
      if (run !== lease.run && other.order?.units.some((unit) => order?.units.includes(unit))) this.charges.delete(run);
    }
    // A new order starts from the heartbeat of the one that it replaces, which stands until it arrives.
    if (order || charge || recovered)
      this.charges.set(lease.run, { lease, order, fedMs: charge?.order ? charge.fedMs : this.#nowMs });
  }

  /** Brings the runtime into line with the charge. Arming counts as a heartbeat, so it needs `mayFeed`. */
  reconcile(charge: Charge, mayFeed: boolean): void {
    const { link } = this;
    if (!link || link.ageMs === Infinity) return;
    const { lease, order } = charge;
    if (order && mayFeed) this.#arm(link, charge, order);
    const leftOver = [...link.units.values()].filter(
      (unit) => isArmedFor(unit, lease) && !order?.units.includes(unit.name),
    );
    for (const { name, armed } of this.#beating === link ? [] : leftOver) {
      if (armed) void link.ask('disarm', { authority: this.authority(lease, [name]), id: armed.id });
    }
  }

  #arm(link: EdgeLink, charge: Charge, order: ArmOrder): void {
    const last = charge.attempt?.link === link ? charge.attempt : undefined;
    if (last && (!last.refusal || this.#nowMs - last.sentMs < ARM_AGAIN_MS)) return;
    if (order.units.some((unit) => this.obstacle(unit))) return;
    const attempt: Charge['attempt'] = { link, sentMs: this.#nowMs, refusal: last?.refusal };
    charge.attempt = attempt;
    void link.ask('arm', { authority: this.authority(charge.lease, order.units), order }).then((answer) => {
      attempt.refusal = answer?.refusal;
      if (answer && !answer.refusal) charge.fedMs = Math.max(charge.fedMs, attempt.sentMs);
    });
  }

  /** One at a time, so that a runtime whose answers are lost gets no more. */
  beat(fed: Charge[]): void {
    const { link } = this;
    if (!link) return;
    if (this.#beating === link) return link.silentMs > LIMITS.edgeSilenceMs ? this.#drop(link) : undefined;
    const sentMs = this.#nowMs;
    const resting = [...this.charges.values()].filter(({ order }) => !order);
    this.#beating = link;
    const orders = fed.flatMap(({ order, lease }) => (order ? { id: order.id, epoch: lease.epoch } : []));
    void link.ask('beat', orders).then((answer) => {
      if (this.#beating === link) this.#beating = undefined;
      if (answer === undefined) return;
      const units = [...link.units.values()];
      for (const charge of fed) {
        if (units.some(({ armed }) => armed && armed.id === charge.order?.id))
          charge.fedMs = Math.max(charge.fedMs, sentMs);
      }
      for (const charge of resting) {
        const { lease } = charge;
        if (this.charges.get(lease.run) === charge && !units.some((unit) => isArmedFor(unit, lease)))
          this.charges.delete(lease.run);
      }
    });
  }
}
