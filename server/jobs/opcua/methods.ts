/** The methods of V2 and V1. A call that the processor refuses is Good, and its bitmap says why. */
import {
  StatusCodes,
  type CallMethodResultOptions,
  type ISessionContext,
  type LocalizedText,
  type UAObject,
  type UAObjectType,
  type Variant,
} from 'node-opcua';
import {
  carriesOrder,
  ID_OPERATIONS,
  JOB_STATUS,
  operationFromV1,
  ORDER_OPERATIONS,
  orderFromV1,
  orderFromV2,
  responseToV1,
  responseToV2,
  statesMatching,
  statesMatchingV1,
  type JobResponse,
  type JobStatus,
} from '../../../engine/jobs/index.ts';
import { Failure } from '../../failure.ts';
import type { Permission } from '../../protocol/index.ts';
import type { JobCall } from '../index.ts';
import type { Desk } from './desk.ts';
import type { Remote } from './remote.ts';
import type { SecuredServer } from './secured-server.ts';
import type { Values } from './values.ts';

interface Answer {
  status: JobStatus;
  responses?: JobResponse[];
}

interface Method {
  permission: Permission;
  /** Throws a Failure for an argument that makes no sense. */
  run(call: JobCall, ...args: unknown[]): Promise<Answer>;
  /** The output that comes before `ReturnStatus`. */
  output?(responses: JobResponse[]): Variant;
}

function textOf(comment: unknown): string | undefined {
  return (comment as LocalizedText[] | null)?.find(({ text }) => text)?.text ?? undefined;
}

/** node-opcua has checked that it is a String, which may be null. */
function idOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

function methodsByName(desk: Remote<Desk>, values: Values): Map<string, Method> {
  const byId = async ({ scope }: JobCall, id: unknown): Promise<Answer> => {
    const { status, response } = await desk('responseById', scope, idOf(id));
    return { status, responses: response && [response] };
  };
  const methods = new Map<string, Method>();
  for (const operation of ORDER_OPERATIONS) {
    methods.set(operation, {
      permission: 'order',
      run: (call, given, comment) => {
        const order = orderFromV2(values.argument('ISA95JobOrderDataType', given));
        return desk('command', { ...call, version: 'v2', operation, order, comment: textOf(comment) });
      },
    });
  }
  for (const operation of ID_OPERATIONS) {
    methods.set(operation, {
      permission: 'order',
      run: (call, id, comment) =>
        desk('command', { ...call, version: 'v2', operation, jobOrderId: idOf(id), comment: textOf(comment) }),
    });
  }
  return methods
    .set('RequestJobResponseByJobOrderID', {
      permission: 'read',
      run: byId,
      output: ([response]) => values.structure('ISA95JobResponseDataType', response && responseToV2(response)),
    })
    .set('RequestJobResponseByJobOrderState', {
      permission: 'read',
      run: ({ scope }, given) => {
        const entries = ((given ?? []) as unknown[]).map((entry) => values.argument('ISA95StateDataType', entry));
        const states = statesMatching(entries);
        if (!states.ok) throw Failure.of(states);
        return desk('responsesByState', scope, states.value);
      },
      output: (responses) => values.structures('ISA95JobResponseDataType', responses.map(responseToV2)),
    })
    .set('ReceiveJobOrder', {
      permission: 'order',
      run: async (call, command, given) => {
        const order = orderFromV1(values.argument('V1.ISA95JobOrderDataType', given));
        const operation = operationFromV1(values.argument('V1.ISA95JobOrderCommandEnum', command));
        if (!operation) throw new Failure('method-not-allowed', 'The command is Undefined');
        const subject = carriesOrder(operation) ? { operation, order } : { operation, jobOrderId: order.id };
        return desk('command', { ...call, version: 'v1', ...subject });
      },
    })
    .set('RequestJobResponse', {
      permission: 'read',
      run: (call, id, state) => {
        if (idOf(id)) return byId(call, id);
        if (state === 0) throw new Failure('invalid-request', 'Give a JobOrderID or a JobOrderState');
        return desk(
          'responsesByState',
          call.scope,
          statesMatchingV1(values.argument('V1.ISA95JobOrderStateEnum', state)),
        );
      },
      output: (responses) => values.structures('V1.ISA95JobResponseDataType', responses.map(responseToV1)),
    });
}

export class Methods {
  readonly #server: SecuredServer;
  readonly #desk: Remote<Desk>;
  readonly #values: Values;
  readonly #byName: Map<string, Method>;
  readonly #scopes = new Map<UAObject | UAObjectType | undefined, string>();

  constructor(server: SecuredServer, desk: Remote<Desk>, values: Values) {
    this.#server = server;
    this.#desk = desk;
    this.#values = values;
    this.#byName = methodsByName(desk, values);
  }

  /** A type has no scope. The object that a call names gives it, whichever node the method's id came from. */
  bind(owner: UAObject | UAObjectType, scope?: string): void {
    if (scope !== undefined) this.#scopes.set(owner, scope);
    for (const [name, method] of this.#byName) {
      owner
        .getMethodByName(name)
        ?.bindMethod((inputs: Variant[], context: ISessionContext) => this.#call(name, method, inputs, context));
    }
  }

  async #call(
    name: string,
    method: Method,
    inputs: Variant[],
    context: ISessionContext,
  ): Promise<CallMethodResultOptions> {
    // The context is the session's, so its object is that of this call only until the first await.
    const scope = this.#scopes.get(context.object);
    if (scope === undefined || !context.object?.getMethodByName(name))
      return { statusCode: StatusCodes.BadMethodInvalid };
    const actor = await this.#desk('actor', this.#server.passOf(context), method.permission);
    if (!actor) return { statusCode: StatusCodes.BadUserAccessDenied };

    let answer: Answer;
    try {
      answer = await method.run({ scope, actor }, ...inputs.map(({ value }): unknown => value));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      answer = { status: error.code === 'method-not-allowed' ? JOB_STATUS.InvalidCommand : JOB_STATUS.InvalidRequest };
      await this.#desk('refuse', { ...answer, scope, actor, operation: name, jobOrderId: null, reason: error.message });
    }
    const before = method.output ? [method.output(answer.responses ?? [])] : [];
    return { statusCode: StatusCodes.Good, outputArguments: [...before, this.#values.returnStatus(answer.status)] };
  }
}
