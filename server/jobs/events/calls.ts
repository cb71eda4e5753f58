/** Turns a call's payload into a neutral call of the processor, and its outcome into the response's payload. */
import {
  decode,
  decodeConfiguration,
  orderFromV2,
  responseToV2,
  statesMatching,
  textsFromV2,
  type JobCallType,
  type LocalizedText,
} from '../../../engine/jobs/index.ts';
import type { Verdict } from '../../../engine/verdict.ts';
import type { JobCall, JobOutcome, Jobs } from '../processor/contract.ts';
import { InvalidMessage, type IncomingEvent } from './incoming.ts';

export interface CallResult extends JobOutcome {
  /** Of the response, besides `ReturnStatus`. */
  fields?: object;
}

function valid<Value>(verdict: Verdict<Value>): Value {
  if (!verdict.ok) throw new InvalidMessage(verdict.message);
  return verdict.value;
}

function commentIn(texts: LocalizedText[] | undefined): string | undefined {
  return textsFromV2(texts).find(({ text }) => text)?.text;
}

/** As a refusal names it. */
export function operationOf(type: JobCallType): string {
  if (type.kind === 'configuration') return `config.${type.configures}`;
  return 'operation' in type ? type.operation : type.kind;
}

/** Nothing is awaited before the processor has the call, so calls keep the order of their arrival. */
export async function perform(jobs: Jobs, type: JobCallType, event: IncomingEvent, call: JobCall): Promise<CallResult> {
  const data = event.data();
  switch (type.kind) {
    case 'order': {
      const { JobOrder, Comment } = valid(decode(type.payload, data));
      const order = orderFromV2(JobOrder);
      return jobs.command({ ...call, version: 'v2', operation: type.operation, order, comment: commentIn(Comment) });
    }
    case 'id': {
      const { JobOrderID: jobOrderId, Comment } = valid(decode(type.payload, data));
      return jobs.command({
        ...call,
        version: 'v2',
        operation: type.operation,
        jobOrderId,
        comment: commentIn(Comment),
      });
    }
    case 'query-by-id': {
      const { JobOrderID } = valid(decode(type.payload, data));
      const { response, ...outcome } = await jobs.responseById(call.scope, JobOrderID);
      return { ...outcome, fields: { JobResponse: response && responseToV2(response) } };
    }
    case 'query-by-state': {
      const states = valid(statesMatching(valid(decode(type.payload, data)).JobOrderState));
      const { responses, ...outcome } = await jobs.responsesByState(call.scope, states);
      return { ...outcome, fields: { JobResponses: responses.map(responseToV2) } };
    }
    case 'configuration': {
      const remove = event.attributes.get('method')?.toUpperCase() === 'DELETE';
      return jobs.configure({ ...call, entry: valid(decodeConfiguration(type, data, remove)), remove });
    }
  }
}
