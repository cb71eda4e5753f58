import { randomUUID } from 'node:crypto';
import { LIMITS } from '../../../engine/limits.ts';
import type { EventMessage } from '../brokers/broker.ts';

export const SCHEMAS_PATH = '/schemas';
/** CloudEvents allows none of these in an attribute, and an MQTT broker hangs up on them. */
export const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]/gu;

/** A payload that is encoded already. */
export class JsonText {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export interface OutgoingEvent {
  type: string;
  subject?: string;
  /** The name of the payload's type. */
  schema: string;
  /** In OPC UA JSON: a value, or `JsonText`. */
  payload: unknown;
  /** More attributes, or the `id` and `time` of an event that may be sent twice. */
  attributes?: Record<string, string | undefined>;
}

/** Its `dataschema` is a path, until `withSchemaAt` says where the server is. */
export function eventMessage({ type, subject, schema, payload, attributes }: OutgoingEvent): EventMessage {
  const all = Object.entries({
    specversion: '1.0',
    id: randomUUID(),
    source: 'urn:phaseline:server',
    type,
    subject,
    time: new Date().toISOString(),
    datacontenttype: 'application/json',
    dataschema: `${SCHEMAS_PATH}/${schema}`,
    ...attributes,
  });
  const printable = (text: string): string => text.slice(0, LIMITS.attributeCharacters).replace(UNPRINTABLE, '\uFFFD');
  return {
    attributes: Object.fromEntries(all.flatMap(([name, value]) => (value ? [[name, printable(value)]] : []))),
    payload: payload instanceof JsonText ? payload.text : JSON.stringify(payload),
  };
}

export function withSchemaAt(serverUrl: string, { attributes, payload }: EventMessage): EventMessage {
  return { attributes: { ...attributes, dataschema: `${serverUrl}${attributes.dataschema}` }, payload };
}

/** The same event in structured mode. */
export function enveloped({ attributes, payload }: EventMessage): EventMessage {
  return {
    attributes: { datacontenttype: 'application/cloudevents+json; charset=utf-8' },
    payload: `${JSON.stringify(attributes).slice(0, -1)},"data":${payload}}`,
  };
}
