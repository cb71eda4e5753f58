import type { Logger } from 'pino';
import { Authenticator } from './accounts/authenticator.ts';
import type { Clock } from './clock.ts';
import { Host } from './host/host.ts';
import type { HostParts } from './host/tenure.ts';
import { AdmissionWorkers } from './library/admission.ts';
import { Library } from './library/library.ts';
import { Plant } from './plant/plant.ts';
import type { Store } from './store/store.ts';

/** All that a server is but its ways in. */
export class Site {
  readonly store: Store;
  readonly clock: Clock;
  readonly log: Logger;
  readonly plant = new Plant();
  readonly host: Host;
  readonly library: Library;
  readonly authenticator: Authenticator;
  readonly #workers = new AdmissionWorkers();

  constructor(parts: Omit<HostParts, 'plant'>) {
    const { store, clock, log } = parts;
    const { plant } = this;
    this.store = store;
    this.clock = clock;
    this.log = log;
    this.host = new Host({ ...parts, plant });
    this.library = new Library({ store, clock, plant, host: this.host, workers: this.#workers });
    this.authenticator = new Authenticator(store, clock);
  }

  async start(): Promise<void> {
    await this.library.restoreUnits();
    await this.host.start();
  }

  /** The store is left open for whoever opened it. */
  async stop(): Promise<void> {
    await this.host.stop();
    await this.#workers.close();
  }
}
