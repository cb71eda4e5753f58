/** Where edge runtimes sign in. They have a socket server of their own, as their messages are far larger than a page's. */
import type { Server as HttpServer } from 'node:http';
import { isDeepStrictEqual } from 'node:util';
import { Server, type Socket } from 'socket.io';
import { z } from 'zod';
import { LIMITS } from '../../engine/limits.ts';
import type { Cluster } from '../cluster/cluster.ts';
import {
  EDGE_PATH,
  EDGE_PROTOCOL,
  ROSTER_EVENT,
  type EdgeAnswer,
  type Occupied,
  type Roster,
} from '../edge/protocol.ts';
import { Failure } from '../failure.ts';
import type { EdgeSocket } from '../plant/edge/index.ts';
import type { Site } from '../site.ts';
import { originGate } from './access.ts';
import type { Entrance } from './app.ts';

/** How long a runtime can outlive a token that another process revoked. */
const RECHECK_MS = 1_000;

const READING = z.union([
  z.object({ good: z.literal(true), value: z.union([z.boolean(), z.number(), z.string()]) }),
  z.object({ good: z.literal(false), reason: z.string() }),
]);
const text = z.string().nullable();
const ANSWER = z.looseObject({
  state: z.object({
    units: z.array(
      z.object({
        name: z.string(),
        version: z.number(),
        term: text,
        tenancy: text,
        armed: z
          .object({
            id: z.string(),
            run: z.string(),
            epoch: z.number(),
            chart: z.enum(['holdingChart', 'safeStateChart']).nullable(),
          })
          .nullable(),
        session: text,
        problem: text,
      }),
    ),
    readings: z.array(z.tuple([z.string(), READING])),
    holds: z.array(z.object({ run: z.string(), units: z.array(z.string()), hold: z.looseObject({ id: z.string() }) })),
    joined: z.array(z.string()),
  }),
});
const CALLER = z.object({ instance: z.string().max(100), linked: z.array(z.string()) });

function callerOf({ handshake }: Socket): z.infer<typeof CALLER> {
  const { data } = CALLER.safeParse(handshake.auth);
  if (!data) throw new Failure('invalid-request', 'The handshake cannot be read');
  return data;
}

/** socket.io hands an error's `data` to the client. */
function occupiedBy<Refusal extends Error>(instance: string, refusal: Refusal): Refusal {
  return Object.assign(refusal, { data: { instance } satisfies Occupied });
}

/** No fault of the runtime's, which cannot know where an address leads. */
class LinkedAlready extends Error {}

async function nameOf({ handshake: { auth } }: Socket, { authenticator }: Site): Promise<string> {
  const token: unknown = auth.token;
  const principal = typeof token === 'string' && (await authenticator.identify({ kind: 'token', text: token }));
  if (!principal) throw new Failure('not-signed-in', 'The token is not valid');
  if (principal.role === 'system') return principal.user;
  throw new Failure('forbidden', `${principal.user} has the role ${principal.role}, and an edge runtime needs: system`);
}

async function admit(client: Socket, site: Site): Promise<string> {
  const name = await nameOf(client, site);
  const protocol: unknown = client.handshake.auth.protocol;
  if (protocol !== EDGE_PROTOCOL)
    throw new Failure('invalid-request', `This server speaks edge protocol ${EDGE_PROTOCOL}. Upgrade the older side`);
  const { instance, linked } = callerOf(client);
  const { cluster } = site;
  const occupant = site.edges.occupant(name);
  if ((cluster && linked.includes(cluster.id)) || occupant === instance)
    throw occupiedBy(instance, new LinkedAlready('It has a link to this server already'));
  if (occupant === undefined) return name;
  const taken = new Failure('forbidden', `Another edge runtime is connected as ${name}. Give each its own token`);
  throw occupiedBy(occupant, taken);
}

/** Returns the function that stops it. */
function tellOfNodes(client: Socket, cluster: Cluster): () => void {
  let told: Roster | undefined;
  const tell = (): void => {
    const roster = { node: cluster.id, members: cluster.members.map(({ id, url }) => ({ id, url })) };
    if (!isDeepStrictEqual(roster, told)) client.emit(ROSTER_EVENT, (told = roster));
  };
  tell();
  return cluster.follow(tell);
}

function attend(client: Socket, name: string, site: Site): void {
  const log = site.log.child({ edge: name });
  // Closing the transport, unlike a disconnect, tells the runtime to come back.
  const close = (): void => client.conn.close(true);
  const socket: EdgeSocket = {
    close,
    instance: callerOf(client).instance,
    ask(event, request, reply) {
      client.emit<string>(event, request, (answer: unknown) => {
        if (ANSWER.safeParse(answer).success) return reply(answer as EdgeAnswer<typeof event>);
        log.error(`The edge runtime's answer to "${event}" cannot be read`);
        return close();
      });
    },
  };
  const stopTelling = site.cluster && tellOfNodes(client, site.cluster);
  const detach = site.edges.attach(name, socket);
  // A store that cannot be read says nothing of the token.
  const recheck = (): void => void nameOf(client, site).catch((error: unknown) => error instanceof Failure && close());
  const timer = setInterval(recheck, RECHECK_MS);
  const stopWatching = site.authenticator.watchRevocations(recheck);
  log.info({ address: client.handshake.address }, 'An edge runtime has connected');
  client.on('disconnect', (reason) => {
    clearInterval(timer);
    stopWatching();
    stopTelling?.();
    detach();
    log.warn({ reason }, 'An edge runtime has disconnected');
  });
}

/** Returns the function that closes every link. */
export function serveEdges(http: HttpServer, { site, hostNames, started }: Entrance): () => void {
  const names = new WeakMap<Socket, string>();
  const io = new Server(http, {
    path: EDGE_PATH,
    serveClient: false,
    transports: ['websocket'],
    maxHttpBufferSize: LIMITS.edgeMessageBytes,
    allowRequest: originGate(hostNames),
  });
  io.use((client, next) => {
    started
      .then(() => admit(client, site))
      .then(
        (name) => {
          names.set(client, name);
          next();
        },
        (error: unknown) => {
          if (error instanceof LinkedAlready) return next(error);
          if (!(error instanceof Failure)) return next(new Error('The server failed'));
          void site.refusals.record({ actor: undefined, request: 'edge', address: client.handshake.address }, error);
          return next(error);
        },
      );
  });
  io.on('connection', (client) => attend(client, names.get(client) ?? '', site));
  return () => io.engine.close();
}
