import fc from 'fast-check';
import type { Verdict } from '../../verdict.ts';
import {
  BUILT_IN_TYPES,
  isUaTypeName,
  NULL_TIME,
  typeIdOf,
  UA_TYPES,
  type Ua,
  type UaField,
  type UaTypeName,
} from '../index.ts';

const whole = (min: number, max: number) => fc.integer({ min, max });
const special = fc.constantFrom('NaN', 'Infinity', '-Infinity');
const time = fc.date({ min: new Date('1700-01-01Z'), max: new Date('9999-01-01Z'), noInvalidDate: true });
const nodeId = fc.constantFrom('i=117', 'nsu=urn:mes;s=Line;1');

const SCALARS: Record<string, fc.Arbitrary<unknown>> = {
  Boolean: fc.boolean(),
  SByte: whole(-128, 127),
  Byte: whole(0, 255),
  Int16: whole(-32_768, 32_767),
  UInt16: whole(0, 65_535),
  Int32: fc.integer(),
  UInt32: whole(0, 2 ** 32 - 1),
  Int64: fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n).map(String),
  UInt64: fc.bigInt(0n, 2n ** 64n - 1n).map(String),
  // Adding 0 turns -0, which JSON cannot write, into 0.
  Float: fc.oneof(
    fc.float({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
    special,
  ),
  Double: fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
    special,
  ),
  String: fc.string({ unit: 'binary', maxLength: 5 }),
  DateTime: fc.oneof(
    time.map((date) => date.toISOString().replace('Z', '4567Z')),
    fc.constant(NULL_TIME),
  ),
  Guid: fc.uuid(),
  ByteString: fc.base64String(),
  XmlElement: fc.constant('<a/>'),
  NodeId: nodeId,
  ExpandedNodeId: nodeId,
  StatusCode: fc.constantFrom({}, { Code: 0x80_00_00_00, Symbol: 'Bad' }),
  QualifiedName: fc.constant('nsu=urn:mes;Name'),
  LocalizedText: fc.record(
    { Locale: fc.constantFrom('en', 'de'), Text: fc.string() },
    { requiredKeys: [], noNullPrototype: true },
  ),
  ExtensionObject: fc.constantFrom(
    { UaTypeId: typeIdOf('Range'), Low: 0, High: 5 },
    { UaTypeId: 'nsu=urn:mes;i=1', Own: [1] },
  ),
  DataValue: fc.constant({ UaType: 1, Value: true }),
  DiagnosticInfo: fc.constant({ AdditionalInfo: 'x' }),
};

const variant = fc.oneof(
  fc.constantFrom(null, { UaType: 24, Value: [null, { UaType: 12, Value: [null, 'a'] }] }),
  ...BUILT_IN_TYPES.flatMap((name, UaType) => {
    const scalar = SCALARS[name];
    if (!scalar) return [];
    return fc.oneof(
      fc.oneof(scalar, fc.array(scalar, { maxLength: 2 })).map((Value) => ({ UaType, Value })),
      fc.tuple(scalar, scalar).map((Value) => ({ UaType, Value, Dimensions: [2, 1] })),
    );
  }),
);

function valuesOf(type: UaField['type'], depth: number): fc.Arbitrary<unknown> {
  if (!isUaTypeName(type)) return SCALARS[type] ?? variant;
  const table = UA_TYPES[type];
  if (table.kind === 'enumeration')
    return fc.constantFrom(...Object.entries(table.values).map((entry) => entry.join('_')));
  const fieldOf = (field: UaField) => {
    if (!field.array) return valuesOf(field.type, depth);
    return depth === 0 ? fc.constant([]) : fc.array(valuesOf(field.type, depth - 1), { maxLength: 2 });
  };
  return fc.record(Object.fromEntries(table.fields.map((field) => [field.name, fieldOf(field)])), {
    requiredKeys: table.fields.filter((field) => !field.optional).map((field) => field.name),
    noNullPrototype: true,
  });
}

/** Any value of a type. It follows the field tables, so a field that a conversion forgets is found. */
export function arbitrary<Name extends UaTypeName>(type: Name): fc.Arbitrary<Ua<Name>> {
  return valuesOf(type, 3) as fc.Arbitrary<Ua<Name>>;
}

/** The value, or the message of the refusal. */
export function outcome<T>(verdict: Verdict<T>): T | string {
  return verdict.ok ? verdict.value : verdict.message;
}
