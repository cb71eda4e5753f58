/** The built-in types of OPC UA in JSON (OPC 10000-6, 5.4.2): how each is read, and the schema of what is written. */
import type { Json, Variant } from '../records.ts';
import { DATE_TIME_PATTERN, NULL_TIME, readDateTime } from './date-time.ts';

/** The index is the `UaType` of a Variant. */
export const BUILT_IN_TYPES = [
  'Null',
  'Boolean',
  'SByte',
  'Byte',
  'Int16',
  'UInt16',
  'Int32',
  'UInt32',
  'Int64',
  'UInt64',
  'Float',
  'Double',
  'String',
  'DateTime',
  'Guid',
  'ByteString',
  'XmlElement',
  'NodeId',
  'ExpandedNodeId',
  'StatusCode',
  'QualifiedName',
  'LocalizedText',
  'ExtensionObject',
  'DataValue',
  'Variant',
  'DiagnosticInfo',
] as const;
export type BuiltInName = Exclude<(typeof BUILT_IN_TYPES)[number], 'Null'>;

export type LocalizedText = { Locale?: string; Text?: string };

/** Those that the generated types have fields of. */
export interface BuiltIns {
  Boolean: boolean;
  Int16: number;
  Int32: number;
  UInt32: number;
  Int64: string;
  UInt64: string;
  Double: number | 'NaN' | 'Infinity' | '-Infinity';
  String: string;
  DateTime: string;
  NodeId: string;
  QualifiedName: string;
  LocalizedText: LocalizedText;
  Variant: Variant | null;
}

export type JsonObject = { [key: string]: Json };

interface Scalar {
  /** Completes "must be …". */
  expected: string;
  /** The value as it is written, or undefined if the JSON is none of this type. */
  read: (json: Json) => Json | undefined;
  /** What a mandatory field is when it is missing. */
  absent: Json;
  schema: JsonObject;
}

export function isObject(json: Json | undefined): json is JsonObject {
  return typeof json === 'object' && json !== null && !Array.isArray(json);
}

function integer(minimum: number, maximum: number): Scalar {
  return {
    expected: `a whole number from ${minimum} to ${maximum}`,
    read: (json) =>
      typeof json === 'number' && Number.isInteger(json) && json >= minimum && json <= maximum ? json : undefined,
    absent: 0,
    schema: { type: 'integer', minimum, maximum },
  };
}

const DIGITS = /^-?\d{1,20}$/;

function longInteger(minimum: bigint, maximum: bigint): Scalar {
  return {
    expected: `a string that holds a whole number from ${minimum} to ${maximum}`,
    read(json) {
      const exact =
        typeof json === 'number' ? Number.isSafeInteger(json) : typeof json === 'string' && DIGITS.test(json);
      if (!exact || typeof json === 'object') return undefined;
      const value = BigInt(json);
      return value >= minimum && value <= maximum ? String(value) : undefined;
    },
    absent: '0',
    schema: { type: 'string', pattern: DIGITS.source },
  };
}

const SPECIAL_NUMBERS = ['NaN', 'Infinity', '-Infinity'];

function floating(round: (value: number) => number): Scalar {
  return {
    expected: 'a number within the range of its type, "NaN", "Infinity" or "-Infinity"',
    read(json) {
      if (typeof json === 'number') return Number.isFinite(round(json)) ? json : undefined;
      return SPECIAL_NUMBERS.find((special) => special === json);
    },
    absent: 0,
    schema: { anyOf: [{ type: 'number' }, { enum: SPECIAL_NUMBERS }] },
  };
}

function patterned(expected: string, pattern: RegExp, absent: string): Scalar {
  return {
    expected,
    read: (json) => (typeof json === 'string' && pattern.test(json) ? json : undefined),
    absent,
    schema: { type: 'string', pattern: pattern.source },
  };
}

const TEXT: Scalar = {
  expected: 'a string',
  read: (json) => (typeof json === 'string' ? json : undefined),
  absent: '',
  schema: { type: 'string' },
};

/** An object of optional members. The JSON of earlier releases of OPC UA has the `main` member alone in its place. */
function members(expected: string, main: string, types: Record<string, Scalar>): Scalar {
  const entries = Object.entries(types);
  return {
    expected,
    read(json) {
      const given = isObject(json) ? json : { [main]: json };
      const value: JsonObject = {};
      for (const [name, type] of entries) {
        const member = given[name] ?? null;
        if (member === null) continue;
        const read = type.read(member);
        if (read === undefined) return undefined;
        value[name] = read;
      }
      return value;
    },
    absent: {},
    schema: { type: 'object', properties: Object.fromEntries(entries.map(([name, type]) => [name, type.schema])) },
  };
}

/** Nothing here looks inside these, so they are passed on as they came. */
const OPAQUE: Scalar = {
  expected: 'an object',
  read: (json) => (isObject(json) ? json : undefined),
  absent: {},
  schema: { type: 'object' },
};

const UINT32 = integer(0, 2 ** 32 - 1);

export const SCALARS: Readonly<Record<Exclude<BuiltInName, 'Variant' | 'ExtensionObject'>, Scalar>> = {
  Boolean: {
    expected: 'true or false',
    read: (json) => (typeof json === 'boolean' ? json : undefined),
    absent: false,
    schema: { type: 'boolean' },
  },
  SByte: integer(-128, 127),
  Byte: integer(0, 255),
  Int16: integer(-32_768, 32_767),
  UInt16: integer(0, 65_535),
  Int32: integer(-(2 ** 31), 2 ** 31 - 1),
  UInt32: UINT32,
  Int64: longInteger(-(2n ** 63n), 2n ** 63n - 1n),
  UInt64: longInteger(0n, 2n ** 64n - 1n),
  Float: floating(Math.fround),
  Double: floating(Number),
  String: TEXT,
  DateTime: {
    expected: 'a date and time with its zone, such as "2030-01-31T06:00:00Z"',
    read: (json) => (typeof json === 'string' ? readDateTime(json) : undefined),
    absent: NULL_TIME,
    schema: { type: 'string', pattern: DATE_TIME_PATTERN.source },
  },
  Guid: patterned(
    'a GUID',
    /^[\dA-Fa-f]{8}(-[\dA-Fa-f]{4}){3}-[\dA-Fa-f]{12}$/,
    '00000000-0000-0000-0000-000000000000',
  ),
  ByteString: patterned('a string in Base64', /^[\dA-Za-z+/]*={0,2}$/, ''),
  XmlElement: TEXT,
  NodeId: patterned('a node id, such as "i=117"', /^(ns=\d+;|nsu=[^;]+;)?(i=\d+$|[sgb]=)/, 'i=0'),
  ExpandedNodeId: patterned(
    'a node id, such as "i=117"',
    /^(svr=\d+;|svu=[^;]+;)?(ns=\d+;|nsu=[^;]+;)?(i=\d+$|[sgb]=)/,
    'i=0',
  ),
  StatusCode: members('an object with the number "Code"', 'Code', { Code: UINT32, Symbol: TEXT }),
  QualifiedName: TEXT,
  LocalizedText: members('an object with the strings "Locale" and "Text"', 'Text', { Locale: TEXT, Text: TEXT }),
  DataValue: OPAQUE,
  DiagnosticInfo: OPAQUE,
};
