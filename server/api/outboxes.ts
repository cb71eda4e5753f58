import type { Server, Socket } from 'socket.io';
import type { ClientEvents, ServerEvents, Topic } from '../protocol/index.ts';
import type { Update } from './topics.ts';

const RETRY_MS = 10;

export type Client = Socket<ClientEvents, ServerEvents>;

interface Outbox {
  updates: Map<Topic, Update>;
  /** The time for a heartbeat, or why there is none. */
  pulse?: number | string;
}

/**
 * Holds the latest value of each topic until a connection takes more, so a client that stops reading costs no more than
 * that. A value is encoded once for all the clients that are ready for it.
 */
export class Outboxes {
  readonly #io: Server<ClientEvents, ServerEvents>;
  /** Only of those who are owed something. */
  readonly #owed = new Map<Client, Outbox>();
  #sendingSoon = false;
  #retry: NodeJS.Timeout | undefined;

  constructor(io: Server<ClientEvents, ServerEvents>) {
    this.#io = io;
  }

  update(client: Client, update: Update): void {
    this.#outboxOf(client).updates.set(update.topic, update);
  }

  pulse(client: Client, pulse: number | string): void {
    this.#outboxOf(client).pulse = pulse;
  }

  withdraw(client: Client, topic: Topic): void {
    this.#owed.get(client)?.updates.delete(topic);
  }

  #outboxOf(client: Client): Outbox {
    const outbox = this.#owed.get(client) ?? { updates: new Map() };
    this.#owed.set(client, outbox);
    this.#sendSoon();
    return outbox;
  }

  #sendSoon(): void {
    if (this.#sendingSoon) return;
    this.#sendingSoon = true;
    setImmediate(() => {
      this.#sendingSoon = false;
      this.#send();
    });
  }

  #send(): void {
    for (const client of this.#owed.keys()) if (!client.connected) this.#owed.delete(client);
    const ready = [...this.#owed].filter(([client]) => client.conn.transport.writable);
    const audiences = new Map<Update, string[]>();
    for (const [client, { updates }] of ready) {
      this.#owed.delete(client);
      for (const update of updates.values()) {
        const audience = audiences.get(update);
        if (audience) audience.push(client.id);
        else audiences.set(update, [client.id]);
      }
    }
    for (const [{ topic, value }, audience] of audiences) this.#io.to(audience).emit('update', topic, value);
    // Last, since a heartbeat tells a page that what it shows is live.
    for (const [client, { pulse }] of ready) {
      if (typeof pulse === 'number') client.emit('heartbeat', pulse);
      else if (pulse) client.emit('outage', pulse);
    }
    clearTimeout(this.#retry);
    if (this.#owed.size > 0) this.#retry = setTimeout(() => this.#send(), RETRY_MS);
  }
}
