/** One session's requests. It keeps no values and tries nothing twice: the main thread decides all that. */
import {
  AttributeIds,
  CallRequest,
  ClientMonitoredItemGroup,
  coerceNodeId,
  DataTypeIds,
  NodeClass,
  NodeId,
  TimestampsToReturn,
  type Argument as DeclaredArgument,
  type CallResponse,
  type ClientSession,
  type LocalizedText,
  type StatusCode,
} from 'node-opcua';
import { LIMITS, TIMING } from '../../../../engine/limits.ts';
import { messageOf } from '../../../failure.ts';
import { hasPassed, type SendBy } from '../send-by.ts';
import type { Argument, FoundNode, Point, Sample, SessionRequests, Setback, Signature, UaValue } from '../wire.ts';
import { AddressSpace } from './address-space.ts';
import { fromVariant, sampleOf, toVariant } from './variants.ts';

const CURRENT_WRITE = 2;
const DURATION = `ns=0;i=${DataTypeIds.Duration}`;
/** A server that says one of these has passed the request on, and does not know what became of it. */
const UNSETTLED = /^Bad(?:Timeout|RequestTimeout|CommunicationError|RequestInterrupted)$/;
const TOO_LATE: Setback = { problem: 'it was not sent, as this node stalled and may have lost the run' };
const KINDS = new Map<unknown, FoundNode['kind']>([
  [NodeClass.Variable, 'variable'],
  [NodeClass.Method, 'method'],
]);

export class Session implements SessionRequests {
  /** Writes and calls that were sent and never answered. */
  unanswered = 0;
  readonly #space: AddressSpace;
  readonly #session: ClientSession;
  readonly #changed: (indexes: number[]) => void;

  constructor(session: ClientSession, changed: (indexes: number[]) => void) {
    this.#session = session;
    this.#changed = changed;
    this.#space = new AddressSpace(session);
  }

  survey(): Promise<void> {
    return this.#space.survey();
  }

