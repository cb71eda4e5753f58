import { setTimeout as delay } from 'node:timers/promises';
import type { Logger } from 'pino';
import { orderToV2, responseToV2, stateArray, STATUS_EVENT, type Ua } from '../../../engine/jobs/index.ts';
import { messageOf } from '../../failure.ts';
import { PayloadTooLarge } from '../brokers/broker.ts';
import type { BrokerLink } from '../brokers/link.ts';
import type { JobChange, Jobs } from '../processor/contract.ts';
import { eventMessage } from './event-message.ts';

const CHANGES_PER_ROUND = 100;
/** So that a stream of calls costs few reads and few writes of a cursor. */
const GATHER_MS = 20;
const GATHER_MS_PER_SCOPE = 1;
const RETRY_MS = 1_000;

/** Sends the status events in the change streams. A cursor moves only past what the broker has taken. */
export class StatusRelay {
  readonly #jobs: Jobs;
  readonly #broker: BrokerLink;
  readonly #log: Logger;
  readonly #due = new Set<string>();
  readonly #stopping = new AbortController();
  /** Unknown until they are read, and again after a failure. */
  #cursors: Map<string, number> | undefined;
  #working: Promise<void> | undefined;

  constructor(jobs: Jobs, broker: BrokerLink, log: Logger) {
    this.#jobs = jobs;
    this.#broker = broker;
    this.#log = log;
    jobs.on('changed', this.#changed);
    broker.onConnect(() => this.#wake());
  }

  async stop(): Promise<void> {
    this.#jobs.off('changed', this.#changed);
    this.#stopping.abort();
    await this.#working;
  }

  readonly #changed = (scope: string): void => {
    this.#due.add(scope);
    this.#wake();
  };

  #wake(): void {
    const hasWork = !this.#cursors || this.#due.size > 0;
    if (this.#working || !hasWork || !this.#broker.connected || this.#stopping.signal.aborted) return;
    this.#working = this.#round().finally(() => {
      this.#working = undefined;
      this.#wake();
    });
  }

  async #round(): Promise<void> {
    let restMs = GATHER_MS;
    try {
      const cursors = (this.#cursors ??= await this.#readCursors());
      const due = [...this.#due];
      this.#due.clear();
      restMs = Math.max(restMs, due.length * GATHER_MS_PER_SCOPE);
      const outcomes = await Promise.allSettled(due.map((scope) => this.#relay(scope, cursors)));
      for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    } catch (error) {
      this.#cursors = undefined;
      restMs = RETRY_MS;
      if (this.#broker.connected) this.#log.warn({ problem: messageOf(error) }, 'Status events will be sent again');
    }
    await delay(restMs, undefined, { signal: this.#stopping.signal }).catch(() => {});
  }

  async #readCursors(): Promise<Map<string, number>> {
    const scopes = await this.#jobs.scopes();
    for (const { scope, head, eventCursor } of scopes) if (head > eventCursor) this.#due.add(scope);
    return new Map(scopes.map(({ scope, eventCursor }) => [scope, eventCursor]));
  }

  async #relay(scope: string, cursors: Map<string, number>): Promise<void> {
    const cursor = cursors.get(scope) ?? 0;
    const changes = await this.#jobs.changes(scope, cursor, CHANGES_PER_ROUND);
    const last = changes.at(-1)?.seq;
    if (last === undefined) return;
    const trimmed = last - cursor - changes.length;
    if (trimmed > 0) this.#log.warn({ scope, trimmed }, 'Changes were trimmed before their status events were sent');
    await Promise.all(changes.map((change) => this.#send(change)));
    await this.#jobs.advanceEvents(scope, last);
    cursors.set(scope, last);
    if (changes.length === CHANGES_PER_ROUND) this.#due.add(scope);
  }

  async #send({ scope, seq, at, event }: JobChange): Promise<void> {
    if (!event) return;
    const payload: Ua<typeof STATUS_EVENT.payload> = {
      JobOrder: orderToV2(event.order),
      JobResponse: responseToV2(event.response),
      JobState: stateArray(event.state),
    };
    // The time keeps an id from coming again after a backup is restored.
    const attributes = { id: `${scope}-${seq}-${Date.parse(at)}`, time: at };
    const { type, payload: schema } = STATUS_EVENT;
    try {
      const message = eventMessage({ type, subject: scope, schema, payload, attributes });
      await this.#broker.publish(this.#broker.topics.topic(scope, 'events'), message);
    } catch (error) {
      if (!(error instanceof PayloadTooLarge)) throw error;
      this.#log.error({ scope, jobOrderId: event.order.id, problem: error.message }, 'A status event was left out');
    }
  }
}
