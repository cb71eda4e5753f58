import { setTimeout as delay } from 'node:timers/promises';
import type { Logger } from 'pino';
import { messageOf } from '../../failure.ts';
import type { Settings } from '../../settings.ts';
import { withSchemaAt } from '../events/event-message.ts';
import type { Broker, EventMessage } from './broker.ts';
import type { Connection, ConnectionOptions, Responder } from './connection.ts';
import { TopicTree } from './topic-tree.ts';

const RETRY_MS = 500;
const STANDBY_MS = 50;

/** For a link that one node of a cluster has at a time. */
interface Duty {
  /** Added to the client id. */
  suffix?: string;
  mayConnect(): boolean;
}

/** The broker of the settings, connected to again and again in the background. */
export class BrokerLink implements Broker {
  readonly address: string;
  readonly topics: TopicTree;
  readonly #options: Omit<ConnectionOptions, 'respond' | 'signal'>;
  readonly #serverUrl: string;
  #mayConnect: () => boolean;
  readonly #listeners = new Set<() => void>();
  readonly #stopping = new AbortController();
  #connection: Connection | undefined;
  #problem: string | undefined = 'Not connected yet';

  constructor(settings: Settings, log: Logger, duty?: Duty) {
    const url = new URL(settings['bindings.machineryJobs.url']);
    const levels = (text: string): string => (url.protocol === 'nats:' ? text.replaceAll('.', '/') : text);
    this.address = `${url.protocol}//${url.host}`;
    this.#mayConnect = () => duty?.mayConnect() ?? true;
    this.#serverUrl = settings.publicUrl ?? '';
    this.topics = new TopicTree(
      levels(settings['bindings.machineryJobs.prefix']),
      levels(settings['bindings.machineryJobs.discriminator']),
    );
    this.#options = {
      url,
      topics: this.topics,
      clientId: (settings['bindings.machineryJobs.clientId'] ?? this.topics.name) + (duty?.suffix ?? ''),
      exclusive: duty !== undefined,
      retainedTtlMs: settings['jobPublisher.retainedTtl'],
      log: log.child({ broker: this.address }),
    };
  }

  get connected(): boolean {
    return this.#connection !== undefined;
  }

  get problem(): string | undefined {
    return this.#problem;
  }

  get maxPayloadBytes(): number {
    return this.#connection?.maxPayloadBytes ?? Infinity;
  }

  /** Returns at once. With a responder, it also subscribes to the commands. */
  start(respond?: Responder): void {
    void this.#keepConnected(respond);
  }

  /** Before a stop, so that no call is answered both here and by the next to subscribe. */
  async finishCalls(): Promise<void> {
    this.#mayConnect = () => false;
    await this.#connection?.finishCalls();
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#connection?.closed;
  }

  onConnect(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** To whoever listens now. */
  async publish(topic: string, message: EventMessage): Promise<void> {
    return this.#current().publish(topic, withSchemaAt(this.#serverUrl, message));
  }

  async put(topic: string, message: EventMessage, ttlMs?: number): Promise<void> {
    return this.#current().put(topic, withSchemaAt(this.#serverUrl, message), ttlMs);
  }

  async remove(topic: string): Promise<void> {
    return this.#current().remove(topic);
  }

  async list(parent: string): Promise<string[]> {
    return this.#current().list(parent);
  }

  #current(): Connection {
    if (!this.#connection) throw new Error(`The broker ${this.address} is not connected: ${this.#problem}`);
    return this.#connection;
  }

  async #keepConnected(respond: Responder | undefined): Promise<void> {
    const { signal } = this.#stopping;
    while (!signal.aborted) {
      if (!this.#mayConnect()) {
        await delay(STANDBY_MS, undefined, { ref: false });
        continue;
      }
      const problem = await this.#stayConnected({ ...this.#options, respond, signal }).catch(messageOf);
      if (problem !== this.#problem && !signal.aborted) {
        this.#options.log.warn({ problem }, 'The broker cannot be reached; the server goes on, and keeps trying');
      }
      this.#connection = undefined;
      this.#problem = problem;
      await delay(RETRY_MS, undefined, { ref: false });
    }
  }

  async #stayConnected(options: ConnectionOptions): Promise<string> {
    const { connect } = await (options.url.protocol === 'nats:' ? import('./nats.ts') : import('./mqtt.ts'));
    this.#connection = await connect(options);
    this.#problem = undefined;
    options.log.info('Connected to the broker');
    for (const listener of this.#listeners) listener();
    return this.#connection.closed;
  }
}
