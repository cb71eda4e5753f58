/** The CloudEvents binding for MQTT 5. */
import { addAbortListener } from 'node:events';
import { Socket } from 'node:net';
import { connect as dial, type IClientOptions, type IPublishPacket, type MqttClient } from 'mqtt';
import { messageOf } from '../../failure.ts';
import type { EventMessage } from './broker.ts';
import {
  CONNECT_TIMEOUT_MS,
  KEEPALIVE_SECONDS,
  type Connection,
  type ConnectionOptions,
  type Received,
  type Responder,
} from './connection.ts';
import { Outbox } from './mqtt-outbox.ts';

/** How long the broker keeps calls for a server that is away. */
const SESSION_SECONDS = 3_600;
/** A broker queues only so many beyond these, and drops the rest of a burst. */
const CALLS_IN_FLIGHT = 16_384;
const LARGEST_PACKET_BYTES = 2 ** 28;
const ACKNOWLEDGE_LATER = new Error('Acknowledged after the commit');

interface Session {
  client: MqttClient;
  /** With the cause. */
  closed: Promise<string>;
  /** Rejects if the connection ends first, where the client's own promises would wait for ever. */
  whileOpen: <Result>(work: Promise<Result>) => Promise<Result>;
  accepted: Promise<unknown>;
}

function open({ url, signal }: ConnectionOptions, options: IClientOptions): Session {
  signal.throwIfAborted();
  const client = dial(url.href, {
    protocolVersion: 5,
    reconnectPeriod: 0,
    connectTimeout: CONNECT_TIMEOUT_MS,
    keepalive: KEEPALIVE_SECONDS,
    log: () => {},
    ...options,
  });
  if (client.stream instanceof Socket) client.stream.setNoDelay();
  const stopping = addAbortListener(signal, () => client.end(true));
  let cause = 'The connection was closed';
  client.on('error', (error) => (cause = error.message || 'The connection was refused'));
  const closed = new Promise<string>((resolve) =>
    client.once('close', () => {
      stopping[Symbol.dispose]();
      client.end(true);
      resolve(cause);
    }),
  );
  const whileOpen: Session['whileOpen'] = (work) =>
    Promise.race([work, closed.then((problem) => Promise.reject(new Error(problem)))]);
  return { client, closed, whileOpen, accepted: whileOpen(new Promise((resolve) => client.once('connect', resolve))) };
}

function propertiesOf({ attributes }: EventMessage): IPublishPacket['properties'] {
  const { datacontenttype, ...others } = attributes;
  return { contentType: datacontenttype, ...(Object.keys(others).length > 0 && { userProperties: attributes }) };
}

function receivedFrom({ topic, payload, properties = {} }: IPublishPacket): Received {
  const attributes = new Map<string, string>();
  for (const [name, value] of Object.entries(properties.userProperties ?? {})) {
    attributes.set(name.toLowerCase(), String(value));
  }
  if (properties.contentType) attributes.set('datacontenttype', properties.contentType);
  return { topic, attributes, body: typeof payload === 'string' ? Buffer.from(payload) : payload };
}

/**
 * The client reads no further packet until it may acknowledge this one, unless it is handed an error, when it goes on
 * without. So the acknowledgements are written here: after the commit and the reply, and in the order of arrival.
 * Gives the way to finish: a call that comes after it is not acknowledged, and so stays in the session.
 */
function serveCalls(
  client: MqttClient,
  outbox: Outbox,
  respond: Responder,
  { log }: ConnectionOptions,
): () => Promise<unknown> {
  let lateReply = Promise.resolve();
  const sendReply = async ({ properties: asked = {} }: IPublishPacket, reply?: EventMessage): Promise<void> => {
    const { responseTopic, correlationData } = asked;
    if (!reply || !responseTopic) return;
    try {
      if (/[+#]/.test(responseTopic)) throw new Error('A Response Topic may have no wildcard');
      const properties = { ...propertiesOf(reply), ...(correlationData && { correlationData }) };
      await outbox.send('reply', responseTopic, reply.payload, { properties });
    } catch (error) {
      if (client.connected) log.warn({ responseTopic, problem: messageOf(error) }, 'A reply could not be sent');
    }
  };
  const serve = async (packet: IPublishPacket, earlier: Promise<unknown>): Promise<void> => {
    const reply = await respond(receivedFrom(packet));
    // A broker may hang up on a reply. A call that comes again is acknowledged first, so that this cannot go on.
    if (!packet.dup) await sendReply(packet, reply);
    await earlier;
    if (packet.qos === 1) outbox.acknowledge(packet.messageId ?? 0);
    if (packet.dup) lateReply = sendReply(packet, reply);
  };
  let last: Promise<unknown> = Promise.resolve();
  let finishing = false;
  client.handleMessage = (packet, next) => {
    // Ending the connection is the only way to have a call delivered again.
    if (!finishing) last = serve(packet, last).catch(() => client.stream.destroy());
    next(ACKNOWLEDGE_LATER);
  };
  return () => {
    finishing = true;
    return last.then(() => lateReply);
  };
}

/** Nothing marks the last retained message, so it asks until a round trip to the broker brings no more. */
async function listRetained(options: ConnectionOptions, parent: string): Promise<string[]> {
  const { client, accepted, whileOpen } = open(options, { properties: { receiveMaximum: 65_535 } });
  const topics = new Set<string>();
  client.on('message', (topic, _payload, { retain }) => retain && topics.add(topic));
  try {
    await accepted;
    await whileOpen(client.subscribeAsync(`${parent}/#`, { qos: 1 }));
    let known: number;
    do {
      known = topics.size;
      await whileOpen(client.unsubscribeAsync(parent));
    } while (topics.size > known);
    return [...topics];
  } finally {
    client.end();
  }
}

export async function connect(options: ConnectionOptions): Promise<Connection> {
  const { clientId, exclusive, topics, respond } = options;
  const properties = { sessionExpiryInterval: SESSION_SECONDS, receiveMaximum: CALLS_IN_FLIGHT };
  const named = exclusive ? { clientId } : {};
  const { client, accepted, closed, whileOpen } = open(
    options,
    respond ? { clientId, clean: false, properties } : named,
  );
  const outbox = new Outbox(client);
  const finish = respond && serveCalls(client, outbox, respond, options);
  try {
    await accepted;
    const filters = topics.commandFilters().map((filter) => `$share/${topics.name}/${filter}`);
    if (respond) await whileOpen(client.subscribeAsync(filters, { qos: 1 }));
  } catch (error) {
    client.end(true);
    throw error;
  }
  return {
    closed,
    async finishCalls() {
      await finish?.();
      // Only a round trip shows that the acknowledgements have arrived.
      await whileOpen(client.unsubscribeAsync(topics.prefix));
    },
    maxPayloadBytes: client.serverProperties?.maximumPacketSize ?? LARGEST_PACKET_BYTES,
    publish: (topic, message) => outbox.send('other', topic, message.payload, { properties: propertiesOf(message) }),
    put: (topic, message, ttlMs) =>
      outbox.send('other', topic, message.payload, {
        retain: true,
        properties: { ...propertiesOf(message), ...(ttlMs && { messageExpiryInterval: Math.ceil(ttlMs / 1_000) }) },
      }),
    remove: (topic) => outbox.send('other', topic, '', { retain: true }),
    list: (parent) => listRetained(options, parent),
  };
}
