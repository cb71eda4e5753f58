import { hash, randomInt, randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import type { Instant } from '../../engine/phase/io.ts';
import type { Clock } from '../clock.ts';
import type { NodeRole, NodeRow } from '../store/node-schema.ts';
import type { Store } from '../store/store.ts';

const RENEW_MS = 1_000;
/** From asking for a renewal that was granted. */
const ACTS_FOR_MS = 6_000;
/**
 * A node is expelled when its beat has stood still through this many renewals of another. They are a second apart or
 * more, so it has stopped acting by then. An outage of the store counts against nobody, as nobody renews in it.
 */
const SILENT_RENEWALS = 8;
/** What was allowed under a lease must have left by then, which is before the node can have been expelled. */
export const SEND_WITHIN_MS = 1_500;

export interface Member {
  id: string;
  roles: NodeRole[];
  url: string;
  leaving: boolean;
}

/** The right to act, from one joining on. Once it has lapsed it stays so: what was not sent meanwhile is in doubt. */
export class NodeLease {
  readonly #clock: Clock;
  #askedAt: Instant | undefined;

  constructor(clock: Clock, askedAt: Instant) {
    this.#clock = clock;
    this.#askedAt = askedAt;
  }

  /** By whichever clock shows more, since a suspended machine stops the monotonic one. */
  get holds(): boolean {
    if (!this.#askedAt) return false;
    const { wallMs, monotonicMs } = this.#clock.now();
    if (Math.max(wallMs - this.#askedAt.wallMs, monotonicMs - this.#askedAt.monotonicMs) >= ACTS_FOR_MS) this.end();
    return this.#askedAt !== undefined;
  }

  renewed(askedAt: Instant): void {
    if (this.holds) this.#askedAt = askedAt;
  }

  end(): void {
    this.#askedAt = undefined;
  }
}

interface MembershipParts {
  store: Store;
  clock: Clock;
  log: Logger;
  roles: readonly NodeRole[];
  /** The keys of the turns that this node has or is asking for. */
  turns(): string[];
  /** Some node has been expelled. */
  changed(): void;
}

/** Keeps this node's lease, expels the nodes that have lost theirs, and knows who else there is. */
export class Membership {
  readonly id = randomUUID();
  url = '';
  members: Member[] = [];
  /** Unless none is under way. */
  renewing: Promise<void> | undefined;
  readonly #parts: MembershipParts;
  #lease: NodeLease | undefined;
  #watched = new Map<string, { beat: number; renewals: number }>();
  #cancelTimer: (() => void) | undefined;
  #placed = randomInt(1_000);

  constructor(parts: MembershipParts) {
    this.#parts = parts;
  }

  /** Whether this node may act now. */
  get holds(): boolean {
    return this.#lease?.holds ?? false;
  }

  async join(): Promise<NodeLease> {
    const { store, clock, roles } = this.#parts;
    this.stop();
    await store.write('joinCluster', { id: this.id, roles: roles.join(), url: this.url });
    // That has waited behind all earlier writes, perhaps for longer than a lease lasts.
    const lease = new NodeLease(clock, clock.now());
    if (!(await store.write('renewNode', { node: this.id, turns: this.#parts.turns(), silent: [] }))) lease.end();
    this.#lease = lease;
    this.#watched.clear();
    this.#renewSoon(lease);
    return lease;
  }

  stop(): void {
    this.#lease?.end();
    this.#cancelTimer?.();
  }

  #renewSoon(lease: NodeLease): void {
    if (lease.holds)
      this.#cancelTimer = this.#parts.clock.after(RENEW_MS, () => void (this.renewing = this.#renew(lease)));
  }

  async #renew(lease: NodeLease): Promise<void> {
    const { store, clock, log } = this.#parts;
    if (!lease.holds) return;
    const silent = [...this.#watched].flatMap(([id, { beat, renewals }]) =>
      renewals + 1 >= SILENT_RENEWALS ? { id, beat } : [],
    );
    const askedAt = clock.now();
    try {
      const nodes = await store.write('renewNode', { node: this.id, turns: this.#parts.turns(), silent });
      if (!nodes) return lease.end();
      lease.renewed(askedAt);
      this.#watch(nodes);
      for (const { id } of silent.filter((each) => !this.#watched.has(each.id))) {
        log.warn({ node: id }, 'A node has not renewed its lease, and its runs go to the others');
        this.#parts.changed();
      }
    } catch (error) {
      log.debug({ err: error }, 'The lease could not be renewed');
    }
    this.#renewSoon(lease);
  }

  #watch(nodes: NodeRow[]): void {
    const before = this.#watched;
    this.#watched = new Map();
    for (const { id, beat } of nodes) {
      const seen = before.get(id);
      if (id !== this.id) this.#watched.set(id, { beat, renewals: seen?.beat === beat ? seen.renewals + 1 : 0 });
    }
  }

  async read(): Promise<void> {
    const rows = await this.#parts.store.reads.selectFrom('nodes').selectAll().orderBy('id').execute();
    this.members = rows.map(({ id, roles, url, leaving }) => ({
      id,
      roles: roles.split(',') as NodeRole[],
      url,
      leaving: leaving === 1,
    }));
  }

  has(id: string | null | undefined): boolean {
    return this.members.some((member) => member.id === id);
  }

  /** Those that take on new work of that kind. */
  serving(role: NodeRole): Member[] {
    return this.members.filter(({ roles, leaving }) => roles.includes(role) && !leaving);
  }

  /** Rendezvous hashing: a node that comes or goes moves only its own share of the keys. */
  isMine(key: string, role: NodeRole): boolean {
    const own = hash('sha1', this.id + key);
    const serving = this.serving(role);
    return serving.some(({ id }) => id === this.id) && serving.every(({ id }) => hash('sha1', id + key) <= own);
  }

  /** For a new run: each engine node in turn, but for one that has missed a renewal and may be dead. */
  nextOwner(): string | undefined {
    const beating = this.serving('engine').filter(({ id }) => (this.#watched.get(id)?.renewals ?? 0) < 2);
    return beating[this.#placed++ % beating.length]?.id;
  }
}
