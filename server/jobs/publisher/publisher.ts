import { setTimeout as delay } from 'node:timers/promises';
import type { RebuildCause, ScopePublication } from '../../protocol/publisher.ts';
import type { Site } from '../../site.ts';
import { Turns } from '../../turns.ts';
import type { Broker } from '../brokers/broker.ts';
import { Lease, type Lessor } from './lease.ts';
import { Publication, type PublicationParts, type PublisherSettings } from './publication.ts';
import { StateTopics } from './state-topics.ts';

/** Without a wake-up, the store is looked at this often, since another process may have written to it. */
const POLL_MS = 1_000;
const SCOPES_AT_ONCE = 20;
/** An index is written whole, so when many scopes are busy each gathers more changes for its next. */
const GATHER_MS_PER_SCOPE = 3;
/** A data folder has one server. Under one name, the server that follows a crash need not wait out the old lease. */
const SOLE_HOLDER = 'this server';

/** Keeps the state topics of every scope, in rounds, for as long as it has the lease and the broker. */
export class Publisher {
  readonly broker: Broker;
  readonly #parts: PublicationParts;
  readonly #publications = new Map<string, Publication>();
  readonly #turns = new Turns();
  readonly #stopListening: () => void;
  #phase: 'idle' | 'in-round' | 'woken-in-round' | 'stopped' = 'idle';
  #cancelTimer = (): void => {};

  constructor(site: Site, settings: PublisherSettings, broker: Broker, lessor: Lessor) {
    const lease = new Lease(site, lessor, settings['jobPublisher.leaseTtl'], () => this.#rebuildAll('lease-taken'));
    this.broker = broker;
    this.#parts = { site, settings, broker, lease };
    this.#stopListening = broker.onConnect(() => this.#rebuildAll('reconnected'));
    site.jobs.on('changed', this.wake);
    lease.keep();
  }

  get holdsLease(): boolean {
    return this.#parts.lease.epoch !== undefined;
  }

  /** It only sets a round going, so whoever made a change never waits for one. */
  readonly wake = (): void => {
    if (this.#phase === 'idle') void this.#work();
    else if (this.#phase === 'in-round') this.#phase = 'woken-in-round';
  };

  progress(): Pick<ScopePublication, 'scope' | 'problem' | 'lastRebuild'>[] {
    return Array.from(this.#publications, ([scope, { problem, lastRebuild }]) => ({ scope, problem, lastRebuild }));
  }

  /** The scope need not be one that the site knows. */
  retainedTopics(scope: string): Promise<string[]> {
    return new StateTopics(this.broker, scope, this.#parts.settings['jobPublisher.retainedTtl']).survey();
  }

  clearRetained(scope: string, topics: readonly string[]): Promise<void> {
    return this.#turns.take(scope, () => this.#publicationOf(scope).clear(topics));
  }

  /** A round is not waited for, since its broker may hang. Without the lease it sends nothing more. */
  async stop(): Promise<void> {
    this.#phase = 'stopped';
    this.#cancelTimer();
    this.#stopListening();
    this.#parts.site.jobs.off('changed', this.wake);
    await this.#parts.lease.release();
  }

  #rebuildAll(cause: RebuildCause): void {
    for (const publication of this.#publications.values()) publication.rebuildSoon(cause);
    this.wake();
  }

  #publicationOf(scope: string): Publication {
    const publication = this.#publications.get(scope) ?? new Publication(this.#parts, scope);
    this.#publications.set(scope, publication);
    return publication;
  }

  #canPublish(): boolean {
    return this.#phase !== 'stopped' && this.holdsLease && this.broker.connected;
  }

  async #work(): Promise<void> {
    const { log } = this.#parts.site;
    this.#cancelTimer();
    this.#phase = 'in-round';
    const restMs = await this.#round().catch((error: unknown) => {
      log.warn({ err: error }, 'The publisher could not read the scopes');
      return POLL_MS;
    });
    this.#rest(restMs);
  }

  #rest(restMs: number): void {
    if (this.#phase === 'stopped') return;
    const again = restMs <= 0 || this.#phase === 'woken-in-round';
    this.#phase = 'idle';
    // Not at once, for a round with nothing to send never gives the event loop a turn.
    if (again) setImmediate(this.wake);
    else this.#cancelTimer = this.#parts.site.clock.after(restMs, this.wake);
  }

  /** Gives the time until the next one. */
  async #round(): Promise<number> {
    if (!this.#canPublish()) return POLL_MS;
    const { jobs, clock } = this.#parts.site;
    const scopes = await jobs.scopes();
    const due = scopes.filter((status) => this.#publicationOf(status.scope).needsVisit(status));
    if (due.length === 0) {
      const { monotonicMs } = clock.now();
      return scopes.reduce((ms, { scope }) => Math.min(ms, this.#publicationOf(scope).dueMs - monotonicMs), POLL_MS);
    }
    const queue = due.values();
    const visitInTurn = async (): Promise<void> => {
      for (const status of queue) {
        if (!this.#canPublish()) return;
        await this.#turns.take(status.scope, () => this.#publicationOf(status.scope).visit(status));
      }
    };
    await Promise.all(Array.from({ length: SCOPES_AT_ONCE }, visitInTurn));
    const readCount = this.#parts.settings['jobPublisher.readCount'];
    const isBehind = due.some(({ head, cursor }) => head - (cursor ?? 0) > readCount);
    if (!isBehind) await delay(due.length * GATHER_MS_PER_SCOPE, undefined, { ref: false });
    return 0;
  }
}

export function startPublisher(
  site: Site,
  settings: PublisherSettings,
  broker: Broker,
  holder = SOLE_HOLDER,
): Publisher {
  return new Publisher(site, settings, broker, {
    take: (ttlMs) => site.jobs.takeLease(holder, ttlMs),
    release: () => site.jobs.releaseLease(holder),
  });
}
