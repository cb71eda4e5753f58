/** An MES, as the tests of every transport see it. Payloads are V2 in OPC UA JSON. */
import { randomUUID } from 'node:crypto';
import { connect, headers, type Msg, type MsgHdrs } from '@nats-io/transport-node';
import { expect } from '@playwright/test';
import { connectAsync } from 'mqtt';
import type { TestBroker } from './brokers.ts';

export type Json = Record<string, unknown>;
export type OrderMethod = 'Store' | 'StoreAndStart' | 'Update';
export type IdMethod = 'Start' | 'Stop' | 'Abort' | 'Pause' | 'Resume' | 'RevokeStart' | 'Cancel' | 'Clear';

export interface JobAnswer {
  status: number;
  /** The `StateNumber`s of the response's state array, top level first. */
  state: number[];
  /** `JobResponseData`, by `ID`. */
  data: Json;
}

/** Bound to one scope. A number is a `ReturnStatus`. */
export interface JobClient {
  send(method: OrderMethod, order: Json): Promise<number>;
  command(method: IdMethod, id: string): Promise<number>;
  byId(id: string): Promise<JobAnswer>;
  /** The ids of the jobs in a top-level state. */
  byState(stateNumber: number): Promise<string[]>;
  close(): Promise<void>;
}

export interface WireEvent {
  attributes: Record<string, string>;
  data: Json;
}

/** A message in binary mode, which need not be a valid one. An attribute that is undefined is left out. */
export interface WireCall {
  attributes: Record<string, string | undefined>;
  body: string;
  /** The scope whose topic it is sent to, if not the client's. */
  topicScope?: string;
}

interface Wire {
  request(call: WireCall): Promise<WireEvent>;
  /** For what gets no reply. */
  tell(call: WireCall): Promise<void>;
  close(): Promise<void>;
}

export interface EventClient extends JobClient, Wire {
  configure(kind: string, data: Json, method?: string): Promise<void>;
}

export interface BrokerClient extends EventClient {
  /** What has come on the scope's `events` topic. */
  events: WireEvent[];
}

const DEMO_SCOPE = 'demo.line1';
export const commandType = (method: string): string => `org.opcfoundation.ISA95-JOBCONTROL_V2.${method}.v2`;
const queryType = (by: string): string => `org.opcfoundation.Machinery.Jobs.RequestJobResponseByJobOrder${by}.v1`;

export function wireCall(type: string, data: Json | string, attributes: WireCall['attributes'] = {}): WireCall {
  return {
    attributes: {
      specversion: '1.0',
      id: randomUUID(),
      source: 'urn:test:mes',
      subject: DEMO_SCOPE,
      type,
      ...attributes,
    },
    body: typeof data === 'string' ? data : JSON.stringify(data),
  };
}

interface WireResponse {
  JobOrderID: string;
  JobState: { StateNumber: number }[];
  JobResponseData?: { ID: string; Value?: { Value: unknown } }[];
}

function eventClient(wire: Wire, subject: string): EventClient {
  const ask = async (type: string, data: Json): Promise<Json> =>
    (await wire.request(wireCall(type, data, { subject }))).data;
  return {
    ...wire,
    send: async (method, JobOrder) => Number((await ask(commandType(method), { JobOrder })).ReturnStatus),
    command: async (method, JobOrderID) => Number((await ask(commandType(method), { JobOrderID })).ReturnStatus),
    async byId(JobOrderID) {
      const { ReturnStatus, JobResponse } = await ask(queryType('ID'), { JobOrderID });
      const { JobState = [], JobResponseData = [] } = (JobResponse ?? {}) as Partial<WireResponse>;
      return {
        status: Number(ReturnStatus),
        state: JobState.map(({ StateNumber }) => StateNumber),
        data: Object.fromEntries(JobResponseData.map(({ ID, Value }) => [ID, Value?.Value])),
      };
    },
    async byState(StateNumber) {
      const { JobResponses } = await ask(queryType('State'), { JobOrderState: [{ StateNumber }] });
      return (JobResponses as WireResponse[]).map(({ JobOrderID }) => JobOrderID);
    },
    configure: (kind, data, method) =>
      wire.tell(wireCall(`com.github.aschamberger.ISA95-JOBCONTROL_V2.config.${kind}.v1`, data, { subject, method })),
  };
}

