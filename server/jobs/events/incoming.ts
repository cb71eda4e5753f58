/** Reads a message of any transport as a CloudEvent, in binary or structured mode. */
import { LIMITS } from '../../../engine/limits.ts';
import { hasTooManyValues, TOO_MANY_VALUES } from '../../json-values.ts';
import type { Received } from '../brokers/connection.ts';
import { UNPRINTABLE } from './event-message.ts';

/** What is wrong with a message, in words for its sender. */
export class InvalidMessage extends Error {}

export interface IncomingEvent {
  structured: boolean;
  attributes: ReadonlyMap<string, string>;
  /** Why it is no CloudEvent. Its attributes are then whatever could be made out. */
  flaw: string | undefined;
  /** Throws `InvalidMessage`. */
  data(): unknown;
}

const UTF8 = new TextDecoder('utf-8', { fatal: true });

function parseJson(bytes: Uint8Array, what: string): unknown {
  if (bytes.length > LIMITS.documentBytes) {
    throw new InvalidMessage(`${what} is over the limit of ${LIMITS.documentBytes / 2 ** 20} MB`);
  }
  try {
    const text = UTF8.decode(bytes);
    if (!hasTooManyValues(text)) return JSON.parse(text);
  } catch (error) {
    throw new InvalidMessage(`${what} is not ${error instanceof SyntaxError ? 'valid JSON' : 'UTF-8 text'}`);
  }
  throw new InvalidMessage(`${what} ${TOO_MANY_VALUES}`);
}

function flawIn(attributes: ReadonlyMap<string, string>): string | undefined {
  for (const name of ['specversion', 'type', 'source', 'id']) {
    const value = attributes.get(name);
    if (!value) return `The event has no ${name}`;
    if (value.length > LIMITS.attributeCharacters) {
      return `The event's ${name} is over the limit of ${LIMITS.attributeCharacters} characters`;
    }
    if (value.search(UNPRINTABLE) >= 0) return `The event's ${name} has a control character`;
  }
  return attributes.get('specversion') === '1.0' ? undefined : "The event's specversion must be 1.0";
}

function fromEnvelope(body: Uint8Array): IncomingEvent {
  const envelope = parseJson(body, 'The event');
  if (typeof envelope !== 'object' || !envelope || Array.isArray(envelope)) {
    throw new InvalidMessage('An event in structured mode must be one JSON object');
  }
  const { data, data_base64: base64, ...members }: Record<string, unknown> = { ...envelope };
  const attributes = new Map(
    Object.entries(members).flatMap(([name, value]) => (typeof value === 'string' ? [[name, value]] : [])),
  );
  return {
    structured: true,
    attributes,
    flaw: flawIn(attributes),
    data: () => (typeof base64 === 'string' ? parseJson(Buffer.from(base64, 'base64'), 'The data') : (data ?? {})),
  };
}

/** A message without attributes is in structured mode too: MQTT 3.1.1 and early NATS have no way to say so. */
export function readEvent({ attributes, body }: Received): IncomingEvent {
  const declared = /^application\/cloudevents/i.test(attributes.get('datacontenttype') ?? '');
  if (!declared && (attributes.has('specversion') || attributes.has('type'))) {
    const data = (): unknown => (body.length === 0 ? {} : parseJson(body, 'The data'));
    return { structured: false, attributes, flaw: flawIn(attributes), data };
  }
  try {
    return fromEnvelope(body);
  } catch (error) {
    if (!(error instanceof InvalidMessage)) throw error;
    return { structured: true, attributes, flaw: error.message, data: () => ({}) };
  }
}