  async read(points: Point[]): Promise<Sample[]> {
    const found = await Promise.all(points.map((point) => this.#space.find(point)));
    const nodes = found.filter((each) => each instanceof NodeId);
    // So the server is always asked something, and a namespace that it has gained is there for the next read.
    if (nodes.length === 0 || nodes.length < found.length) await this.#space.survey();
    const values = await this.#space.read(nodes.map((nodeId) => ({ nodeId, attributeId: AttributeIds.Value })));
    const samples = values.map(sampleOf).values();
    return found.map((each) => ('problem' in each ? each : (samples.next().value as Sample)));
  }

  async watch(points: Point[]): Promise<void> {
    const found = await Promise.all(points.map((point) => this.#space.find(point)));
    const items = found.flatMap((nodeId, index) => (nodeId instanceof NodeId ? [{ nodeId, index }] : []));
    if (items.length === 0) return;
    const creating = this.#session.createSubscription2({
      requestedPublishingInterval: TIMING.scanMs,
      requestedMaxKeepAliveCount: 20,
      requestedLifetimeCount: 600,
      publishingEnabled: true,
    });
    // A server with no subscription to spare is still read in turns.
    const subscription = await creating.catch(() => undefined);
    if (!subscription) return;
    const group = ClientMonitoredItemGroup.create(
      subscription,
      items.map(({ nodeId }) => ({ nodeId, attributeId: AttributeIds.Value })),
      { samplingInterval: TIMING.scanMs, queueSize: 1, discardOldest: true },
      TimestampsToReturn.Neither,
    );
    const changed: number[] = [];
    group.on('changed', (_item, _value, position) => {
      const item = items[position];
      if (item && changed.push(item.index) === 1) setImmediate(() => this.#changed(changed.splice(0)));
    });
  }

  async typeOf(point: Point): Promise<{ type: string } | Setback> {
    const nodeId = await this.#space.find(point);
    if ('problem' in nodeId) return nodeId;
    const { variable, sample } = await this.#describe(nodeId);
    return variable ?? (sample && 'problem' in sample ? sample : { problem: 'the node is not a variable' });
  }

  async write(point: Point, value: UaValue, sendBy?: SendBy): Promise<Setback | undefined> {
    const nodeId = await this.#space.find(point);
    if ('problem' in nodeId) return nodeId;
    if (hasPassed(sendBy)) return TOO_LATE;
    const status = await this.#answered(
      this.#session.write({ nodeId, attributeId: AttributeIds.Value, value: { value: toVariant(value) } }),
    );
    if (status.name === 'GoodClamped') return { problem: 'the server took another value in its place (GoodClamped)' };
    return isDone(status) ? undefined : refusal(status);
  }

  async signatureOf(methodId: string): Promise<Signature | Setback> {
    const method = await this.#space.find({ nodeId: methodId });
    if ('problem' in method) return method;
    const listed = await this.#space.children(method);
    if ('problem' in listed) return listed;
    const named = (name: string): Promise<Argument[]> =>
      this.#argumentsIn(listed.references.find(({ browseName }) => browseName.name === name)?.nodeId);
    const [inputs, outputs] = await Promise.all([named('InputArguments'), named('OutputArguments')]);
    return { inputs, outputs };
  }

  async #argumentsIn(property: NodeId | undefined): Promise<Argument[]> {
    const [declared] = property ? await this.#space.attributes(property, AttributeIds.Value) : [];
    return Promise.all(
      ((declared?.value.value ?? []) as DeclaredArgument[]).map(async ({ name, dataType, valueRank }) => ({
        name: name ?? '',
        type: await this.#space.builtIn(dataType, valueRank),
        duration: String(dataType) === DURATION,
      })),
    );
  }

  async call(
    object: string,
    method: string,
    args: UaValue[],
    timeoutMs: number,
    sendBy?: SendBy,
  ): Promise<UaValue[] | Setback> {
    const objectId = await this.#space.find({ nodeId: object });
    if ('problem' in objectId) return objectId;
    const methodId = await this.#space.find({ nodeId: method });
    if ('problem' in methodId) return methodId;
    if (hasPassed(sendBy)) return TOO_LATE;
    const request = new CallRequest({
      requestHeader: { timeoutHint: timeoutMs },
      methodsToCall: [{ objectId, methodId, inputArguments: args.map(toVariant) }],
    });
    try {
      const [result] = (await this.#answered(this.#space.transact<CallResponse>(request))).results ?? [];
      if (!result) throw new Error('the answer was empty');
      return isDone(result.statusCode) ? (result.outputArguments ?? []).map(fromVariant) : refusal(result.statusCode);
    } catch (error) {
      return { problem: `the call got no proper answer: ${messageOf(error).trim()}`, unknown: true };
    }
  }

  async browse(text: string): Promise<{ children: FoundNode[]; more: boolean } | Setback> {
    const nodeId = text === '' ? coerceNodeId('i=85') : await this.#space.find({ nodeId: text });
    const listed = 'problem' in nodeId ? nodeId : await this.#space.children(nodeId);
    if ('problem' in listed) return listed;
    const distinct = new Map(listed.references.map((child) => [child.nodeId.toString(), child.nodeId]));
    return { children: await this.#describeAll([...distinct.values()].slice(0, LIMITS.probeNodes)), more: listed.more };
  }

  async describe(nodeIds: string[]): Promise<FoundNode[]> {
    const found = await Promise.all(nodeIds.map((nodeId) => this.#space.find({ nodeId })));
    const nodes = (await this.#describeAll(found.filter((each) => each instanceof NodeId))).values();
    return nodeIds.map((nodeId, index) => {
      const each = found[index];
      if (each && 'problem' in each) return { nodeId, name: nodeId, kind: 'variable', sample: each };
      return { ...(nodes.next().value as FoundNode), nodeId };
    });
  }

  async #describe(nodeId: NodeId): Promise<FoundNode> {
    return (await this.#describeAll([nodeId]))[0] as FoundNode;
  }

  async #describeAll(nodeIds: NodeId[]): Promise<FoundNode[]> {
    const { Value, NodeClass: Class, DisplayName, DataType, ValueRank, UserAccessLevel } = AttributeIds;
    const attributeIds = [Value, Class, DisplayName, DataType, ValueRank, UserAccessLevel];
    const values = await this.#space.read(
      nodeIds.flatMap((nodeId) => attributeIds.map((attributeId) => ({ nodeId, attributeId }))),
    );
    return Promise.all(
      nodeIds.map(async (id, index): Promise<FoundNode> => {
        const [value, ...others] = values.slice(index * attributeIds.length, (index + 1) * attributeIds.length);
        const [nodeClass, shown, dataType, valueRank, access] = others.map((each): unknown => each.value.value);
        const nodeId = this.#space.textOf(id);
        const name = (shown as LocalizedText | null)?.text ?? nodeId;
        const sample = value && sampleOf(value);
        if (!nodeClass) return { nodeId, name, kind: 'variable', sample };
        const kind = KINDS.get(nodeClass) ?? 'object';
        if (kind !== 'variable') return { nodeId, name, kind };
        const declared = await this.#space.builtIn(dataType as NodeId | null, Number(valueRank ?? -1));
        const held = sample && 'type' in sample && sample.type !== 'Null' ? sample.type : declared;
        const variable = {
          // Where a value is there, it shows better than the declaration what the server takes.
          type: declared === 'Variant' || declared === `${held}[]` || held === `${declared}[]` ? held : declared,
          duration: String(dataType) === DURATION,
          writable: (Number(access) & CURRENT_WRITE) !== 0,
        };
        return { nodeId, name, kind, variable, sample };
      }),
    );
  }

  async #answered<Answer>(request: Promise<Answer>): Promise<Answer> {
    this.unanswered++;
    const answer = await request;
    this.unanswered--;
    return answer;
  }
}

/** `GoodCompletesAsynchronously` only says that the request was passed on, and nothing tells how it ended. */
function isDone(status: StatusCode): boolean {
  return status.isGoodish() && status.name !== 'GoodCompletesAsynchronously';
}

function refusal(status: StatusCode): Setback {
  const unknown = UNSETTLED.test(status.name) || !status.isBad();
  return { problem: `the server answered ${status.name}`, unknown };
}
