import { isDeepStrictEqual } from 'node:util';
import { JOB_STATES, topStateOf, type JobOrder } from '../../../engine/jobs/index.ts';
import { refuse, type Verdict } from '../../../engine/verdict.ts';
import type { Clock } from '../../clock.ts';
import { Failure, messageOf } from '../../failure.ts';
import type { Host, Order } from '../../host/host.ts';
import { describeWaits } from '../../host/summaries.ts';
import type { UnitWait } from '../../protocol/index.ts';
import type { OrderAsRead } from '../../store/job-reports.ts';
import { fromJson } from '../../store/schema.ts';
import { batchOrders, planRoute, type PlannedRoute, type RouteParts } from './batch-order.ts';
import type { Route } from './route.ts';

export const QUEUED_STATES = JOB_STATES.filter((state) => topStateOf(state) === 'AllowedToStart');

/** How often an order that waits for a unit is tried. */
const RETRY_MS = 400;

export interface QueueParts extends RouteParts {
  clock: Clock;
  host: Host;
}

/** The first order of a route that could start but for its units, and those behind it. */
interface Contender {
  order: OrderAsRead;
  ways: Order[];
  behind: string[];
}

/** The order changed just before its start, or the host is away and says so itself. */
export function isPassing(error: unknown): boolean {
  return error instanceof Failure && (error.code === 'version-conflict' || error.code === 'unavailable');
}

/** The orders of one scope that are allowed to start. The store has the queue; this only remembers what it worked out. */
export class ScopeQueue {
  /** Why each order waits, as of the latest pass. */
  reasons = new Map<string, string>();
  readonly #parts: QueueParts;
  readonly #scope: string;
  #woken = true;
  /** On the wall clock: the next `StartTime`. */
  #startMs = Infinity;
  /** On the monotonic clock. */
  #retryMs = Infinity;
  #routes = new Map<string, Verdict<PlannedRoute>>();
  /** Why an order cannot run at all, by its revision. */
  #faults = new Map<number, string>();

  constructor(parts: QueueParts, scope: string) {
    this.#parts = parts;
    this.#scope = scope;
  }

  get isDue(): boolean {
    const { wallMs, monotonicMs } = this.#parts.clock.now();
    return this.#woken || wallMs >= this.#startMs || monotonicMs >= this.#retryMs;
  }

  wake(): void {
    this.#woken = true;
  }

  retrySoon(): void {
    this.#retryMs = this.#parts.clock.now().monotonicMs + RETRY_MS;
  }

  /** Documents or Work Masters have changed. */
  replan(): void {
    this.#routes = new Map();
    this.#faults = new Map();
    this.wake();
  }

  /** Starts the most urgent order that can start, whose commit wakes the queue again. True if the reasons changed. */
  async pass(): Promise<boolean> {
    [this.#woken, this.#startMs, this.#retryMs] = [false, Infinity, Infinity];
    const [reasons, routes] = [new Map<string, string>(), this.#routes];
    const contenders = await this.#contenders(reasons);
    if (routes !== this.#routes) return false;
    // From here to a start nothing is awaited, so a unit that has just come free goes to the most urgent order.
    for (const contender of contenders) {
      let waits: string;
      try {
        const started = this.#launch(contender);
        if (typeof started !== 'string') return await started.then(() => false);
        waits = started;
      } catch (error) {
        // Or an order that the engine fails on would be tried for ever, ahead of all others.
        if (!isPassing(error)) this.#faults.set(contender.order.revision, `It failed to start: ${messageOf(error)}`);
        throw error;
      }
      for (const id of [contender.order.id, ...contender.behind]) reasons.set(id, waits);
      this.retrySoon();
    }
    const changed = !isDeepStrictEqual(reasons, this.reasons);
    this.reasons = reasons;
    return changed;
  }

  #launch({ order, ways }: Contender): Promise<void> | string {
    const waits: UnitWait[] = [];
    const problems = new Set<string>();
    for (const way of ways) {
      const started = this.#parts.host.launch(way, order);
      if (started instanceof Promise) return started;
      if (typeof started === 'string') problems.add(started);
      else waits.push(...started);
    }
    return [...(waits.length > 0 ? [describeWaits(waits)] : []), ...problems].join('; ');
  }

  async #contenders(reasons: Map<string, string>): Promise<Contender[]> {
    const { store, clock } = this.#parts;
    const [routes, faults] = [this.#routes, this.#faults];
    const queue = await store.reads
      .selectFrom('jobOrders')
      .select(['id', 'revision', 'route', 'startMs'])
      .where('scope', '=', this.#scope)
      .where('state', 'in', QUEUED_STATES)
      .orderBy('priority', 'desc')
      .orderBy('number')
      .execute();
    const contenders = new Map<string, Contender>();
    for (const { id, revision, route, startMs } of queue) {
      if (startMs !== null && startMs > clock.now().wallMs) {
        reasons.set(id, `Not before its StartTime, ${new Date(startMs).toISOString()}`);
        this.#startMs = Math.min(this.#startMs, startMs);
        continue;
      }
      const planned = routes.get(route) ?? (await planRoute(this.#parts, this.#scope, fromJson<Route>(route)));
      routes.set(route, planned);
      const fault = faults.get(revision);
      if (!planned.ok) reasons.set(id, planned.message);
      else if (fault) reasons.set(id, fault);
      else if (contenders.has(route)) contenders.get(route)?.behind.push(id);
      else {
        const contender = await this.#contender(id, revision, planned.value);
        if (contender.ok) contenders.set(route, contender.value);
        else {
          faults.set(revision, contender.message);
          reasons.set(id, contender.message);
        }
      }
    }
    if (queue.length === 0) faults.clear();
    return [...contenders.values()];
  }

  async #contender(id: string, revision: number, route: PlannedRoute): Promise<Verdict<Contender>> {
    const { store, host } = this.#parts;
    const row = await store.reads
      .selectFrom('jobOrders')
      .select(['id', 'scope', 'revision', 'state', 'earlyResults', 'content', 'changedBy'])
      .where((order) => order.and({ id, scope: this.#scope, revision }))
      .executeTakeFirst();
    if (!row) return refuse('state-refuses', 'It has just changed');
    const { content, changedBy, ...order } = row;
    const orders = batchOrders(fromJson<JobOrder>(content), changedBy, route);
    if (!orders.ok) return orders;
    const verdicts = orders.value.map((way) => host.check(way));
    const ways = orders.value.filter((_, index) => verdicts[index]?.ok);
    const [refusal] = verdicts.filter((verdict) => !verdict.ok);
    return ways.length === 0 && refusal ? refusal : { ok: true, value: { order, ways, behind: [] } };
  }
}
