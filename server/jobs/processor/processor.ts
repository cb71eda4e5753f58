import { EventEmitter } from 'node:events';
import type { Logger } from 'pino';
import { JOB_STATUS, validateOrderId, type JobState } from '../../../engine/jobs/index.ts';
import type { Clock } from '../../clock.ts';
import type { Host } from '../../host/host.ts';
import type { Library } from '../../library/library.ts';
import type { Plant } from '../../plant/plant.ts';
import { publisherLease } from '../../store/publication-writes.ts';
import type { Store } from '../../store/store.ts';
import { Dispatcher } from '../dispatch/dispatcher.ts';
import { Calls } from './calls.ts';
import type { ConfigurationCall, JobAcceptance, JobCommand, JobEvents, Jobs, OrderFilter } from './contract.ts';
import { SUCCESS, unknownOrder } from './outcomes.ts';
import { readIndex, readOrders, readRefusals, readResponse, readResponses, readScopes, readStation } from './reads.ts';
import { scopeProblem } from './scopes.ts';
import { StreamTrips } from './stream-trips.ts';
import { WriteQueue } from './write-queue.ts';

export interface ProcessorParts {
  store: Store;
  clock: Clock;
  log: Logger;
  plant: Plant;
  host: Host;
  library: Library;
  acceptance: JobAcceptance;
}

type Reply<Method extends keyof Jobs> = ReturnType<Jobs[Method]>;

/** The one way to the orders, whatever the transport. It holds none of them: each call is judged in its transaction. */
export class JobProcessor extends EventEmitter<JobEvents> implements Jobs {
  readonly #parts: ProcessorParts;
  readonly #store: Store;
  readonly #calls: Calls;
  readonly #dispatcher: Dispatcher;
  readonly #trips: StreamTrips;

