import type { Server as HttpServer } from 'node:http';
import { Server } from 'socket.io';
import { LIMITS } from '../../engine/limits.ts';
import type { Secret } from '../accounts/authenticator.ts';
import { Failure } from '../failure.ts';
import type { ClientEvents, ServerEvents, Topic } from '../protocol/index.ts';
import { authorize, originGate, secretIn } from './access.ts';
import type { Entrance } from './app.ts';
import { Outboxes, type Client } from './outboxes.ts';
import { isTopic, TopicFeed, type Subscriber } from './topics.ts';

const HEARTBEAT_MS = 1_000;
/** How long a socket can outlive a session that ran out, or what another process revoked. */
const RECHECK_MS = 1_000;
/** A client only ever names topics. */
const LARGEST_MESSAGE_BYTES = 16_384;

type SocketEntrance = Pick<Entrance, 'site' | 'hostNames' | 'started'>;

function secretOf({ handshake }: Client): Secret | undefined {
  const token: unknown = handshake.auth.token;
  return typeof token === 'string' ? { kind: 'token', text: token } : secretIn(handshake.headers);
}

function attend(client: Client, { site }: SocketEntrance, feed: TopicFeed, outboxes: Outboxes): void {
  const subscriber: Subscriber = (update) => outboxes.update(client, update);
  const topics = new Set<Topic>();
  // While the host cannot act there is no heartbeat, and so no page shows its values as live.
  const beat = (): void => {
    outboxes.pulse(client, site.host.outage ?? site.clock.now().wallMs);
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
    feed.watch(topic, subscriber);
  });
  client.on('unwatch', (topic) => {
    topics.delete(topic);
    feed.unwatch(topic, subscriber);
    outboxes.withdraw(client, topic);
  });
  client.on('disconnect', () => {
    stopWatching();
    for (const timer of timers) clearInterval(timer);
    for (const topic of topics) feed.unwatch(topic, subscriber);
  });
}

/** Returns the function that closes every socket. */
export function serveSockets(http: HttpServer, entrance: SocketEntrance): () => void {
  const { site, hostNames, started } = entrance;
  const feed = new TopicFeed(site);
  const io = new Server<ClientEvents, ServerEvents>(http, {
    serveClient: false,
    maxHttpBufferSize: LARGEST_MESSAGE_BYTES,
    allowRequest: originGate(hostNames),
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
  const outboxes = new Outboxes(io);
  io.on('connection', (client) => attend(client, entrance, feed, outboxes));
  return () => {
    feed.close();
    // Closing the transport, unlike a disconnect, tells clients to come back.
    io.engine.close();
  };
}
