import type { Logger } from 'pino';
import type { Broker, EventMessage } from './broker.ts';
import type { TopicTree } from './topic-tree.ts';

/** A message as it came, which may be anything. */
export interface Received {
  /** Names are in lower case, without a binding's prefix. The content type is `datacontenttype`. */
  attributes: ReadonlyMap<string, string>;
  body: Uint8Array;
  /** On a broker. */
  topic?: string;
}

/** Gives the reply, if there is one, after the commit. It rejects only if the call should be delivered again. */
export type Responder = (received: Received) => Promise<EventMessage | undefined>;

export interface ConnectionOptions {
  url: URL;
  topics: TopicTree;
  clientId: string;
  /** On MQTT it connects under `clientId` even without `respond`, which ends any other connection of that name. */
  exclusive: boolean;
  retainedTtlMs: number;
  /** Without it, nothing is subscribed to. */
  respond: Responder | undefined;
  log: Logger;
  /** Ends the connection, or the attempt to make it. */
  signal: AbortSignal;
}

/** One network connection. What is under way when it ends is rejected, and never reaches the next. */
export interface Connection extends Pick<Broker, 'maxPayloadBytes' | 'put' | 'remove' | 'list'> {
  /** With the cause. */
  readonly closed: Promise<string>;
  publish(topic: string, message: EventMessage): Promise<void>;
  /** Begins no more calls, and resolves when the broker has the replies to all others. */
  finishCalls(): Promise<void>;
}

export const CONNECT_TIMEOUT_MS = 5_000;
export const KEEPALIVE_SECONDS = 10;
