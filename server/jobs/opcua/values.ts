/** Between node-opcua's objects and OPC UA JSON, by the same field tables as the codec. */
import {
  coerceNodeId,
  DataType,
  ExpandedNodeId,
  getMinOPCUADate,
  getStatusCodeFromCode,
  lowerFirstLetter,
  NodeId,
  QualifiedName,
  Variant,
  VariantArrayType,
  type IAddressSpace,
  type LocalizedText,
  type StatusCode,
} from 'node-opcua';
import {
  BUILT_IN_TYPES,
  decode,
  isUaTypeName,
  NULL_TIME,
  typeWithId,
  UA_TYPES,
  type Ua,
  type UaTypeName,
  type Variant as JsonVariant,
} from '../../../engine/jobs/index.ts';
import { LIMITS } from '../../../engine/limits.ts';
import { Failure } from '../../failure.ts';

type Fields = Record<string, unknown>;
type Structure = Fields & { schema?: { dataTypeNodeId?: NodeId } };
type Words = [high: number, low: number];

/** One built-in type, both ways. A type that has none is the same on both sides. */
interface Mapping {
  read(value: never, depth: number): unknown;
  write(json: never): unknown;
}

function invalid(message: string): Failure {
  return new Failure('invalid-request', message);
}

function wideInteger(fit: (bits: number, value: bigint) => bigint): Mapping {
  return {
    read: ([high, low]: Words) => String(fit(64, (BigInt(high) << 32n) | BigInt(low >>> 0))),
    write: (text: string) => [BigInt(text) >> 32n, BigInt(text)].map((word) => Number(BigInt.asUintN(32, word))),
  };
}

const REAL: Mapping = { read: (value: number) => (Number.isFinite(value) ? value : String(value)), write: Number };

/** OPC UA takes any later time for this one. */
const LAST_TIME_MS = Date.parse('9999-12-31T23:59:59.999Z');

function unsupported(): never {
  throw invalid('A value is a DataValue or a DiagnosticInfo, which an order cannot hold');
}

export class Values {
  readonly #space: IAddressSpace;

