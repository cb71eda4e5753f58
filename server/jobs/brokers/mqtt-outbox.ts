import { createRequire } from 'node:module';
import { ErrorWithReasonCode, type IClientPublishOptions, type MqttClient } from 'mqtt';
import { PayloadTooLarge } from './broker.ts';

const PACKET_TOO_LARGE = 0x95;
const PUBACK = 0x40;
const MOST_IN_FLIGHT = 1_000;

// Mosquitto answers a message over its `message_size_limit` with this code, which the standard does not list for a
// PUBACK. The client's parser would hang up on it, and the same message would be sent again without end.
const packetCodes = createRequire(createRequire(import.meta.url).resolve('mqtt'))('mqtt-packet/constants') as {
  MQTT5_PUBACK_PUBREC_CODES: Record<number, string>;
};
packetCodes.MQTT5_PUBACK_PUBREC_CODES[PACKET_TOO_LARGE] = 'Packet too large';

interface Letter {
  topic: string;
  payload: string;
  options: IClientPublishOptions;
  resolve(): void;
  reject(error: Error): void;
}

/** The client checks the announced size itself, and says so only in words. */
function isTooLarge(error: Error): boolean {
  if (error instanceof ErrorWithReasonCode) return error.code === PACKET_TOO_LARGE;
  return error.message.includes('Maximum Packet Size');
}

/** Publishes at QoS 1 within the broker's Receive Maximum, which the client library leaves to its user. */
export class Outbox {
  readonly #client: MqttClient;
  readonly #waiting: Record<'reply' | 'other', Letter[]> = { reply: [], other: [] };
  readonly #inFlight = new Set<Letter>();
  #closed: Error | undefined;
  #corked = false;

  constructor(client: MqttClient) {
    this.#client = client;
    client.once('close', () => {
      this.#closed = new Error('The connection to the broker was lost');
      const { reply, other } = this.#waiting;
      for (const letter of [...this.#inFlight, ...reply.splice(0), ...other.splice(0)]) letter.reject(this.#closed);
    });
  }

  /** Replies go first, so that no call waits for the state topics. */
  send(lane: 'reply' | 'other', topic: string, payload: string, options: IClientPublishOptions): Promise<void> {
    if (this.#closed) return Promise.reject(this.#closed);
    return new Promise((resolve, reject) => {
      this.#waiting[lane].push({ topic, payload, options, resolve, reject });
      this.#sendNext();
    });
  }

  acknowledge(messageId: number): void {
    if (!this.#client.stream.writable) return;
    this.#cork();
    this.#client.stream.write(Buffer.of(PUBACK, 2, messageId >> 8, messageId & 0xff));
  }

  /** The packets of one turn leave together. A system call for each would cost more than making them. */
  #cork(): void {
    if (this.#corked) return;
    const { stream } = this.#client;
    this.#corked = true;
    stream.cork();
    setImmediate(() => {
      this.#corked = false;
      stream.uncork();
    });
  }

  #sendNext(): void {
    const room = Math.min(this.#client.serverProperties?.receiveMaximum ?? Infinity, MOST_IN_FLIGHT);
    if (this.#inFlight.size >= room) return;
    const letter = this.#waiting.reply.shift() ?? this.#waiting.other.shift();
    if (!letter) return;
    const { topic, payload, options } = letter;
    this.#inFlight.add(letter);
    this.#cork();
    this.#client.publish(topic, payload, { ...options, qos: 1 }, (error) => {
      this.#inFlight.delete(letter);
      if (!error) letter.resolve();
      else letter.reject(isTooLarge(error) ? new PayloadTooLarge(topic, Buffer.byteLength(payload)) : error);
      this.#sendNext();
    });
  }
}
