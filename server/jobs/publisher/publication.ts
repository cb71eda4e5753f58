import { timestamp } from '../../clock.ts';
import { messageOf } from '../../failure.ts';
import type { RebuildCause } from '../../protocol/publisher.ts';
import type { Settings } from '../../settings.ts';
import type { Site } from '../../site.ts';
import type { Broker } from '../brokers/broker.ts';
import type { JobChange, ScopeStatus, StoredOrder } from '../processor/contract.ts';
import type { Lease } from './lease.ts';
import { StateTopics, type Listing } from './state-topics.ts';

export type PublisherSettings = Pick<Settings, Extract<keyof Settings, `jobPublisher.${string}`>>;

export interface PublicationParts {
  site: Site;
  settings: PublisherSettings;
  broker: Broker;
  lease: Lease;
}

/** Orders that are read, encoded and sent in one go, between which the scans get their turn. */
const ORDERS_AT_ONCE = 100;
const RETRY_MS = 1_000;

function* inChunks<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let start = 0; start < items.length; start += ORDERS_AT_ONCE) yield items.slice(start, start + ORDERS_AT_ONCE);
}

/**
 * Keeps the topics of one scope true. A change says only which order to look at: what is written is the order as it
 * is stored now, so meeting a change twice does no harm. The index is made of what was written, and goes out last.
 */
export class Publication {
  /** The monotonic time at which it needs a visit even if nothing has changed. */
  dueMs = 0;
  lastRebuild: { at: string; cause: RebuildCause } | null = null;
  readonly #parts: PublicationParts;
  readonly #scope: string;
  readonly #topics: StateTopics;
  #listings = new Map<string, Listing>();
  #cursor = 0;
  #resets = 0;
  /** Why the broker may not hold what `#listings` says. */
  #doubt: RebuildCause | undefined = 'lease-taken';
  #failure: string | undefined;
  /** Undefined until it is known, since an earlier process may have left the alarm standing. */
  #alarmed: boolean | undefined;

  constructor(parts: PublicationParts, scope: string) {
    this.#parts = parts;
    this.#scope = scope;
    this.#topics = new StateTopics(parts.broker, scope, parts.settings['jobPublisher.retainedTtl']);
  }

  get problem(): string | null {
    const [oversized] = this.#topics.oversized.values();
    return this.#failure ?? oversized?.message ?? null;
  }

  rebuildSoon(cause: RebuildCause): void {
    this.#doubt = cause;
    this.dueMs = 0;
  }

