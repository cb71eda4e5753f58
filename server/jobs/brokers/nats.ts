/** The CloudEvents binding for NATS, with the state topics in a key-value bucket. */
import { addAbortListener } from 'node:events';
import { Kvm, type KV } from '@nats-io/kv';
import {
  connect as dial,
  headers as newHeaders,
  nanos,
  type Msg,
  type MsgHdrs,
  type NatsConnection,
} from '@nats-io/transport-node';
import { messageOf } from '../../failure.ts';
import { PayloadTooLarge, type EventMessage } from './broker.ts';
import {
  CONNECT_TIMEOUT_MS,
  KEEPALIVE_SECONDS,
  type Connection,
  type ConnectionOptions,
  type Responder,
} from './connection.ts';
import { attributesIn, headersOf } from './headers.ts';
import { natsGreeting } from './nats-greeting.ts';

const REQUEST_TIMEOUT_MS = 10_000;
const MESSAGE_EXCEEDS_MAXIMUM = 10_054;

const subjectOf = (topic: string): string => topic.replaceAll('/', '.').replaceAll('+', '*');
/** NATS allows a slash within a level. Read as two levels, it would get round the access rules of another scope. */
const topicOf = (subject: string): string => subject.replaceAll('/', '%2F').replaceAll('.', '/');

function credentials({ username, password }: URL): { user?: string; pass?: string; token?: string } {
  const [user, pass] = [username, password].map(decodeURIComponent);
  if (pass) return { user, pass };
  return user ? { token: user } : {};
}

function natsHeaders(message: EventMessage): MsgHdrs {
  const headers = newHeaders();
  for (const [name, value] of Object.entries(headersOf(message))) headers.set(name, value);
  const { specversion, datacontenttype } = message.attributes;
  // Unlike HTTP, binary mode has the content type among the attributes.
  if (specversion && datacontenttype) headers.set('ce-datacontenttype', datacontenttype);
  return headers;
}

/** The client checks the size itself, and says so only in words. */
function sizeError(error: unknown, topic: string, payload: string): unknown {
  return messageOf(error).includes('max_payload') ? new PayloadTooLarge(topic, Buffer.byteLength(payload)) : error;
}

/** NATS has no acknowledgement but the reply: a caller that gets none sends the same event again. Gives the way to finish. */
function serveCalls(
  nats: NatsConnection,
  respond: Responder,
  { topics, log }: ConnectionOptions,
): () => Promise<unknown> {
  const answer = async (call: Msg): Promise<void> => {
    const attributes = attributesIn(call.headers ?? []);
    const reply = await respond({ topic: topicOf(call.subject), attributes, body: call.data });
    if (reply) call.respond(reply.payload, { headers: natsHeaders(reply) });
  };
  const complain = (error: unknown): void => log.warn({ problem: messageOf(error) }, 'A reply could not be sent');
  const begun = new Set<Promise<unknown>>();
  const begin = (call: Msg): void => {
    const answered: Promise<unknown> = answer(call)
      .catch(complain)
      .finally(() => begun.delete(answered));
    begun.add(answered);
  };
  const subscriptions = topics.commandFilters().map((filter) =>
    nats.subscribe(subjectOf(filter), {
      queue: topics.name,
      callback: (error, call) => {
        if (error) log.error({ filter, problem: error.message }, 'The broker refused a subscription');
        else begin(call);
      },
    }),
  );
  return () => Promise.all(subscriptions.map((each) => each.drain())).then(() => Promise.all(begun));
}

interface JetStreamAnswer {
  error?: { err_code: number; description: string };
}

/** Opened at its first use, so that calls are served by a broker that has no JetStream. */
class Bucket {
  readonly #nats: NatsConnection;
  readonly #name: string;
  readonly #ttlMs: number;
  #opened: Promise<KV> | undefined;

  constructor(nats: NatsConnection, { topics, retainedTtlMs }: ConnectionOptions) {
    this.#nats = nats;
    this.#name = topics.name;
    this.#ttlMs = retainedTtlMs;
  }