  constructor(parts: ProcessorParts) {
    super();
    this.#parts = parts;
    this.#store = parts.store;
    this.#trips = new StreamTrips(parts.store, parts.clock);
    const noted = (scope: string): void => void this.emit('noted', scope);
    const queue = new WriteQueue(parts, ({ grown, configured, requeued }) =>
      this.#announce(grown, configured, requeued),
    );
    this.#calls = new Calls({ ...parts, queue, refused: noted });
    this.#dispatcher = new Dispatcher(parts, noted);
    parts.host.on('jobChanged', (scope) => this.#announce([scope]));
    parts.library.on('saved', (scopes) => {
      this.#dispatcher.replan();
      this.#open(scopes).catch((error: unknown) => parts.log.error({ err: error }, "A unit's scope was not stored"));
    });
  }

  async start(): Promise<void> {
    const known = new Set((await this.scopes()).map(({ scope }) => scope));
    const named = this.#parts.plant.units().flatMap(({ version }) => version.scope ?? []);
    await this.#open(named.filter((scope) => !known.has(scope)));
    this.#dispatcher.start(known);
  }

  async stop(): Promise<void> {
    await Promise.all([this.#dispatcher.stop(), this.#calls.settle()]);
  }

  /** Resolves when no call and no start waits for the store. */
  async settle(): Promise<void> {
    await Promise.all([this.#dispatcher.settle(), this.#calls.settle()]);
  }

  async #open(scopes: string[]): Promise<void> {
    const valid = scopes.filter((scope) => scopeProblem(scope) === null);
    if (valid.length > 0) this.#announce([], await this.#store.write('openJobScopes', valid, this.#now()));
  }

  #announce(grown: string[], configured: string[] = [], requeued = grown): void {
    for (const scope of configured) {
      this.#dispatcher.replan(scope);
      this.emit('configured', scope);
    }
    for (const scope of [...configured, ...requeued]) this.#dispatcher.wake(scope);
    for (const scope of new Set([...configured, ...grown])) this.emit('changed', scope);
  }

  #now(laterMs = 0): string {
    return new Date(this.#parts.clock.now().wallMs + laterMs).toISOString();
  }

  command(command: JobCommand): Reply<'command'> {
    return this.#calls.command(command);
  }

  configure(call: ConfigurationCall): Reply<'configure'> {
    return this.#calls.configure(call);
  }

  refuse(refusal: Parameters<Jobs['refuse']>[0]): Reply<'refuse'> {
    return this.#calls.refuse(refusal);
  }

  async responseById(scope: string, jobOrderId: string): Reply<'responseById'> {
    const verdict = validateOrderId(jobOrderId);
    if (!verdict.ok && jobOrderId === '') return { status: JOB_STATUS.InvalidRequest, reason: verdict.message };
    await this.#calls.caughtUp(scope);
    const response = await readResponse(this.#store.reads, scope, jobOrderId);
    return response ? { ...SUCCESS, response } : unknownOrder(scope, jobOrderId);
  }

  async responsesByState(scope: string, states: readonly JobState[]): Reply<'responsesByState'> {
    await this.#calls.caughtUp(scope);
    return { ...SUCCESS, responses: await readResponses(this.#store.reads, scope, states) };
  }

  scopes(): Reply<'scopes'> {
    return readScopes(this.#store.reads);
  }

  station(scope: string): Reply<'station'> {
    return readStation(this.#store.reads, scope, this.#parts.acceptance);
  }

  orders(filter: OrderFilter): Reply<'orders'> {
    return readOrders(this.#store.reads, filter, (...order) => this.#dispatcher.whyWaiting(...order));
  }

  async order(jobOrderId: string): Reply<'order'> {
    return (await this.orders({ ids: [jobOrderId], limit: 1 })).items[0];
  }

  index(scope: string): Reply<'index'> {
    return readIndex(this.#store.reads, scope);
  }

  refusals(filter: Parameters<Jobs['refusals']>[0]): Reply<'refusals'> {
    return readRefusals(this.#store.reads, filter);
  }

  changes(scope: string, after: number, limit: number): Reply<'changes'> {
    return this.#trips.changes.ask([scope, after, limit]);
  }

  advanceEvents(scope: string, eventCursor: number): Promise<void> {
    return this.#trips.events.ask([scope, eventCursor]);
  }

  takeLease(holder: string, ttlMs: number): Reply<'takeLease'> {
    return this.#store.write('takePublisherLease', holder, this.#now(), this.#now(ttlMs));
  }

  releaseLease(holder: string): Promise<void> {
    return this.#store.write('releasePublisherLease', holder);
  }

  async lease(): Reply<'lease'> {
    const lease = await publisherLease(this.#store.reads);
    return lease && lease.expiresAt > this.#now() ? lease : null;
  }

  advancePublication(epoch: number, scope: string, cursor: number): Reply<'advancePublication'> {
    return this.#trips.publications.ask([scope, cursor, epoch]);
  }

  async resetPublication(scope: string, actor: string): Promise<boolean> {
    const found = await this.#store.write('resetPublication', scope, { at: this.#now(), actor });
    if (found) this.emit('changed', scope);
    return found;
  }

  async deleteOrder(jobOrderId: string, actor: string, reason: string): Reply<'deleteOrder'> {
    const { scope, ...outcome } = await this.#store.write('deleteJobOrder', jobOrderId, reason, {
      at: this.#now(),
      actor,
    });
    if (scope !== undefined) this.#announce([scope]);
    return outcome;
  }

  async recordMaintenance(actor: string, action: string, subject: string): Promise<void> {
    await this.#store.write('audit', { at: this.#now(), actor, type: 'maintenance', action, subject });
  }

  async raiseAlarm(key: string, text: string): Promise<void> {
    await this.#store.write('raiseSiteAlarm', key, text, this.#now());
  }

  async clearAlarm(key: string): Promise<void> {
    await this.#store.write('clearSiteAlarm', key, this.#now());
  }
}
