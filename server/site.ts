import type { Logger } from 'pino';
import { Authenticator, type AccountPolicy } from './accounts/authenticator.ts';
import { ProbeLog } from './audit/probes.ts';
import { RefusalLog } from './audit/refusals.ts';
import type { Clock } from './clock.ts';
import type { Cluster } from './cluster/cluster.ts';
import { History } from './history/history.ts';
import { Host } from './host/host.ts';
import type { HostParts } from './host/parts.ts';
import type { JobAcceptance } from './jobs/index.ts';
import { EVERY_CHECK } from './jobs/processor/acceptance.ts';
import { JobProcessor } from './jobs/processor/processor.ts';
import { AdmissionWorkers } from './library/admission.ts';
import { Library } from './library/library.ts';
import { Edges } from './plant/edge/edges.ts';
import { Plant } from './plant/plant.ts';
import { RealEquipment, type Driver } from './plant/real-equipment.ts';
import { DEFAULT_RETENTION_DAYS } from './settings-schema.ts';
import type { Store } from './store/store.ts';

/** All that a server is but its ways in. */
export class Site {
  readonly store: Store;
  readonly clock: Clock;
  readonly log: Logger;
  /** Unless this is the only server. */
  readonly cluster: Cluster | undefined;
  readonly edges: Edges;
  readonly plant: Plant;
  readonly host: Host;
  readonly history: History;
  readonly library: Library;
  readonly jobs: JobProcessor;
  readonly authenticator: Authenticator;
  readonly refusals: RefusalLog;
  readonly probes: ProbeLog;
  readonly #ownWorkers: AdmissionWorkers | undefined;

  constructor(
    parts: Omit<HostParts, 'plant'> & {
      /** Threads that outlive this site. By default it has its own. */
      workers?: AdmissionWorkers;
      acceptance?: JobAcceptance;
      accountPolicy?: AccountPolicy;
      driver?: Driver;
    },
    retentionDays = DEFAULT_RETENTION_DAYS,
  ) {
    const { store, clock, log, driver, acceptance = EVERY_CHECK } = parts;
    this.edges = new Edges(clock, parts.cluster !== undefined);
    this.plant = new Plant(new RealEquipment({ edges: this.edges, driver, clock }), parts.cluster !== undefined);
    const { plant } = this;
    this.store = store;
    this.clock = clock;
    this.log = log;
    this.cluster = parts.cluster;
    this.host = new Host(
      { ...parts, plant },
      { refresh: () => this.library.refresh(), unitAt: (name, version) => this.library.unitAt(name, version) },
    );
    this.history = new History({ ...parts, plant }, retentionDays);
    const workers = parts.workers ?? (this.#ownWorkers = new AdmissionWorkers());
    this.library = new Library({ store, clock, plant, host: this.host, workers, cluster: parts.cluster });
    this.jobs = new JobProcessor({ ...parts, plant, host: this.host, library: this.library, acceptance });
    this.refusals = new RefusalLog({ store, clock, log });
    this.probes = new ProbeLog({ store, clock });
    this.authenticator = new Authenticator(store, clock, parts.accountPolicy);
  }

  async start(): Promise<void> {
    await this.library.restoreUnits();
    this.history.start();
    await this.host.start();
    await this.jobs.start();
  }

  /** The store is left open for whoever opened it. */
  async stop(): Promise<void> {
    if (this.cluster) await this.host.handOver();
    await Promise.all([this.jobs.stop(), this.host.stop(), this.history.stop(), this.plant.real.close()]);
    await this.cluster?.leave();
    await this.#ownWorkers?.close();
  }
}
