import type { Server as HttpServer } from 'node:http';
import { Server, type Socket } from 'socket.io';
import { LIMITS } from '../../engine/limits.ts';
import type { Secret } from '../accounts/authenticator.ts';
import { Failure, messageOf } from '../failure.ts';
import type { ClientEvents, ServerEvents, Topic } from '../protocol/index.ts';
import { authorize, checkOrigin, secretIn } from './access.ts';
import type { Entrance } from './app.ts';
import { isTopic, TopicFeed, type Subscriber, type TopicValue } from './topics.ts';

const HEARTBEAT_MS = 1_000;
/** How long a socket can outlive a session that ran out, or what another process revoked. */
const RECHECK_MS = 1_000;
const RETRY_MS = 25;
/** A client only ever names topics. */
const LARGEST_MESSAGE_BYTES = 16_384;

type Client = Socket<ClientEvents, ServerEvents>;

function secretOf({ handshake }: Client): Secret | undefined {
  const token: unknown = handshake.auth.token;
  return typeof token === 'string' ? { kind: 'token', text: token } : secretIn(handshake.headers);
}

/** Holds the latest value of each topic until the connection takes more, so a client that stops reading costs no more than that. */
class Outbox {
  readonly #client: Client;
  readonly #values = new Map<Topic, TopicValue>();
  #heartbeatMs: number | undefined;
  #retry: NodeJS.Timeout | undefined;

  constructor(client: Client) {
    this.#client = client;
  }

  readonly update: Subscriber = (topic, value) => {
    this.#values.set(topic, value);
    this.#send();
  };

  heartbeat(wallMs: number): void {
    this.#heartbeatMs = wallMs;
    this.#send();
  }

  withdraw(topic: Topic): void {
    this.#values.delete(topic);
  }

  #send(): void {
    if (this.#retry || !this.#client.connected) return;
    if (!this.#client.conn.transport.writable) {
      this.#retry = setTimeout(() => {
        this.#retry = undefined;
        this.#send();
      }, RETRY_MS);
      return;
    }
    for (const [topic, value] of this.#values) this.#client.emit('update', topic, value);
    if (this.#heartbeatMs !== undefined) this.#client.emit('heartbeat', this.#heartbeatMs);
    this.#values.clear();
    this.#heartbeatMs = undefined;
  }
}

function attend(client: Client, { site }: Entrance, feed: TopicFeed): void {
  const outbox = new Outbox(client);
  const topics = new Set<Topic>();
  // While the host cannot act there is no heartbeat, and so no page shows its values as live.
  const beat = (): void => {
    if (!site.host.outage) outbox.heartbeat(site.clock.now().wallMs);
  };
  const recheck = (): void => {
    authorize(site.authenticator, secretOf(client), 'read').catch(() => client.disconnect(true));
  };
  const timers = [setInterval(beat, HEARTBEAT_MS), setInterval(recheck, RECHECK_MS)];
  const stopWatching = site.authenticator.watchRevocations(recheck);
  beat();

  client.on('watch', (topic) => {
    if (!isTopic(topic) || (topics.size >= LIMITS.topicsPerSocket && !topics.has(topic))) return;
    topics.add(topic);
    feed.watch(topic, outbox.update);
  });
  client.on('unwatch', (topic) => {
    topics.delete(topic);
    feed.unwatch(topic, outbox.update);
    outbox.withdraw(topic);
  });
  client.on('disconnect', () => {
    stopWatching();
    for (const timer of timers) clearInterval(timer);
    for (const topic of topics) feed.unwatch(topic, outbox.update);
  });
}

/** Returns the function that closes every socket. */
export function serveSockets(http: HttpServer, entrance: Entrance): () => void {
  const { site, hostNames, started } = entrance;
  const feed = new TopicFeed(site);
  const io = new Server<ClientEvents, ServerEvents>(http, {
    serveClient: false,
    maxHttpBufferSize: LARGEST_MESSAGE_BYTES,
    allowRequest({ headers }, decide) {
      try {
        checkOrigin(headers, hostNames);
      } catch (error) {
        return decide(messageOf(error), false);
      }
      return decide(null, true);
    },
  });
  io.use((client, next) => {
    started
      .then(() => authorize(site.authenticator, secretOf(client), 'read'))
      .then(
        () => next(),
        (error: unknown) => {
          if (!(error instanceof Failure)) return next(new Error('The server failed'));
          void site.refusals.record({ actor: undefined, request: 'socket', address: client.handshake.address }, error);
          return next(error);
        },
      );
  });
  io.on('connection', (client) => attend(client, entrance, feed));
  return () => {
    feed.close();
    // Closing the transport, unlike a disconnect, tells clients to come back.
    io.engine.close();
  };
}