  /** The client's own `put` cannot carry headers. */
  async write(topic: string, payload: string, headers: MsgHdrs): Promise<void> {
    await this.#open();
    try {
      const { error } = await this.#request(`$KV.${this.#name}.${subjectOf(topic)}`, payload, headers);
      if (error?.err_code === MESSAGE_EXCEEDS_MAXIMUM) throw new PayloadTooLarge(topic, Buffer.byteLength(payload));
      if (error) throw new Error(error.description);
    } catch (error) {
      // Someone has deleted the bucket. A new connection makes it again, and has every topic written anew.
      if (messageOf(error).includes('no responders')) void this.#nats.close();
      throw sizeError(error, topic, payload);
    }
  }

  async list(parent: string): Promise<string[]> {
    const keys = await (await this.#open()).keys(`${subjectOf(parent)}.>`);
    const topics: string[] = [];
    for await (const key of keys) topics.push(topicOf(key));
    if (this.#nats.isClosed()) throw new Error('The connection to the broker was lost');
    return topics;
  }

  #open(): Promise<KV> {
    return (this.#opened ??= this.#create().catch((error: unknown) => {
      this.#opened = undefined;
      throw new Error(`The key-value bucket ${this.#name}, which needs JetStream, cannot be used: ${messageOf(error)}`);
    }));
  }

  async #create(): Promise<KV> {
    const bucket = await new Kvm(this.#nats).create(this.#name, { history: 1, ttl: this.#ttlMs });
    const { config } = (await bucket.status()).streamInfo;
    if (config.max_age === nanos(this.#ttlMs)) return bucket;
    const changed = JSON.stringify({ ...config, max_age: nanos(this.#ttlMs), duplicate_window: 0 });
    const { error } = await this.#request(`$JS.API.STREAM.UPDATE.${config.name}`, changed);
    if (error) throw new Error(error.description);
    return bucket;
  }

  async #request(subject: string, payload: string, headers?: MsgHdrs): Promise<JetStreamAnswer> {
    const answer = await this.#nats.request(subject, payload, { headers, timeout: REQUEST_TIMEOUT_MS });
    return answer.json<JetStreamAnswer>();
  }
}

export async function connect(options: ConnectionOptions): Promise<Connection> {
  const { url, clientId, respond, signal } = options;
  // The client never closes its socket to a server that stays silent, and that would keep the process alive.
  await natsGreeting(url, signal);
  const nats = await dial({
    servers: url.host,
    name: clientId,
    reconnect: false,
    timeout: CONNECT_TIMEOUT_MS,
    pingInterval: (KEEPALIVE_SECONDS * 1_000) / 2,
    noAsyncTraces: true,
    ...credentials(url),
  });
  const finish = respond && serveCalls(nats, respond, options);
  const stopping = addAbortListener(signal, () => void nats.close());
  const closed = nats.closed().then((error) => {
    stopping[Symbol.dispose]();
    return error?.message ?? 'The connection was closed';
  });

  /** One round trip confirms all that was published in a turn. Closing leaves a flush unsettled, hence `lost`. */
  let flushing: Promise<void> | undefined;
  const unconfirmed = new Set<(error: Error) => void>();
  void closed.then((problem) => unconfirmed.forEach((lost) => lost(new Error(problem))));
  const confirmed = (): Promise<void> =>
    (flushing ??= new Promise((resolve, lost) => {
      unconfirmed.add(lost);
      queueMicrotask(() => {
        flushing = undefined;
        void nats
          .flush()
          .then(resolve, lost)
          .finally(() => unconfirmed.delete(lost));
      });
    }));

  await confirmed();
  const bucket = new Bucket(nats, options);
  const removal = newHeaders();
  removal.set('KV-Operation', 'DEL');
  return {
    closed,
    async finishCalls() {
      await finish?.();
      await confirmed();
    },
    maxPayloadBytes: nats.info?.max_payload ?? Infinity,
    async publish(topic, message) {
      try {
        nats.publish(subjectOf(topic), message.payload, { headers: natsHeaders(message) });
      } catch (error) {
        throw sizeError(error, topic, message.payload);
      }
      await confirmed();
    },
    put: (topic, message) => bucket.write(topic, message.payload, natsHeaders(message)),
    remove: (topic) => bucket.write(topic, '', removal),
    list: (parent) => bucket.list(parent),
  };
}
