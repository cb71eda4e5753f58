import type { TopicTree } from './topic-tree.ts';

/** A CloudEvent whose data is JSON text. */
export interface EventMessage {
  attributes: Readonly<Record<string, string>>;
  payload: string;
}

/** Sending it again will not help, unlike every other failure of a broker. */
export class PayloadTooLarge extends Error {
  constructor(topic: string, bytes: number) {
    super(`${topic} has ${bytes} bytes, which is more than the broker takes`);
  }
}

/**
 * Last-value topics on a broker that may be down at any time. Topics are written with `/` on every broker.
 * A call resolves when the broker has confirmed it. It rejects at once while there is no connection, and when the
 * connection is lost; nothing is kept and sent later. Many may be under way, and they leave in the order of the calls.
 */
export interface Broker {
  /** Without credentials. */
  readonly address: string;
  readonly topics: TopicTree;
  readonly connected: boolean;
  /** Why it is not connected. */
  readonly problem: string | undefined;
  /** What the broker announced. It may also refuse less, which is a `PayloadTooLarge` just the same. */
  readonly maxPayloadBytes: number;
  /** After every connect, when the broker may have come back empty. Gives the way to stop listening. */
  onConnect(listener: () => void): () => void;
  /** On NATS the time to live is the bucket's, which is `jobPublisher.retainedTtl`. */
  put(topic: string, message: EventMessage, ttlMs?: number): Promise<void>;
  remove(topic: string): Promise<void>;
  /** The topics below this one that hold a value. */
  list(parent: string): Promise<string[]>;
}