function given({ attributes }: WireCall, prefix = ''): Record<string, string> {
  return Object.fromEntries(
    Object.entries(attributes).flatMap(([name, value]) => (value === undefined ? [] : [[`${prefix}${name}`, value]])),
  );
}

function eventFrom(headers: Iterable<[string, unknown]>, body: string): WireEvent {
  const named = [...headers].map(([name, value]) => [name.replace(/^ce-/, ''), String(value)]);
  return { attributes: Object.fromEntries(named), data: JSON.parse(body) };
}

export function postEvent(
  { url }: { url: string },
  token: string,
  call: WireCall,
  type = 'application/json',
): Promise<Response> {
  const headers = { ...given(call, 'ce-'), 'content-type': type, authorization: `Bearer ${token}` };
  return fetch(`${url}/api/v1/jobs/events`, { method: 'POST', headers, body: call.body });
}

export function httpClient(server: { url: string }, token: string, scope = DEMO_SCOPE): EventClient {
  const post = async (call: WireCall, status: number): Promise<Response> => {
    const response = await postEvent(server, token, call);
    if (response.status !== status) throw new Error(`${response.status}: ${await response.text()}`);
    return response;
  };
  const wire: Wire = {
    request: (call) => post(call, 200).then(async (response) => eventFrom(response.headers, await response.text())),
    tell: (call) => post(call, 202).then(() => {}),
    close: () => Promise.resolve(),
  };
  return eventClient(wire, scope);
}

async function mqttWire(url: string, scope: string, events: WireEvent[]): Promise<Wire> {
  const client = await connectAsync(url, { protocolVersion: 5, properties: { receiveMaximum: 65_535 } });
  const topic = (intent: string, of = scope): string => `phaseline/jobs/${of.replaceAll('.', '/')}/${intent}`;
  const responseTopic = `replies/${client.options.clientId}`;
  const waiting = new Map<string, (reply: WireEvent) => void>();
  client.on('message', (from, payload, { properties = {} }) => {
    const event = eventFrom(Object.entries(properties.userProperties ?? {}), String(payload));
    if (from === responseTopic) waiting.get(String(properties.correlationData))?.(event);
    else events.push(event);
  });
  await client.subscribeAsync([responseTopic, topic('events')], { qos: 1 });
  const tell = async (call: WireCall, replyTo: object = {}): Promise<void> => {
    const userProperties = given(call);
    const properties = { ...replyTo, ...(Object.keys(userProperties).length > 0 && { userProperties }) };
    await client.publishAsync(topic('commands', call.topicScope), call.body, { qos: 1, properties });
  };
  return {
    tell: (call) => tell(call),
    request: (call) =>
      new Promise((resolve, reject) => {
        const correlation = randomUUID();
        waiting.set(correlation, resolve);
        tell(call, { responseTopic, correlationData: Buffer.from(correlation) }).catch(reject);
      }),
    close: () => client.endAsync(true),
  };
}

async function natsWire(url: string, scope: string, events: WireEvent[]): Promise<Wire> {
  const nats = await connect({ servers: url, reconnectTimeWait: 50, maxReconnectAttempts: -1 });
  const subject = (call: WireCall): string => `phaseline.jobs.${call.topicScope ?? scope}.commands`;
  const headersOf = (call: WireCall): MsgHdrs => {
    const all = headers();
    for (const [name, value] of Object.entries(given(call, 'ce-'))) all.set(name, value);
    return all;
  };
  const read = (message: Msg): WireEvent => eventFrom(message.headers ?? [], message.string());
  nats.subscribe(`phaseline.jobs.${scope}.events`, { callback: (_error, message) => void events.push(read(message)) });
  await nats.flush();
  return {
    request: (call) => nats.request(subject(call), call.body, { headers: headersOf(call), timeout: 30_000 }).then(read),
    tell(call) {
      nats.publish(subject(call), call.body, { headers: headersOf(call) });
      return nats.flush();
    },
    close: () => nats.close(),
  };
}

export async function brokerClient({ kind, url }: TestBroker, scope = DEMO_SCOPE): Promise<BrokerClient> {
  const events: WireEvent[] = [];
  return { ...eventClient(await (kind === 'mqtt' ? mqttWire : natsWire)(url, scope, events), scope), events };
}

/** The server connects in the background, and sends its metadata once it listens for commands. */
export async function untilServed(broker: TestBroker): Promise<void> {
  await expect.poll(async () => [...(await broker.retained()).keys()]).toContain('phaseline/jobs/metadata');
}
