/** OPC UA JSON in its verbose form (OPC 10000-6, 5.4), driven by the generated field tables. */
import { LIMITS } from '../../limits.ts';
import { refuse, type Verdict } from '../../verdict.ts';
import { UA_TYPES } from '../generated/fields.ts';
import type { Json } from '../records.ts';
import { BUILT_IN_TYPES, isObject, SCALARS, type BuiltInName, type JsonObject } from './built-ins.ts';
import type { Ua, UaField, UaTypeName } from './data-type.ts';
import { isUaTypeName, typeWithId } from './type-names.ts';

/** Unwinds the reading, and gathers the path on its way up, so that a good payload pays nothing for paths. */
class Mismatch extends Error {
  path = '';
}

/** Reads parsed JSON. Unknown fields are dropped, and a mandatory one that is missing or null takes its default. */
export function decode<Name extends UaTypeName>(type: Name, json: unknown): Verdict<Ua<Name>> {
  if (isDeeperThan(LIMITS.documentDepth, json)) {
    return refuse('invalid-value', `The payload is nested more than ${LIMITS.documentDepth} levels deep.`);
  }
  try {
    return { ok: true, value: readValue(type, json as Json) as Ua<Name> };
  } catch (error) {
    if (!(error instanceof Mismatch)) throw error;
    return refuse('invalid-value', `${error.path.slice(1) || 'The payload'} must be ${error.message}.`);
  }
}

/** A value is held in its JSON form already, so the type serves the compiler alone. */
export function encode<Name extends UaTypeName>(_type: Name, value: Ua<Name>): string {
  return JSON.stringify(value);
}

function isDeeperThan(levels: number, json: unknown): boolean {
  if (typeof json !== 'object' || json === null) return false;
  return levels === 0 || Object.values(json).some((inner) => isDeeperThan(levels - 1, inner));
}

function within<T>(step: string | number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof Mismatch) error.path = (typeof step === 'number' ? `[${step}]` : `.${step}`) + error.path;
    throw error;
  }
}

function readValue(type: UaField['type'], json: Json): Json {
  if (type === 'Variant') return readVariant(json);
  if (type === 'ExtensionObject') return readExtensionObject(json);
  if (isUaTypeName(type)) {
    const table = UA_TYPES[type];
    return table.kind === 'structure' ? readStructure(table.fields, json) : readEnumeration(table.values, json);
  }
  const value = json === null ? undefined : SCALARS[type].read(json);
  if (value === undefined) throw new Mismatch(SCALARS[type].expected);
  return value;
}

function readArray(json: Json, readItem: (item: Json) => Json): Json[] {
  if (!Array.isArray(json)) throw new Mismatch('an array');
  return json.map((item, index) => within(index, () => readItem(item)));
}

function readStructure(fields: UaField[], json: Json): JsonObject {
  if (!isObject(json)) throw new Mismatch('an object');
  const value: JsonObject = {};
  for (const field of fields) {
    const { name, type } = field;
    const given = json[name] ?? null;
    if (given !== null) {
      value[name] = within(name, () =>
        field.array ? readArray(given, (item) => readValue(type, item)) : readValue(type, given),
      );
    } else if (!field.optional) value[name] = field.array ? [] : defaultOf(type);
  }
  return value;
}

function defaultOf(type: UaField['type']): Json {
  if (type === 'Variant' || type === 'ExtensionObject') return null;
  if (isUaTypeName(type)) return readValue(type, UA_TYPES[type].kind === 'structure' ? {} : 0);
  return readValue(type, SCALARS[type].absent);
}

/** The number decides, as in `"Running_4"`, `"4"` or `4`. */
function readEnumeration(values: Record<string, number>, json: Json): string {
  const number = typeof json === 'string' ? Number(/(?:^|_)(\d{1,10})$/.exec(json)?.[1]) : json;
  const entries = Object.entries(values);
  const found = entries.find(([, value]) => value === number);
  if (!found) throw new Mismatch(`one of ${entries.map((entry) => entry.join('_')).join(', ')}`);
  return found.join('_');
}

/** A missing `Value` stays missing: a setpoint that was misspelt must not become 0. */
function readVariant(json: Json): Json {
  if (json === null || (isObject(json) && Object.keys(json).length === 0)) return null;
  const { UaType = null, Value = null, Dimensions = null }: JsonObject = isObject(json) ? json : {};
  const type = typeof UaType === 'number' ? BUILT_IN_TYPES[UaType] : undefined;
  if (type === undefined || (type === 'Null' && Value !== null)) {
    throw new Mismatch('a Variant whose UaType is from 1 to 25, such as { "UaType": 11, "Value": 72.5 }');
  }
  if (type === 'Null') return null;
  if (Value === null) return { UaType };
  const value = within('Value', () => readVariantValue(type, Value));
  if (Dimensions === null) return { UaType, Value: value };
  return { UaType, Value: value, Dimensions: within('Dimensions', () => readDimensions(Dimensions, value)) };
}

/** Booleans and numbers come first among the built-in types, and they alone cannot be null in an array. */
export function isNullable(type: BuiltInName): boolean {
  return BUILT_IN_TYPES.indexOf(type) >= BUILT_IN_TYPES.indexOf('String');
}

function readVariantValue(type: BuiltInName, json: Json): Json {
  if (type !== 'Variant' && !Array.isArray(json)) return readValue(type, json);
  return readArray(json, (item) => (item === null && isNullable(type) ? null : readValue(type, item)));
}

function readDimensions(json: Json, value: Json): Json {
  const lengths = readArray(json, (item) => readValue('UInt32', item));
  const count = lengths.reduce<number>((product, length) => product * Number(length), 1);
  if (Array.isArray(value) && value.length === count) return lengths;
  throw new Mismatch('lengths whose product is the number of elements in Value');
}

/** The body of a type that is unknown here, or one in another encoding, is passed on as it came. */
function readExtensionObject(json: Json): Json {
  if (!isObject(json)) throw new Mismatch('an object');
  const { UaTypeId = null } = json;
  const typeId = within('UaTypeId', () => readValue('NodeId', UaTypeId));
  const type = typeof typeId === 'string' && !('UaBody' in json) ? typeWithId(typeId) : undefined;
  const table = type && UA_TYPES[type];
  return table?.kind === 'structure' ? { UaTypeId, ...readStructure(table.fields, json) } : json;
}