  needsVisit({ head, cursor, resets }: ScopeStatus): boolean {
    if (this.#parts.site.clock.now().monotonicMs >= this.dueMs) return true;
    return this.#failure === undefined && (head > this.#cursor || cursor === null || resets !== this.#resets);
  }

  /** One batch of changes, or a rebuild. After a failure, which it keeps to itself, the next visit rebuilds. */
  async visit(status: ScopeStatus): Promise<void> {
    const { clock, log } = this.#parts.site;
    try {
      await this.#writeOrders(status);
      await this.#writeIndex();
      await this.#settleAlarm();
      this.#failure = undefined;
    } catch (error) {
      const failure = messageOf(error);
      if (failure !== this.#failure) log.warn({ scope: this.#scope, cause: failure }, 'Publishing was interrupted');
      this.#failure = failure;
      if (this.#doubt) return;
      this.#doubt = 'failure';
      this.dueMs = clock.now().monotonicMs + RETRY_MS;
    }
  }

  /** They stay away until the next visit, which writes all of them again. */
  async clear(topics: readonly string[]): Promise<void> {
    this.#doubt ??= 'topics-cleared';
    for (const chunk of inChunks(topics)) {
      this.#checkLease();
      await Promise.all(chunk.map((topic) => this.#topics.removeTopic(topic)));
    }
  }

  async #writeOrders(status: ScopeStatus): Promise<void> {
    const { site, settings } = this.#parts;
    const cause = this.#causeToRebuild(status);
    if (cause) return this.#rebuild(status, cause);
    const changes = await site.jobs.changes(this.#scope, this.#cursor, settings['jobPublisher.readCount']);
    return changes[0]?.seq === this.#cursor + 1 ? this.#follow(changes) : this.#rebuild(status, 'stream-trimmed');
  }

  #causeToRebuild({ cursor, resets }: ScopeStatus): RebuildCause | undefined {
    if (this.#doubt) return this.#doubt;
    // The count tells of a reset that came during a visit, whose end stored a cursor again.
    if (cursor === null || resets !== this.#resets) return 'cursor-missing';
    return this.#parts.site.clock.now().monotonicMs >= this.dueMs ? 'refresh' : undefined;
  }

  /** The status was read before any order is, so a change that comes meanwhile is met again after its `head`. */
  async #rebuild({ head, resets }: ScopeStatus, cause: RebuildCause): Promise<void> {
    const { site, settings } = this.#parts;
    this.#doubt = undefined;
    this.dueMs = site.clock.now().monotonicMs + settings['jobPublisher.retainedTtl'] / 2;
    if (cause !== 'refresh') await this.#survey();
    this.#listings = new Map();
    let after: string | undefined;
    do {
      const { items, next } = await site.jobs.orders({ scope: this.#scope, after, limit: ORDERS_AT_ONCE });
      await this.#write(items, () => true);
      after = next ?? undefined;
    } while (after);
    const gone = [...this.#topics.orderIds()].filter((id) => !this.#listings.has(id));
    for (const ids of inChunks(gone)) await this.#remove(ids);
    this.#cursor = head;
    this.#resets = resets;
    this.lastRebuild = { at: timestamp(site.clock), cause };
  }

  /** An account that may only write still gets its topics written. What it cannot find runs out in time. */
  async #survey(): Promise<void> {
    const { site, broker } = this.#parts;
    try {
      await this.#topics.survey();
    } catch (error) {
      if (!broker.connected) throw error;
      site.log.warn({ scope: this.#scope, cause: messageOf(error) }, 'The broker does not say which topics it holds');
    }
  }

  async #follow(changes: readonly JobChange[]): Promise<void> {
    const replaced = new Set(changes.flatMap(({ kind, jobOrderId }) => (kind === 'order' ? jobOrderId : [])));
    for (const ids of inChunks([...new Set(changes.map(({ jobOrderId }) => jobOrderId))])) {
      const { items } = await this.#parts.site.jobs.orders({ scope: this.#scope, ids, limit: ids.length });
      const stored = new Set(items.map(({ order }) => order.id));
      await Promise.all([
        this.#write(items, (id) => replaced.has(id) || !this.#listings.has(id)),
        this.#remove(ids.filter((id) => !stored.has(id))),
      ]);
    }
    this.#cursor += changes.length;
  }

  async #write(orders: readonly StoredOrder[], isNew: (id: string) => boolean): Promise<void> {
    this.#checkLease();
    const written = orders.map(async (stored) => {
      const { order, state } = stored;
      const [, hasResult] = await Promise.all([
        isNew(order.id) ? this.#topics.putOrder(stored) : undefined,
        this.#topics.settleResult(stored),
      ]);
      return { id: order.id, state, hasResult };
    });
    for (const { id, ...listing } of await Promise.all(written)) this.#listings.set(id, listing);
  }

  async #remove(ids: readonly string[]): Promise<void> {
    this.#checkLease();
    await Promise.all(ids.map((id) => this.#topics.removeOrder(id)));
    for (const id of ids) this.#listings.delete(id);
  }

  /** A number is stored before it is sent. A crash in between skips one, and can never give one out twice. */
  async #writeIndex(): Promise<void> {
    const { jobs, clock } = this.#parts.site;
    const sequence = await jobs.advancePublication(this.#checkLease(), this.#scope, this.#cursor);
    if (sequence === null) throw new Error('Another publisher has taken the lease');
    this.#checkLease();
    // The broker may have come back without the topics that this index would list.
    if (this.#doubt) return;
    await this.#topics.putIndex(sequence, timestamp(clock), this.#listings);
  }

  async #settleAlarm(): Promise<void> {
    const { jobs } = this.#parts.site;
    const [oversized] = this.#topics.oversized.values();
    if (this.#alarmed === Boolean(oversized)) return;
    const key = `publisher:${this.#scope}`;
    const advice = "It is too large to publish: clear orders that have ended, or raise the broker's limit";
    await (oversized ? jobs.raiseAlarm(key, `${oversized.message}. ${advice}`) : jobs.clearAlarm(key));
    this.#alarmed = Boolean(oversized);
  }

  #checkLease(): number {
    const { epoch } = this.#parts.lease;
    if (epoch === undefined) throw new Error('The publisher does not hold the lease');
    return epoch;
  }
}
