import { JOB_STATES, orderToV2, responseToV2, stateArray, type JobState } from '../../../engine/jobs/index.ts';
import { PayloadTooLarge, type Broker, type EventMessage } from '../brokers/broker.ts';
import { eventMessage, JsonText } from '../events/event-message.ts';
import type { StoredOrder } from '../processor/contract.ts';

export interface Listing {
  state: JobState;
  /** Its `result/{id}` topic exists. */
  hasResult: boolean;
}

const INDEX_TYPE = 'org.opcfoundation.Machinery.Jobs.JobOrderStateIndexDataType.v1';
const ORDER_TYPE = 'org.opcfoundation.ISA95-JOBCONTROL_V2.ISA95JobOrderDataType.v2';
const RESULT_TYPE = 'org.opcfoundation.ISA95-JOBCONTROL_V2.ISA95JobResponseDataType.v2';

/** Whatever else is below a scope's `data` belongs to someone else, such as a scope with a longer name. */
const OWN_TOPIC = /^(state-index|(order|result)\/[\w-]+)$/;

/** An index is written whole for every batch of changes, and most of it is these. */
const STATE_TEXTS = new Map(JOB_STATES.map((state) => [state, JSON.stringify(stateArray(state))]));

/** The topics of one scope on the broker, named as they are below its `data`. */
export class StateTopics {
  /** Those that the broker would not take for their size, and that are therefore absent. */
  readonly oversized = new Map<string, PayloadTooLarge>();
  readonly #broker: Broker;
  readonly #scope: string;
  readonly #parent: string;
  readonly #ttlMs: number;
  /** Those that the broker may hold, as far as is known. */
  readonly #known = new Set<string>();

  constructor(broker: Broker, scope: string, ttlMs: number) {
    this.#broker = broker;
    this.#scope = scope;
    this.#parent = broker.topics.topic(scope, 'data');
    this.#ttlMs = ttlMs;
  }

  /** Asks the broker what it holds, which after an outage may be topics of orders long gone. Gives their full names. */
  async survey(): Promise<string[]> {
    const topics = (await this.#broker.list(this.#parent)).filter((topic) => OWN_TOPIC.test(this.#nameOf(topic)));
    for (const topic of topics) this.#known.add(this.#nameOf(topic));
    return topics.sort();
  }

  async putOrder({ order }: StoredOrder): Promise<void> {
    const content = { schema: 'ISA95JobOrderDataType', payload: orderToV2(order) } as const;
    await this.#put(`order/${order.id}`, eventMessage({ type: ORDER_TYPE, subject: this.#scope, ...content }));
  }

  /** Says whether the order now has a result topic. */
  async settleResult({ order, response, hasResult }: StoredOrder): Promise<boolean> {
    const name = `result/${order.id}`;
    if (!hasResult) return this.#remove(name).then(() => false);
    const content = { schema: 'ISA95JobResponseDataType', payload: responseToV2(response) } as const;
    return this.#put(name, eventMessage({ type: RESULT_TYPE, subject: this.#scope, ...content }));
  }

  async putIndex(sequence: number, publishedAt: string, listings: ReadonlyMap<string, Listing>): Promise<void> {
    const head = JSON.stringify({ Sequence: String(sequence), Scope: this.#scope, PublishedAt: publishedAt });
    const jobs = Array.from(
      listings,
      ([id, { state, hasResult }]) =>
        `{"JobOrderID":${JSON.stringify(id)},"State":${STATE_TEXTS.get(state)},"HasResult":${hasResult}}`,
    );
    const payload = new JsonText(`${head.slice(0, -1)},"Jobs":[${jobs.join()}]}`);
    const content = { schema: 'JobOrderStateIndexDataType', payload } as const;
    await this.#put('state-index', eventMessage({ type: INDEX_TYPE, subject: this.#scope, ...content }));
  }

  async removeOrder(id: string): Promise<void> {
    await Promise.all([this.#remove(`order/${id}`), this.#remove(`result/${id}`)]);
  }

  async removeTopic(topic: string): Promise<void> {
    await this.#broker.remove(topic);
    this.#known.delete(this.#nameOf(topic));
  }

  /** Of the orders that have a topic, or lack one only for its size. */
  orderIds(): Set<string> {
    return new Set([...this.#known, ...this.oversized.keys()].flatMap((name) => name.split('/').slice(1)));
  }

  async #put(name: string, message: EventMessage): Promise<boolean> {
    // Noted first, because a put that is not confirmed may have arrived all the same.
    this.#known.add(name);
    try {
      await this.#broker.put(`${this.#parent}/${name}`, message, this.#ttlMs);
      this.oversized.delete(name);
      return true;
    } catch (error) {
      if (!(error instanceof PayloadTooLarge)) throw error;
      // The earlier value would pass for the present one, and an earlier index would say that nothing was missed.
      await this.#remove(name);
      this.oversized.set(name, error);
      return false;
    }
  }

  async #remove(name: string): Promise<void> {
    if (this.#known.has(name)) await this.removeTopic(`${this.#parent}/${name}`);
    this.oversized.delete(name);
  }

  #nameOf(topic: string): string {
    return topic.slice(this.#parent.length + 1);
  }
}
