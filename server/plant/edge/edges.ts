import { randomUUID } from 'node:crypto';
import { unitAt } from '../../../engine/address.ts';
import { armedChart, armingOf } from '../../../engine/edge/index.ts';
import type { Effect, Links, LocalHold, Plan, Run, TagReading } from '../../../engine/phase/index.ts';
import type { Clock } from '../../clock.ts';
import type { ArmOrder, EdgeUnit } from '../../edge/protocol.ts';
import type { LinkView, ProbeAnswer, ProbeRequest } from '../../protocol/index.ts';
import { unitOf } from '../addresses.ts';
import type { Objection } from '../device.ts';
import type { Lease } from '../plant-unit.ts';
import { failedReply, type Reply } from '../replies.ts';
import type { EdgeSocket } from './link.ts';
import { EdgeRuntime, heartbeatMsOf, type Charge, type HolderOf } from './runtime.ts';

/** The phase of a run that has started last. */
export interface SupervisedPhase {
  path: string | null;
  plan: Plan;
  run: Run | null;
}

const NO_EDGE = 'the unit is not behind an edge runtime';
const LINK_LOST = 'the link to the edge runtime was lost before its answer';

/** All units that are behind edge runtimes, as the host sees them. */
export class Edges implements Links {
  readonly #clock: Clock;
  readonly #clustered: boolean;
  readonly #runtimes = new Map<string, EdgeRuntime>();
  #units = new Map<string, EdgeUnit & { runtime: EdgeRuntime }>();

  /** With `clustered`, other nodes have links to the same runtimes. */
  constructor(clock: Clock, clustered = false) {
    this.#clustered = clustered;
    this.#clock = clock;
  }