  readonly #mappings: Partial<Record<string, Mapping>> = {
    Int64: wideInteger((bits, value) => BigInt.asIntN(bits, value)),
    UInt64: wideInteger((bits, value) => BigInt.asUintN(bits, value)),
    Float: REAL,
    Double: REAL,
    DataValue: { read: unsupported, write: unsupported },
    DiagnosticInfo: { read: unsupported, write: unsupported },
    DateTime: {
      read: (time: Date) =>
        time > getMinOPCUADate() ? new Date(Math.min(+time, LAST_TIME_MS)).toISOString() : NULL_TIME,
      write: (text: string) => new Date(Math.max(Date.parse(text), getMinOPCUADate().getTime())),
    },
    ByteString: { read: (bytes: Buffer) => bytes.toString('base64'), write: (text) => Buffer.from(text, 'base64') },
    NodeId: { read: (id: NodeId) => this.#idText(id), write: (text: string) => this.#nodeId(text) },
    ExpandedNodeId: {
      read: (id: NodeId) => this.#idText(id),
      write: (text: string) => ExpandedNodeId.fromNodeId(this.#nodeId(text)),
    },
    StatusCode: {
      read: ({ value }: StatusCode) => ({ Code: value }),
      write: ({ Code = 0 }: { Code?: number }) => getStatusCodeFromCode(Code),
    },
    QualifiedName: {
      read: ({ namespaceIndex, name }: QualifiedName) => this.#qualified(namespaceIndex, name ?? ''),
      write: (text: string) => {
        const [namespaceIndex, name] = this.#unqualified(text);
        return new QualifiedName({ namespaceIndex, name });
      },
    },
    LocalizedText: {
      read: ({ locale, text }: LocalizedText) => ({ Locale: locale ?? undefined, Text: text ?? undefined }),
      write: ({ Locale, Text }: { Locale?: string; Text?: string }) => ({ locale: Locale, text: Text }),
    },
    ExtensionObject: {
      read: (structure: Structure, depth) => {
        const UaTypeId = this.#typeId(structure);
        const type = typeWithId(UaTypeId);
        if (!type) throw invalid('A value is a structure of a type that Job Control does not have');
        return { UaTypeId, ...(this.#read(type, structure, depth) as Fields) };
      },
      write: (json: { UaTypeId?: string }) => {
        const type = typeWithId(json.UaTypeId ?? '');
        return type ? this.#write(type, json) : null;
      },
    },
    Variant: {
      read: (variant: Variant, depth) => this.#readVariant(variant, depth),
      write: (json: JsonVariant) => this.#encodable(json),
    },
  };

  constructor(space: IAddressSpace) {
    this.#space = space;
  }

  /** A method's argument. node-opcua lets any structure through as one, and none at all. Throws a Failure. */
  argument<Name extends UaTypeName>(type: Name, value: unknown): Ua<Name> {
    if (UA_TYPES[type].kind === 'structure' && typeWithId(this.#typeId(value as Structure | null)) !== type) {
      throw invalid(`The argument must be an ${UA_TYPES[type].name} of ${UA_TYPES[type].namespaceUri}`);
    }
    const decoded = decode(type, this.#read(type, value, 0));
    if (!decoded.ok) throw invalid(decoded.message);
    return decoded.value;
  }

  structure<Name extends UaTypeName>(type: Name, json: Ua<Name> | undefined): Variant {
    return new Variant({ dataType: DataType.ExtensionObject, value: this.#write(type, json ?? {}) });
  }

  structures<Name extends UaTypeName>(type: Name, list: Ua<Name>[]): Variant {
    const value = list.map((json) => this.#write(type, json));
    return new Variant({ dataType: DataType.ExtensionObject, arrayType: VariantArrayType.Array, value });
  }

  returnStatus(status: number): Variant {
    return this.#writeVariant({ UaType: DataType.UInt64, Value: String(status) });
  }

  #read(type: string, value: unknown, depth: number): unknown {
    if (value === null || value === undefined) return null;
    if (depth > LIMITS.documentDepth) throw invalid(`The argument is nested more than ${LIMITS.documentDepth} deep`);
    if (!isUaTypeName(type)) {
      const mapping = this.#mappings[type];
      return mapping ? mapping.read(value as never, depth) : value;
    }
    const table = UA_TYPES[type];
    if (table.kind === 'enumeration') return value;
    return Object.fromEntries(
      table.fields.map((field) => {
        const member = (value as Fields)[lowerFirstLetter(field.name)];
        const read = (item: unknown): unknown => this.#read(field.type, item, depth + 1);
        return [field.name, field.array && member ? Array.from(member as unknown[], read) : read(member)];
      }),
    );
  }

  #write(type: string, json: unknown): unknown {
    if (json === null || json === undefined) return null;
    if (!isUaTypeName(type)) {
      const mapping = this.#mappings[type];
      return mapping ? mapping.write(json as never) : json;
    }
    const table = UA_TYPES[type];
    if (table.kind === 'enumeration') return Number((json as string).split('_').at(-1));
    const members: Fields = {};
    for (const field of table.fields) {
      const member = (json as Fields)[field.name];
      if (member === undefined || member === null) continue;
      const write = (item: unknown): unknown => this.#write(field.type, item);
      members[lowerFirstLetter(field.name)] = field.array ? (member as unknown[]).map(write) : write(member);
    }
    return this.#space.constructExtensionObject(this.#nodeId(`nsu=${table.namespaceUri};i=${table.id}`), members);
  }

  #readVariant({ dataType, arrayType, value, dimensions }: Variant, depth: number): unknown {
    if (dataType === DataType.Null) return null;
    const read = (item: unknown): unknown => this.#read(DataType[dataType], item, depth + 1);
    if (arrayType === VariantArrayType.Scalar) return { UaType: dataType, Value: read(value) };
    const Value = Array.from((value ?? []) as unknown[], read);
    return { UaType: dataType, Value, Dimensions: arrayType === VariantArrayType.Matrix ? dimensions : undefined };
  }

  #writeVariant({ UaType, Value, Dimensions }: JsonVariant): Variant {
    const write = (item: unknown): unknown => this.#write(BUILT_IN_TYPES[UaType] ?? 'Null', item);
    if (!Array.isArray(Value)) {
      return new Variant({ dataType: UaType, arrayType: VariantArrayType.Scalar, value: write(Value) });
    }
    const arrayType = Dimensions ? VariantArrayType.Matrix : VariantArrayType.Array;
    return new Variant({ dataType: UaType, arrayType, dimensions: Dimensions, value: Value.map(write) });
  }

  /** Another transport may have brought a value that has no binary form. It shows as null, and spoils no list. */
  #encodable(json: JsonVariant): Variant {
    if (json.Value === undefined) return new Variant();
    try {
      const variant = this.#writeVariant(json);
      variant.binaryStoreSize();
      return variant;
    } catch {
      return new Variant();
    }
  }

  #typeId(structure: Structure | null): string {
    return this.#idText(structure?.schema?.dataTypeNodeId ?? NodeId.nullNodeId);
  }

  #idText({ identifierType, value, namespace }: NodeId): string {
    return this.#qualified(namespace, new NodeId(identifierType, value, 0).toString().replace('ns=0;', ''));
  }

  #nodeId(text: string): NodeId {
    const [namespace, identifier] = this.#unqualified(text);
    const id = coerceNodeId(identifier);
    return new NodeId(id.identifierType, id.value, namespace || id.namespace);
  }

  #qualified(index: number, text: string): string {
    if (index === 0) return text;
    const namespace = this.#space.getNamespaceArray()[index];
    if (!namespace) throw invalid(`This server has no namespace ${index}`);
    return `nsu=${namespace.namespaceUri};${text}`;
  }

  /** A value that came over another transport may name a namespace that this server lacks, and so has no index for. */
  #unqualified(text: string): [index: number, rest: string] {
    const [, uri, rest = text] = /^nsu=([^;]*);(.*)$/s.exec(text) ?? [];
    return [uri === undefined ? 0 : Math.max(0, this.#space.getNamespaceIndex(uri)), rest];
  }
}
