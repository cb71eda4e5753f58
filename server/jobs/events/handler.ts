/** One handler for the CloudEvents of HTTP, MQTT and NATS. */
import { JOB_CALLS, JOB_STATUS, type JobCallType } from '../../../engine/jobs/index.ts';
import { LIMITS } from '../../../engine/limits.ts';
import type { EventMessage } from '../brokers/broker.ts';
import type { Received } from '../brokers/connection.ts';
import type { TopicTree } from '../brokers/topic-tree.ts';
import type { Jobs } from '../processor/contract.ts';
import { operationOf, perform, type CallResult } from './calls.ts';
import { enveloped, eventMessage, withSchemaAt } from './event-message.ts';
import { InvalidMessage, readEvent, type IncomingEvent } from './incoming.ts';

export interface Channel {
  /** Where the sender finds the schemas. */
  serverUrl: string;
  /** Without one, the event's source stands for the sender. */
  actor?: string;
  /** On a broker. */
  topics?: TopicTree;
}

export interface Handled {
  /** Null on success. */
  reason: string | null;
  /** It is no CloudEvent, or no call. */
  malformed: boolean;
  /** There is one for every command and query that can be told for what it is. */
  reply: EventMessage | undefined;
}

const short = (text = ''): string => text.slice(0, LIMITS.nameCharacters);

/** A broker's access rules are about topics, and would mean nothing if a message could name another scope. */
function checkScope(scope: string, { topic }: Received, { topics }: Channel): void {
  if (!scope) throw new InvalidMessage('The event has no subject, which names the scope');
  if (topics && topics.topic(scope, 'commands') !== topic) {
    throw new InvalidMessage(`The subject ${short(scope)} disagrees with the topic ${short(topic)}`);
  }
}

function replyTo(event: IncomingEvent, type: JobCallType, result: CallResult, serverUrl: string): Handled['reply'] {
  if (type.kind === 'configuration') return undefined;
  const { attributes, structured } = event;
  const { status, reason, fields = type.kind === 'query-by-state' ? { JobResponses: [] } : {} } = result;
  const message = eventMessage({
    type: type.response.type,
    subject: attributes.get('subject'),
    schema: type.response.payload,
    payload: { ...fields, ReturnStatus: String(status) },
    attributes: {
      causationid: attributes.get('id'),
      correlationid: attributes.get('correlationid'),
      reason: reason ?? undefined,
    },
  });
  const reply = withSchemaAt(serverUrl, message);
  return structured ? enveloped(reply) : reply;
}

/** Resolves after the commit. A bad message is refused on the record, and never rejects. */
export async function handleEvent(jobs: Jobs, received: Received, channel: Channel): Promise<Handled> {
  const event = readEvent(received);
  const { type: typeName = '', subject: scope = '', source = '', id = '' } = Object.fromEntries(event.attributes);
  const type = JOB_CALLS.get(typeName);
  const actor = channel.actor ?? `broker:${short(source)}`;
  let result: CallResult;
  try {
    if (event.flaw) throw new InvalidMessage(event.flaw);
    if (!type) throw new InvalidMessage(`${short(typeName)} is not the type of a Job Control call`);
    checkScope(scope, received, channel);
    result = await perform(jobs, type, event, { scope, actor, delivery: { source, id } });
  } catch (error) {
    if (!(error instanceof InvalidMessage)) throw error;
    const refusal = { status: JOB_STATUS.InvalidRequest, reason: error.message };
    const operation = type ? operationOf(type) : 'message';
    await jobs.refuse({ ...refusal, scope: short(scope), operation, jobOrderId: null, actor });
    result = refusal;
  }
  return {
    reason: result.reason,
    malformed: !type || event.flaw !== undefined,
    reply: type && replyTo(event, type, result, channel.serverUrl),
  };
}