  #runtime(name: string): EdgeRuntime {
    const runtime = this.#runtimes.get(name) ?? new EdgeRuntime(name, this.#clock, this.#clustered);
    this.#runtimes.set(name, runtime);
    return runtime;
  }

  /** All of them, each on its version in force. */
  setUnits(units: EdgeUnit[]): void {
    const edgeOf = ({ plan }: EdgeUnit): string => plan.connection?.edge?.name ?? '';
    this.#units = new Map(units.map((unit) => [unit.plan.name, { ...unit, runtime: this.#runtime(edgeOf(unit)) }]));
    for (const [name, runtime] of this.#runtimes) runtime.setUnits(units.filter((unit) => edgeOf(unit) === name));
  }

  /** The instance that has the name: a second would own the same valves. One that has gone silent has been replaced. */
  occupant(name: string): string | undefined {
    const link = this.#runtimes.get(name)?.link;
    return link && link.silentMs < 2_000 ? link.instance : undefined;
  }

  /** Returns what to call when the socket has closed. */
  attach(name: string, socket: EdgeSocket): () => void {
    return this.#runtime(name).attach(socket);
  }

  #obstacle(unit: string): string | undefined {
    const runtime = this.#units.get(unit)?.runtime;
    return runtime ? runtime.obstacle(unit) : NO_EDGE;
  }

  view(unit: string): Omit<LinkView, 'endpoint'> {
    const runtime = this.#units.get(unit)?.runtime;
    const state = runtime?.link?.units.get(unit);
    const obstacle = this.#obstacle(unit);
    return {
      edge: runtime?.name ?? null,
      problem: obstacle ?? (state?.session ? null : (state?.problem ?? 'it is not connected')),
      armed: obstacle ? null : (state?.armed?.chart ?? null),
    };
  }

  read(address: string): TagReading {
    const unit = unitAt(address);
    const runtime = this.#units.get(unit)?.runtime;
    const silence = runtime ? runtime.silence(unit) : NO_EDGE;
    const reading = silence ? undefined : runtime?.link?.readings.get(address);
    return reading ?? { good: false, reason: silence ?? 'the edge runtime has no value for it' };
  }

  session(units: readonly string[]): string | null {
    const sessions = units.map((unit) => {
      const link = this.#obstacle(unit) ? undefined : this.#units.get(unit)?.runtime.link;
      const session = link?.units.get(unit)?.session;
      return link && session ? `${link.id}/${session}` : null;
    });
    return sessions.includes(null) ? null : sessions.join(' ');
  }

  apart(units: readonly string[]): ReturnType<Links['apart']> {
    const owned = units.flatMap((name) => this.#units.get(name) ?? []);
    const causes = [
      ...owned.map(({ runtime, plan }) => runtime.obstacle(plan.name)),
      ...owned.map(({ runtime, plan }) => runtime.starvation(plan.name)),
    ];
    const cause = causes.find((each) => each !== undefined);
    return cause === undefined ? undefined : { cause, partitionMs: Math.min(...owned.map(heartbeatMsOf)) };
  }

  /**
   * Works out what is to be armed for a run as it goes into a commit. Call the result once that commit is durable, and
   * before its effects go out: a unit is then armed before it is written to, and disarmed only for a state that is stored.
   */
  supervise(lease: Lease, phase: SupervisedPhase | undefined, recovered: boolean): () => void {
    const orders = [...this.#runtimes.values()].map((runtime) => ({
      runtime,
      order: phase ? this.#orderFor(runtime, lease, phase) : null,
    }));
    return () => {
      for (const { runtime } of orders) runtime.link?.withdrawCalls();
      for (const { runtime, order } of orders) runtime.want(lease, order, recovered);
      for (const { runtime } of orders) {
        const charge = runtime.charges.get(lease.run);
        if (charge) runtime.reconcile(charge, this.#mayFeed(charge));
      }
    };
  }

  #orderFor(runtime: EdgeRuntime, lease: Lease, { path, plan, run }: SupervisedPhase): ArmOrder | null {
    if (!run || plan.equipment?.real !== 'edge') return null;
    const units = plan.equipment.units.filter((unit) => runtime.owns(unit));
    const chart = units.length > 0 ? armedChart(plan, run, units) : undefined;
    if (chart === undefined) return null;
    const standing = runtime.charges.get(lease.run)?.order;
    if (standing?.path === path && standing.arming.chart === chart) return standing;
    const heartbeatMs = Math.min(...units.flatMap((unit) => this.#units.get(unit) ?? []).map(heartbeatMsOf));
    return { id: randomUUID(), path, units, arming: armingOf(plan, run, units), heartbeatMs };
  }

  /**
   * A phase that is cut off from one runtime stands still, so all of them must make their part of it safe. That includes
   * one whose answers still come, but too late to be believed.
   */
  #mayFeed({ lease }: Charge): boolean {
    return [...this.#runtimes.values()].every(
      (runtime) => !runtime.charges.get(lease.run)?.order?.units.some((unit) => runtime.obstacle(unit)),
    );
  }

  /**
   * In a cluster, before each heartbeat. What a run that has left this node has armed stays so, for its next owner to
   * take over or for the time-out to end.
   */
  share(isHere: (lease: Lease) => boolean, holderOf: HolderOf): void {
    for (const runtime of this.#runtimes.values()) {
      for (const [run, { order, lease }] of runtime.charges) if (order && !isHere(lease)) runtime.charges.delete(run);
      runtime.wish(holderOf);
    }
  }

  /**
   * Once in every scan. Only the runs that `isAlive` vouches for get a heartbeat; with none, it still brings in the tags.
   * Of those, the ones that `mayArm` get another attempt at arming, if they need one.
   */
  beat(isAlive: (lease: Lease) => boolean, mayArm: (lease: Lease) => boolean): void {
    for (const runtime of this.#runtimes.values()) {
      runtime.link?.withdrawCalls();
      const charges = [...runtime.charges.values()];
      const fed = charges.filter((charge) => charge.order && isAlive(charge.lease) && this.#mayFeed(charge));
      for (const charge of charges) runtime.reconcile(charge, fed.includes(charge) && mayArm(charge.lease));
      runtime.beat(fed);
    }
  }

  /** Never rejects, and never waits for a connection. */
  async deliver(effect: Effect, lease: Lease, objection: Objection): Promise<Reply> {
    const { seq } = effect;
    if (effect.kind === 'read') return { kind: 'read-done', seq, readings: await this.#readBack(effect.addresses) };
    const unit = unitOf(effect);
    const runtime = this.#units.get(unit)?.runtime;
    const failure = this.#obstacle(unit);
    if (failure || !runtime?.link) return failedReply(effect, failure ?? NO_EDGE);
    const order = runtime.charges.get(lease.run)?.order;
    const own = order?.units ?? [];
    if (effect.kind === 'write') {
      const authority = runtime.authority(lease, [...new Set([unit, ...own])]);
      const { address, value } = effect;
      const answer = await runtime.link.ask('write', { authority, armed: order?.id ?? null, address, value });
      return { kind: 'write-done', seq, failure: answer ? answer.refusal : LINK_LOST };
    }
    const { service, args, mtp } = effect;
    // A call to a shared skid must be refused too, once the phase's own units have been made safe.
    const authority = runtime.authority(lease, own, unit);
    const outcome = await runtime.link.call(authority, { unit, service, args, mtp }, objection);
    const { value, failure: cause, unknown } = outcome ?? { failure: LINK_LOST, unknown: true };
    return { kind: 'call-done', seq, value, failure: cause, unknown };
  }

  async #readBack(addresses: string[]): Promise<TagReading[]> {
    const readings = new Map<string, TagReading | undefined>();
    const asking = [...this.#runtimes.values()].map(async (runtime) => {
      const own = addresses.filter((address) => runtime.owns(unitAt(address)) && !runtime.obstacle(unitAt(address)));
      const answer = own.length > 0 ? await runtime.link?.ask('read', own) : undefined;
      own.forEach((address, index) => readings.set(address, answer?.[index]));
    });
    await Promise.all(asking);
    return addresses.map(
      (address) => readings.get(address) ?? { good: false, reason: this.#obstacle(unitAt(address)) ?? LINK_LOST },
    );
  }

  /** The local holds that have yet to join their runs' records. A runtime can report on its own units only. */
  holds(): { run: string; units: string[]; hold: LocalHold }[] {
    return [...this.#runtimes.values()].flatMap((runtime) =>
      [...(runtime.link?.holds.values() ?? [])].filter(({ units }) => units.some((unit) => runtime.owns(unit))),
    );
  }

  /** The hold is durable in its run's record, so its units are the server's again. */
  joined(id: string): void {
    for (const runtime of this.#runtimes.values()) {
      const report = runtime.link?.holds.get(id);
      if (!report) continue;
      runtime.link?.holds.delete(id);
      // The order has been carried out. What the run wants next, its next commit says.
      const order = runtime.charges.get(report.run)?.order;
      if (order?.units.some((unit) => report.units.includes(unit))) runtime.charges.delete(report.run);
      void runtime.link?.ask('joined', id);
    }
  }

  async probe(edge: string, request: ProbeRequest, approved: boolean): Promise<ProbeAnswer> {
    const answer = await this.#runtimes.get(edge)?.link?.ask('probe', { request, approved });
    return answer ?? { ok: false, problem: `The edge runtime ${edge} is not connected` };
  }
}
