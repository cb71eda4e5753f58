import { UA_TYPES } from '../generated/fields.ts';
import { BUILT_IN_TYPES, SCALARS, type BuiltInName, type JsonObject } from './built-ins.ts';
import { isNullable } from './codec.ts';
import type { UaField, UaTypeName } from './data-type.ts';
import { isUaTypeName } from './type-names.ts';

type Refer = (type: UaField['type']) => JsonObject;

const arrayOf = (items: JsonObject): JsonObject => ({ type: 'array', items });
const orNull = (schema: JsonObject): JsonObject => ({ anyOf: [{ type: 'null' }, schema] });

/** The JSON Schema of what `encode` writes for a type. It stands alone, with every type that it needs in `$defs`. */
export function jsonSchema(root: UaTypeName): JsonObject {
  const needed = new Set<UaField['type']>();
  const refer: Refer = (type) => {
    if (isPlain(type)) return SCALARS[type].schema;
    needed.add(type);
    return { $ref: `#/$defs/${type}` };
  };
  const schema = describe(root, refer);
  const $defs: JsonObject = {};
  // The loop also visits what is added to the set on the way.
  for (const type of needed) $defs[type] = describe(type, refer);
  return { $schema: 'https://json-schema.org/draft/2020-12/schema', title: root, ...schema, $defs };
}

function isPlain(type: UaField['type']): type is 'Boolean' | 'String' {
  return type === 'Boolean' || type === 'String';
}

function describe(type: UaField['type'], refer: Refer): JsonObject {
  if (type === 'Variant') return describeVariant(refer);
  if (type === 'ExtensionObject') {
    return { type: 'object', properties: { UaTypeId: refer('NodeId') }, required: ['UaTypeId'] };
  }
  if (!isUaTypeName(type)) return SCALARS[type].schema;
  const table = UA_TYPES[type];
  if (table.kind === 'enumeration') return { enum: Object.entries(table.values).map((entry) => entry.join('_')) };
  return {
    type: 'object',
    properties: Object.fromEntries(
      table.fields.map((field) => [field.name, field.array ? arrayOf(refer(field.type)) : refer(field.type)]),
    ),
    required: table.fields.filter((field) => !field.optional).map((field) => field.name),
  };
}

function describeVariant(refer: Refer): JsonObject {
  const valueOf = (type: BuiltInName): JsonObject => {
    if (type === 'Variant') return arrayOf(refer(type));
    return { anyOf: [refer(type), arrayOf(isNullable(type) ? orNull(refer(type)) : refer(type))] };
  };
  return orNull({
    type: 'object',
    properties: { UaType: { type: 'integer' }, Dimensions: arrayOf(refer('UInt32')) },
    required: ['UaType'],
    anyOf: BUILT_IN_TYPES.flatMap((type, UaType) =>
      type === 'Null' ? [] : [{ properties: { UaType: { const: UaType }, Value: valueOf(type) } }],
    ),
  });
}
