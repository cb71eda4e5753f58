import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { propertyRuns } from '../../testing/property-runs.ts';
import { decode, encode, jsonSchema, NULL_TIME, UA_TYPE_NAMES, UA_TYPES } from '../index.ts';
import { arbitrary, outcome } from '../testing/arbitrary-values.ts';

const ajv = new Ajv2020({ inlineRefs: false });

/** The payload with one of its values, chosen by `position`, replaced. */
function damaged(payload: unknown, position: number, replacement: unknown): unknown {
  let seen = 0;
  return JSON.parse(JSON.stringify(payload), (_key, value) => (seen++ === position ? replacement : value));
}

describe.each(UA_TYPE_NAMES)('%s', (type) => {
  it('is written as its schema says and read back whole, and damage gives a value or a refusal', () => {
    const fits = ajv.compile(jsonSchema(type));
    const property = fc.property(
      arbitrary(type),
      fc.nat(30),
      fc.jsonValue({ maxDepth: 2 }),
      (value, position, noise) => {
        const json: unknown = JSON.parse(encode(type, value));
        expect(fits(json)).toBe(true);
        expect(outcome(decode(type, json))).toStrictEqual(value);
        for (const input of [noise, damaged(json, position, noise)]) {
          const read = decode(type, input);
          expect(read.ok ? fits(JSON.parse(encode(type, read.value))) : read.message.includes(' must be ')).toBe(true);
        }
      },
    );
    fc.assert(property, propertyRuns(50));
    expect(fits(UA_TYPES[type].kind === 'structure' ? [] : 4)).toBe(false);
  });
});

const order = (fields: object) => outcome(decode('ISA95JobOrderDataType', { JobOrderID: 'a', ...fields }));
function variant(Value: unknown): unknown {
  const read = decode('ISA95ParameterDataType', { Value });
  return read.ok ? read.value.Value : read.message;
}

it('ignores unknown fields, takes null for absent, and gives mandatory fields their defaults', () => {
  expect(order({ EncodingMask: 3, Priority: null, JobOrderParameters: [{}] })).toStrictEqual({
    JobOrderID: 'a',
    JobOrderParameters: [{ ID: '', Value: null }],
  });
  expect(outcome(decode('JobOrderCall', {}))).toStrictEqual({ JobOrder: { JobOrderID: '' } });
});

it('reads a subtype inside an order as its base type', () => {
  expect(order({ WorkMasterID: [{ ID: 'w', Data: '[]' }] })).toStrictEqual({
    JobOrderID: 'a',
    WorkMasterID: [{ ID: 'w' }],
  });
});

it.each([
  [{ JobOrderID: 7 }, 'JobOrderID must be a string.'],
  [{ Priority: 40_000 }, 'Priority must be a whole number from -32768 to 32767.'],
  [{ WorkMasterID: { ID: 'w' } }, 'WorkMasterID must be an array.'],
  [{ WorkMasterID: [{ Parameters: [{}, null] }] }, 'WorkMasterID[0].Parameters[1] must be an object.'],
  [{ StartTime: '2030-02-30T00:00:00Z' }, 'StartTime must be a date and time'],
  [{ StartTime: '2030-02-01T00:00:00' }, 'with its zone'],
])('names the field of %j', (fields, message) => {
  expect(order(fields)).toContain(message);
});

it.each([
  ['2030-01-01T01:00:00.1234567+02:00', '2029-12-31T23:00:00.1234567Z'],
  ['1601-01-01T00:00:00.000Z', NULL_TIME],
  ['9999-12-31T23:00:00-05:00', '9999-12-31T23:59:59Z'],
])('reads the time %s', (StartTime, expected) => {
  expect(order({ StartTime })).toMatchObject({ StartTime: expected });
});

it.each([
  72.5,
  { Type: 11, Body: 72.5 },
  { UaType: 26, Value: 1 },
  { UaType: 11, Value: '72.5' },
  { UaType: 11, Value: [null] },
  { UaType: 10, Value: 1e39 },
  { UaType: 8, Value: 2 ** 60 },
  { UaType: 9, Value: '-1' },
  { UaType: 6, Value: [1, 2, 3], Dimensions: [2, 2] },
  { UaType: 22, Value: { UaTypeId: 'i=884', Low: 'x' } },
])('refuses the Variant %j', (json) => {
  expect(variant(json)).toMatch(/^Value\S* must be/);
});

it('makes up no value for a Variant that has none', () => {
  expect(variant({ UaType: 11, value: 72.5 })).toStrictEqual({ UaType: 11 });
});

it('reads an enumeration by its number', () => {
  const read = (json: unknown) => outcome(decode('V1.ISA95JobOrderStateEnum', json));
  expect([4, '4', 'Other_4'].map(read)).toEqual(['Running_4', 'Running_4', 'Running_4']);
  expect(read('Running')).toContain('must be one of');
});

it('refuses a payload that is too deep, however deep, also in a field that it would ignore', () => {
  const nested = (field: string, levels: number) =>
    decode('ISA95ParameterDataType', JSON.parse(`{"${field}":[`.repeat(levels) + ']}'.repeat(levels)));
  expect(nested('Subparameters', 100).ok).toBe(true);
  expect(outcome(nested('Subparameters', 101))).toContain('200 levels deep');
  expect(outcome(nested('Unknown', 100_000))).toContain('200 levels deep');
});

it('has a schema that tells a wrong Variant from a right one', () => {
  const fits = ajv.compile(jsonSchema('ISA95ParameterDataType'));
  expect([8, 11].map((UaType) => fits({ ID: 'p', Value: { UaType, Value: 5 } }))).toEqual([false, true]);
});
