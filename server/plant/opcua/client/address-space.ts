/** Finding and reading nodes over one session. What it remembers holds for that session alone. */
import { promisify } from 'node:util';
import {
  AttributeIds,
  BrowseDirection,
  coerceNodeId,
  DataType,
  DataTypeIds,
  findBasicDataType,
  NodeClassMask,
  NodeId,
  ReadRequest,
  ResultMask,
  TimestampsToReturn,
  VariableIds,
  type ClientSession,
  type DataValue,
  type ReadResponse,
  type ReadValueIdOptions,
  type ReferenceDescription,
  type Request,
  type Response,
} from 'node-opcua';
import { LIMITS } from '../../../../engine/limits.ts';
import type { Point, Setback } from '../wire.ts';

const NODES_PER_READ = 500;
/** The main thread decides how long a read may take, so node-opcua must not give up first. */
const READ_HEADER = { timeoutHint: 24 * 3_600_000 };
const OPEN_TYPES = [DataTypeIds.BaseDataType, DataTypeIds.Number, DataTypeIds.Integer, DataTypeIds.UInteger];

type Transaction = (request: Request, done: (error: Error | null, response: Response) => void) => void;
type Transacting = Record<'performMessageTransaction' | '_performMessageTransaction', Transaction>;

/**
 * Told that its session has ended, node-opcua would make another and send the request again, with namespace indexes
 * that may no longer hold and with nobody asked. Its inner method sends once.
 */
export function forbidResending(session: ClientSession): void {
  const transacting = session as unknown as Transacting;
  transacting.performMessageTransaction = transacting['_performMessageTransaction'];
}

export class AddressSpace {
  readonly #session: ClientSession;
  readonly #found = new Map<string, NodeId>();
  readonly #builtIn = new Map<string, Promise<string>>();
  #namespaces: string[] = [];
  #nodesPerRead = 2;

  constructor(session: ClientSession) {
    this.#session = session;
  }

  /** The session's own `read` would fetch the server's whole type dictionary for one structure. */
  async transact<Answer extends Response>(request: Request): Promise<Answer> {
    const session = this.#session as unknown as Transacting;
    return (await promisify(session.performMessageTransaction.bind(session))(request)) as Answer;
  }

  async survey(): Promise<void> {
    const [namespaces, most] = await this.read(
      [VariableIds.Server_NamespaceArray, VariableIds.Server_ServerCapabilities_OperationLimits_MaxNodesPerRead].map(
        (id) => ({ nodeId: coerceNodeId(id), attributeId: AttributeIds.Value }),
      ),
    );
    this.#namespaces = (namespaces?.value.value as string[] | null) ?? [];
    this.#nodesPerRead = Math.min(Number(most?.value.value) || NODES_PER_READ, NODES_PER_READ);
  }

  async read(nodes: ReadValueIdOptions[]): Promise<DataValue[]> {
    const values: DataValue[] = [];
    while (values.length < nodes.length) {
      const nodesToRead = nodes.slice(values.length, values.length + this.#nodesPerRead);
      const { results } = await this.transact<ReadResponse>(
        new ReadRequest({
          requestHeader: READ_HEADER,
          nodesToRead,
          maxAge: 0,
          timestampsToReturn: TimestampsToReturn.Neither,
        }),
      );
      if (results?.length !== nodesToRead.length) throw new Error('it answered a read with too few or too many values');
      values.push(...results);
    }
    return values;
  }

  attributes(nodeId: NodeId, ...attributeIds: AttributeIds[]): Promise<DataValue[]> {
    return this.read(attributeIds.map((attributeId) => ({ nodeId, attributeId })));
  }

  /** Only what was found is remembered: a server that is still starting may have the rest a moment later. */
  async find({ nodeId, below = [] }: Point): Promise<NodeId | Setback> {
    const name = below.at(-1);
    if (name === undefined) return this.#parse(nodeId);
    const key = JSON.stringify([nodeId, below]);
    const known = this.#found.get(key);
    if (known) return known;
    const parent = await this.find({ nodeId, below: below.slice(0, -1) });
    if ('problem' in parent) return parent;
    const listed = await this.children(parent);
    if ('problem' in listed) return listed;
    const child = listed.references.find(({ browseName }) => browseName.name === name);
    if (!child) return { problem: `the server has no ${below.join('.')} below ${nodeId}`, missing: true };
    this.#found.set(key, child.nodeId);
    return child.nodeId;
  }

  #parse(text: string): NodeId | Setback {
    const [, uri, identifier = text] = /^nsu=(.*?);([isgb]=.*)$/s.exec(text) ?? [];
    const index = uri === undefined ? 0 : this.#namespaces.findIndex((each) => [each, escaped(each)].includes(uri));
    if (index < 0) return { problem: `the server has no namespace ${uri}` };
    try {
      // node-opcua's parser cuts a string identifier short at some characters.
      if (identifier.startsWith('s=')) return new NodeId(NodeId.NodeIdType.STRING, identifier.slice(2), index);
      return coerceNodeId(uri === undefined ? text : `ns=${index};${identifier}`);
    } catch {
      return { problem: `${text} is not a node id` };
    }
  }

  /** As a document takes it. */
  textOf({ identifierType, value, namespace }: NodeId): string {
    const identifier = new NodeId(identifierType, value, 0).toString().replace('ns=0;', '');
    return `nsu=${escaped(this.#namespaces[namespace] ?? '')};${identifier}`;
  }

  async children(nodeId: NodeId): Promise<{ references: ReferenceDescription[]; more: boolean } | Setback> {
    let page = await this.#session.browse({
      nodeId,
      browseDirection: BrowseDirection.Forward,
      referenceTypeId: 'HierarchicalReferences',
      includeSubtypes: true,
      nodeClassMask: NodeClassMask.Object | NodeClassMask.Variable | NodeClassMask.Method,
      resultMask: ResultMask.BrowseName | ResultMask.NodeClass,
    });
    if (page.statusCode.isBad())
      return { problem: `${this.textOf(nodeId)} cannot be browsed (${page.statusCode.name})` };
    let references = page.references ?? [];
    while (page.continuationPoint?.length) {
      page = await this.#session.browseNext(page.continuationPoint, references.length > LIMITS.probeNodes);
      if (!page?.references?.length) break;
      references = references.concat(page.references);
    }
    return { references, more: references.length > LIMITS.probeNodes };
  }

  /** The built-in type that a data type is sent as. */
  async builtIn(dataType: NodeId | null, valueRank: number): Promise<string> {
    if (!dataType || (dataType.namespace === 0 && OPEN_TYPES.includes(Number(dataType.value)))) return 'Variant';
    const key = dataType.toString();
    const finding =
      this.#builtIn.get(key) ??
      findBasicDataType(this.#session, dataType).then(
        (type) => DataType[type],
        () => 'Variant',
      );
    this.#builtIn.set(key, finding);
    return valueRank >= 0 ? `${await finding}[]` : finding;
  }
}

/** A semicolon would end the URI in a node id. */
function escaped(uri: string): string {
  return uri.replaceAll(';', '%3B');
}
