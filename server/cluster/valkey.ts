/** The connections to Valkey. Nothing that goes through them is needed: a node that hears nothing looks for itself. */
import { Valkey, type RedisOptions } from 'iovalkey';
import type { Logger } from 'pino';
import { messageOf } from '../failure.ts';
import type { Bell } from './cluster.ts';

const CHANNEL = 'phaseline:changed';
/** A command is never kept for a later connection, and one that gets no answer fails in time for a lease to be given up. */
const OPTIONS: RedisOptions = {
  enableOfflineQueue: false,
  autoResendUnfulfilledCommands: false,
  autoResubscribe: false,
  maxRetriesPerRequest: 0,
  commandTimeout: 1_000,
  connectTimeout: 2_000,
  retryStrategy: () => 500,
};

export class ValkeyBell implements Bell {
  /** For commands. */
  readonly client: Valkey;
  readonly #subscriber: Valkey;
  readonly #log: Logger;
  #works: boolean | undefined;
  #subscribed = false;
  #ringing = false;
  #again = false;

  constructor(url: string, log: Logger) {
    const address = url.replace(/^valkey/i, 'redis');
    this.#log = log;
    this.client = new Valkey(address, OPTIONS);
    this.#subscriber = new Valkey(address, OPTIONS);
    for (const connection of [this.client, this.#subscriber]) connection.on('error', (error) => this.#failed(error));
    this.#subscriber.on('close', () => (this.#subscribed = false));
    this.#subscriber.on('ready', () => {
      this.#subscriber.subscribe(CHANNEL).then(
        () => {
          this.#subscribed = true;
          this.#answered();
        },
        (error: unknown) => this.#failed(error),
      );
    });
  }

  get works(): boolean {
    return this.#subscribed && this.#works !== false;
  }

  listen(heard: (node: string) => void): void {
    this.#subscriber.on('message', (_channel, node) => heard(node));
  }

  /** One is on its way at a time, and stands for all that were asked for before it left. */
  ring(node: string): void {
    this.#again = true;
    if (!this.#ringing && this.client.status === 'ready') void this.#publish(node);
  }

  async #publish(node: string): Promise<void> {
    this.#ringing = true;
    try {
      while (this.#again) {
        this.#again = false;
        await this.client.publish(CHANNEL, node);
      }
      this.#answered();
    } catch (error) {
      this.#failed(error);
    }
    this.#ringing = false;
  }

  #answered(): void {
    if (!this.#subscribed) return;
    if (this.#works === false) this.#log.info('Valkey answers again');
    this.#works = true;
  }

  #failed(error: unknown): void {
    if (this.#works !== false)
      this.#log.warn(
        `Valkey does not answer (${messageOf(error)}). Until it does, this node looks at the store more often`,
      );
    this.#works = false;
  }

  close(): void {
    this.client.disconnect();
    this.#subscriber.disconnect();
  }
}
