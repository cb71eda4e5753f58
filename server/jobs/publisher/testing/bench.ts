/** The publisher between a real site, in virtual time, and a real broker. */
import { expect, onTestFinished } from 'vitest';
import { startBroker, type BrokerKind, type BrokerOptions, type TestBroker } from '../../../../e2e/support/brokers.ts';
import { JOB_STATUS, type IdOperation, type JobOrder, type OrderOperation } from '../../../../engine/jobs/index.ts';
import { loadSettings, type Settings } from '../../../settings.ts';
import { Rig } from '../../../testing/rig.ts';
import { BrokerLink } from '../../brokers/link.ts';
import type { JobOutcome } from '../../index.ts';
import { publisherStatus, startPublisher, type Publisher } from '../index.ts';

export const SCOPE = 'plant.line';
export const DATA = 'phaseline/jobs/plant/line/data';
export const RETAINED_TTL_MS = 3_600_000;
export const LEASE_TTL_MS = 7_200_000;

interface Index {
  Sequence: string;
  Jobs: { JobOrderID: string; State: { StateNumber: number }[]; HasResult: boolean }[];
}

const CALL = { version: 'v2', actor: 'mes' } as const;

function expectAccepted(outcome: JobOutcome): void {
  expect(outcome).toEqual({ status: JOB_STATUS.Success, reason: null });
}

export class Bench {
  readonly rig: Rig;
  readonly broker: TestBroker;
  readonly link: BrokerLink;
  /** What the publisher has asked the broker to keep, in order. */
  readonly puts: string[] = [];
  publisher!: Publisher;
  /** Runs when the broker has taken a topic, before the publisher hears so. */
  afterPut: (topic: string) => unknown = () => {};
  readonly #settings: Settings;

  private constructor(rig: Rig, broker: TestBroker) {
    this.rig = rig;
    this.broker = broker;
    this.#settings = {
      ...loadSettings({}, broker.env),
      'jobPublisher.retainedTtl': RETAINED_TTL_MS,
      'jobPublisher.leaseTtl': LEASE_TTL_MS,
    };
    this.link = new BrokerLink(this.#settings, rig.site.log);
    const put = this.link.put.bind(this.link);
    this.link.put = async (topic, ...rest) => {
      this.puts.push(topic.replace(`${DATA}/`, ''));
      await put(topic, ...rest);
      await this.afterPut(topic);
    };
  }

  static async open(kind: BrokerKind = 'mqtt', options?: BrokerOptions): Promise<Bench> {
    // An empty site: orders that never start need no documents, and admitting some would take a second.
    const [rig, broker] = await Promise.all([Rig.restore(''), startBroker(kind, options)]);
    const bench = new Bench(rig, broker);
    onTestFinished(async () => {
      await bench.link.stop();
      await broker.stop();
    });
    bench.link.start();
    await bench.until(() => bench.link.connected).toBe(true);
    bench.publisher = bench.startPublisher();
    return bench;
  }

  startPublisher(holder?: string): Publisher {
    const publisher = startPublisher(this.rig.site, this.#settings, this.link, holder);
    onTestFinished(() => void publisher.stop());
    return publisher;
  }

  async send(operation: OrderOperation, order: JobOrder, scope = SCOPE): Promise<void> {
    expectAccepted(await this.rig.site.jobs.command({ ...CALL, scope, operation, order }));
  }

  async store(...ids: string[]): Promise<void> {
    await Promise.all(ids.map((id) => this.send('Store', { id })));
  }

  async command(operation: IdOperation, ...ids: string[]): Promise<void> {
    const { jobs } = this.rig.site;
    const outcomes = ids.map((jobOrderId) => jobs.command({ ...CALL, scope: SCOPE, operation, jobOrderId }));
    for (const outcome of await Promise.all(outcomes)) expectAccepted(outcome);
  }

  /** Virtual time creeps on meanwhile, so that the publisher's own timers fire. */
  until<Value>(read: () => Value | Promise<Value>) {
    return expect.poll(() => this.rig.pass(100).then(read), { interval: 20, timeout: 40_000 });
  }

  /** By their names below the scope's `data`. */
  async topics(): Promise<Map<string, unknown>> {
    const own = [...(await this.broker.retained())].filter(([topic]) => topic.startsWith(`${DATA}/`));
    return new Map(own.map(([topic, payload]) => [topic.slice(DATA.length + 1), payload]));
  }

  async index(): Promise<Index | undefined> {
    return (await this.topics()).get('state-index') as Index | undefined;
  }

  async sequence(): Promise<number> {
    return Number((await this.index())?.Sequence);
  }

  /** Waits until the broker has just these orders and results, and an index that says so. Gives its sequence. */
  async expectTopics(orders: string[], results: string[] = []): Promise<number> {
    let index: Index | undefined;
    await this.until(async () => {
      const topics = await this.topics();
      index = topics.get('state-index') as Index | undefined;
      return { names: [...topics.keys()].sort(), jobs: index?.Jobs.map((job) => [job.JobOrderID, job.HasResult]) };
    }).toEqual({
      names: [...orders.map((id) => `order/${id}`), ...results.map((id) => `result/${id}`), 'state-index'].sort(),
      jobs: orders.map((id) => [id, results.includes(id)]),
    });
    return Number(index?.Sequence);
  }

  async status(publisher = this.publisher) {
    return (await publisherStatus(this.rig.site, publisher)).scopes.find(({ scope }) => scope === SCOPE);
  }

  expectRebuild(cause: string): Promise<void> {
    return this.until(async () => (await this.status())?.lastRebuild?.cause).toBe(cause);
  }

  /** The publisher waits for the broker to confirm this topic until the returned function is called. */
  async stallAt(name: string, provoke: () => Promise<unknown>): Promise<() => void> {
    const stalled = new Promise<() => void>((reached) => {
      this.afterPut = (topic) => {
        if (topic !== `${DATA}/${name}`) return undefined;
        this.afterPut = () => {};
        return new Promise<void>((release) => reached(release));
      };
    });
    await provoke();
    return stalled;
  }
}
