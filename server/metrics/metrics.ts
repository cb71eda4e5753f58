/** What `/metrics` shows. Every label takes its values from a fixed list, never from a name that a user chose. */
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { publisherLag } from '../jobs/publisher/index.ts';
import type { Site } from '../site.ts';
import type { Store } from '../store/store.ts';
import { countLiveRuns, countOpenAlarms } from './counts.ts';

/** In seconds. They have a bound at a scan, and at the default thresholds of unscanned time and of a control gap. */
const BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 60];

export class Metrics {
  readonly #registry = new Registry();

  constructor() {
    collectDefaultMetrics({ register: this.#registry });
  }

  get contentType(): string {
    return this.#registry.contentType;
  }

  text(): Promise<string> {
    return this.#registry.metrics();
  }

  /** The same store, with its writes measured. */
  timing(store: Store): Store {
    const commits = this.#histogram('commit_seconds', 'From handing a commit of runs to the store until it is durable');
    const failures = new Counter({
      name: 'phaseline_store_failures_total',
      help: 'Writes of any kind that the store could not make',
      registers: [this.#registry],
    });
    return {
      ...store,
      write(name, ...args) {
        const landed = name === 'commit' ? commits.startTimer() : undefined;
        const written = store.write(name, ...args);
        written.then(
          () => landed?.(),
          () => failures.inc(),
        );
        return written;
      },
    };
  }

  /** Runs and alarms are counted in the store, which still has them while the host is down. */
  watch({ host, store, clock }: Site): void {
    const lateness = this.#histogram('scan_lateness_seconds', 'How late a scan reached each group of up to 100 runs');
    host.on('scanned', (lateMs) => lateness.observe(lateMs / 1_000));
    this.#gauge('ready', '1 while phases are scanned and may act, else 0', [], (gauge) => {
      gauge.set(Number(host.outage === null));
    });
    this.#gauge('runs', 'Lone phases and batches that have started and not ended', ['kind', 'state'], async (gauge) => {
      for (const { count, ...labels } of await countLiveRuns(store.reads)) gauge.set(labels, count);
    });
    this.#gauge('alarms', 'Open alarms', ['priority', 'state'], async (gauge) => {
      for (const { count, ...labels } of await countOpenAlarms(store.reads, clock.now().wallMs))
        gauge.set(labels, count);
    });
  }

  /** Only for a site with a broker: without one nothing is ever published, and the lag would grow for ever. */
  watchPublisher(site: Site): void {
    this.#gauge('publisher_lag_changes', 'Changes of orders that the state topics do not show yet', [], async (gauge) =>
      gauge.set((await publisherLag(site)).changes),
    );
    this.#gauge('publisher_lag_seconds', 'The age of the oldest of those changes', [], async (gauge) =>
      gauge.set((await publisherLag(site)).seconds),
    );
  }

  #histogram(name: string, help: string): Histogram {
    return new Histogram({ name: `phaseline_${name}`, help, buckets: BUCKETS, registers: [this.#registry] });
  }

  #gauge(name: string, help: string, labelNames: string[], read: (gauge: Gauge) => void | Promise<void>): Gauge {
    const registers = [this.#registry];
    const gauge: Gauge = new Gauge({
      name: `phaseline_${name}`,
      help,
      labelNames,
      registers,
      collect: () => read(gauge),
    });
    return gauge;
  }
}
